package twinvm.workbench.program;

import java.io.File;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import twinvm.workbench.InputException;

/**
 * The classes of an input, which need no {@code main} method: enough to list or translate.
 *
 * @param name how messages name the input
 * @param classPath the input, followed by its libraries
 * @param inputClasses the input itself, without its libraries
 * @param sourceFiles the file that each class was compiled from, by internal name, if twinvm compiled it
 * @param encoding of source files
 * @param declaredMain the binary name of the class that the user or a manifest selected
 * @param preferredMain the internal name of the class that the input's file name suggests
 */
public record ProgramCode(
        String name,
        ClassPath classPath,
        ClassPathEntry inputClasses,
        Map<String, File> sourceFiles,
        String encoding,
        @Nullable String declaredMain,
        @Nullable String preferredMain)
        implements AutoCloseable, Serializable {

    /** This code with its main class resolved. If that fails, the code is closed. */
    public OpenProgram requireMain() {
        try {
            MainClassResolver mains = new MainClassResolver(classPath, name);
            return new OpenProgram(
                    this,
                    declaredMain == null
                            ? mains.selectMainClass(listMainCandidates(), preferredMain)
                            : mains.resolveNamed(declaredMain));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** This code as another compiler has translated it. It holds no open file. */
    public ProgramCode withDalvikCode(DalvikEntry dex) {
        return new ProgramCode(name, classPath.withCode(dex), dex, sourceFiles, encoding, declaredMain, preferredMain);
    }

    /** The {@code main} methods in a source file's dependencies are not candidates. */
    private List<String> listMainCandidates() {
        List<String> inNamedFile = new ArrayList<>();
        for (Map.Entry<String, File> source : sourceFiles.entrySet()) {
            if (source.getValue().getPath().equals(name)) {
                inNamedFile.add(source.getKey());
            }
        }
        return inNamedFile.isEmpty() ? inputClasses.listClassNames() : inNamedFile;
    }

    /** A class's source: the file that was compiled, or else one of its name beside the class file. */
    public @Nullable File findSourceFile(String className) {
        return sourceFiles.containsKey(className) ? sourceFiles.get(className) : findAdjacentSource(className);
    }

    /** The lines of that file; empty if it is missing or unreadable. */
    public List<String> readSourceLines(String className) {
        File source = findSourceFile(className);
        if (source == null) {
            return List.of();
        }
        try {
            return SourceText.read(source.toPath(), Charset.forName(encoding))
                    .lines()
                    .toList();
        } catch (InputException e) {
            return List.of();
        }
    }

    private @Nullable File findAdjacentSource(String className) {
        ClassBytes file = classPath.readClassBytes(className);
        ClassNode header = classPath.readHeader(className);
        if (file == null || header == null || header.sourceFile == null) {
            return null;
        }
        File source = new File(new File(file.origin()).getParentFile(), new File(header.sourceFile).getName());
        return source.isFile() ? source : null;
    }

    /** Every file that the user gave as input, which no output may replace. */
    public List<Path> listInputFiles() {
        List<File> files = new ArrayList<>(classPath.getFiles());
        files.addAll(classPath.getDalvikFiles());
        files.addAll(classPath.getModuleFiles());
        files.addAll(sourceFiles.values());
        files.add(new File(name));
        return files.stream().filter(File::isFile).map(File::toPath).distinct().toList();
    }

    @Override
    public void close() {
        classPath.close();
    }
}
