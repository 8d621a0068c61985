package twinvm.workbench.program;

import java.io.File;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.input.DexClass;
import twinvm.runtime.classes.GuestClass;

/**
 * The smali files of a class path directory, in a package tree. A file is assembled when its class is requested, so a
 * directory of class files is never walked, and smali files that nothing uses are ignored.
 */
final class SmaliTreeEntry implements ClassPathEntry, Serializable {
    private static final long serialVersionUID = 1;

    private final File directory;
    private final String encoding;
    private final ArrayList<DalvikEntry> assembled = new ArrayList<>();
    private final HashMap<String, Boolean> directoryExistsByPackage = new HashMap<>();

    SmaliTreeEntry(File directory, String encoding) {
        this.encoding = encoding;
        this.directory = directory;
    }

    /** Whether it has supplied a class so far. */
    synchronized boolean isInUse() {
        return !assembled.isEmpty();
    }

    @Override
    public @Nullable ClassBytes readClassBytes(String name) {
        return null;
    }

    @Override
    public synchronized @Nullable DexClass findClass(String name) {
        // A class name contains no dot, so a guest's Class.forName cannot traverse to a parent directory.
        Path file = name.indexOf('.') >= 0 || !hasPackageDirectory(name)
                ? null
                : DalvikFiles.findSmaliFile(directory.toPath(), name);
        if (file == null) {
            return null;
        }
        for (DalvikEntry entry : assembled) {
            DexClass found = entry.findClass(name);
            if (found != null) {
                return found;
            }
        }
        DalvikEntry entry = new DalvikEntry(DalvikFiles.readImages(file, Charset.forName(encoding)));
        DexClass found = entry.findClass(name);
        if (found != null) {
            assembled.add(entry);
        }
        return found;
    }

    /** Every class of a later jar is requested here first, so this is checked once for each package. */
    private boolean hasPackageDirectory(String className) {
        return directoryExistsByPackage.computeIfAbsent(GuestClass.getPackageName(className), packageName -> {
            Path file =
                    packageName.isEmpty() ? null : DalvikFiles.resolveSmaliFile(directory.toPath(), packageName + "/A");
            return file == null || Files.isDirectory(file.resolveSibling(""));
        });
    }

    /** The classes assembled so far: the requested ones and those that they reference. */
    @Override
    public synchronized List<String> listClassNames() {
        return assembled.stream()
                .flatMap(entry -> entry.listClassNames().stream())
                .filter(name -> DalvikFiles.findSmaliFile(directory.toPath(), name) != null)
                .distinct()
                .toList();
    }
}
