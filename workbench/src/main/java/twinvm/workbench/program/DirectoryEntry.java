package twinvm.workbench.program;

import java.io.File;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.files.InputLimits;

/**
 * A tree of class files.
 *
 * @param prefix the package that the directory itself holds, such as {@code com/example/}; empty for a class path root
 */
record DirectoryEntry(File directory, String prefix) implements ClassPathEntry, Serializable {

    @Override
    public @Nullable ClassBytes readClassBytes(String name) {
        // A class name contains no dot, so a guest's Class.forName cannot traverse to a parent directory.
        if (!name.startsWith(prefix) || name.indexOf('.') >= 0) {
            return null;
        }
        File file = new File(directory, name.substring(prefix.length()) + ".class");
        return file.isFile()
                ? new ClassBytes(file.getPath(), InputLimits.readBytes(file.toPath(), InputLimits.MAX_CLASS_BYTES))
                : null;
    }

    @Override
    public List<String> listClassNames() {
        return FilePaths.listFiles(directory.toPath(), ".class", Integer.MAX_VALUE).stream()
                .map(file -> directory.toPath().relativize(file).toString().replace(File.separatorChar, '/'))
                .filter(ClassPath::isClassFileName)
                .map(file -> prefix + FilePaths.removeExtension(file))
                .toList();
    }
}
