package twinvm.cli;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.program.ClassPath;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

/** PROGRAM, its arguments, and the options that say how to open it. */
final class ProgramOptions {
    private static final Set<String> PROGRAM_EXTENSIONS = Set.of(".java", ".class", ".jar", ".apk");

    @Option(
            names = {"-cp", "-classpath", "--class-path"},
            paramLabel = "PATH",
            description = "Directories, jars, dex files and dir/* wildcards. PROGRAM may then be a class name.")
    String classPath = "";

    @Option(names = "--main", paramLabel = "CLASS", description = "The class to run, if several have a main method.")
    @Nullable
    String mainClass;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Of Java and smali files. Default: UTF-8.")
    Charset encoding = StandardCharsets.UTF_8;

    /** Only so that a {@code java} command can be pasted; the extension says that PROGRAM is a jar. */
    @Option(names = "-jar", hidden = true)
    boolean jar;

    @Option(
            names = {"-m", "--module"},
            description = "PROGRAM is MODULE or MODULE/CLASS, on the module path.")
    boolean isModule;

    @Mixin
    JavaLauncherOptions launcher = new JavaLauncherOptions();

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "PROGRAM",
            description = "A .java, .class, .jar, .dex, .apk or .smali file, or with -cp a class name.")
    @Nullable
    String program;

    @Parameters(index = "1..*", paramLabel = "ARGS", description = "For the program's main method.")
    List<String> arguments = new ArrayList<>();

    /** Whether the user named a program at all. */
    boolean isGiven() {
        return program != null || !classPath.isEmpty();
    }

    /** Opens the program as {@code java} would compile it. */
    OpenProgram openProgram() {
        return openCode(false).requireMain();
    }

    /** Opens the classes, with or without a {@code main}; {@code localNames} keeps variables' names for listings. */
    ProgramCode openCode(boolean localNames) {
        if (!isGiven()) {
            throw new InputException(
                    "No PROGRAM was given: name a .java, .class, .jar or .dex file, or -cp PATH CLASS");
        }
        List<String> launcherOptions = launcher.toArguments();
        if (isModule) {
            launcherOptions.addAll(List.of("--module", Objects.requireNonNullElse(program, "")));
            return new ProgramOpener(new Program.Opener(classPath, encoding, mainClass, localNames, launcherOptions))
                    .open(null);
        }
        Path file = findFile();
        String path = file == null && classPath.isEmpty() ? "." : classPath;
        String main = file == null && program != null ? program : mainClass;
        return new ProgramOpener(new Program.Opener(path, encoding, main, localNames, launcherOptions)).open(file);
    }

    /** PROGRAM if it is a class name, and otherwise the empty string. */
    String getClassName() {
        if (isModule && program != null) {
            return program.contains("/") ? program.substring(program.indexOf('/') + 1) : "";
        }
        return program != null && findFile() == null ? program : "";
    }

    /** PROGRAM as a file, or null if it is a class name. */
    private @Nullable Path findFile() {
        if (program == null) {
            return null;
        }
        try {
            Path path = Path.of(program);
            if (PROGRAM_EXTENSIONS.contains(FilePaths.getExtension(path))
                    || ClassPath.isDalvikFile(path)
                    || launcher.sourceRelease != null) {
                return path;
            }
            if (!classPath.isEmpty() || (launcher.modulePath != null && !Files.exists(path))) {
                return null;
            }
            // As for java, a bare name is a class under the working directory.
            return new File(program.replace('.', '/') + ".class").isFile() && !Files.isRegularFile(path) ? null : path;
        } catch (InvalidPathException e) {
            throw new InputException(program + " is not a file name here: " + e.getReason()
                    + ".\nIf the name is right, run twinvm in a UTF-8 locale, such as LC_ALL=C.UTF-8.");
        }
    }
}
