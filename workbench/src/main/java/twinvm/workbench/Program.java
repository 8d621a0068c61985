package twinvm.workbench;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.program.ProgramOpener;

/**
 * A guest program, compiled and ready to run any number of times, from any thread. Close it to release its jars.
 * Only twinvm implements this interface.
 */
public interface Program extends AutoCloseable {

    /**
     * Opens a {@code .java}, {@code .class}, {@code .jar}, {@code .dex}, {@code .apk} or {@code .smali} file, or a directory.
     *
     * @throws InputException if it is missing, does not compile, is malformed or has no {@code main}
     */
    static Program open(Path file) {
        return opener().open(file);
    }

    /** The default options, to which a class path, an encoding or a main class can be added. */
    static Opener opener() {
        return new Opener("", StandardCharsets.UTF_8, null, false);
    }

    /** The binary name of the class whose {@code main} runs, such as {@code com.example.App}. */
    String mainClass();

    /** Whether some of the program is Dalvik code, which only the register VM can run. */
    boolean isDalvik();

    @Override
    void close();

    /**
     * The options for opening a program.
     *
     * @param classPath directories, jars, dex files and {@code dir/*} wildcards, separated as for {@code java -cp}
     * @param encoding of source files that have no byte-order mark
     * @param mainClass the class to run, or null to detect it
     * @param localNames whether sources are compiled with {@code -g}; {@code java Main.java} does without
     * @param launcherOptions the {@code java} launcher's options for modules, preview features and source files
     */
    record Opener(
            String classPath,
            Charset encoding,
            @Nullable String mainClass,
            boolean localNames,
            List<String> launcherOptions) {
        /** Copies {@code launcherOptions}. */
        public Opener {
            launcherOptions = List.copyOf(launcherOptions);
        }

        /** An opener without launcher options. */
        public Opener(String classPath, Charset encoding, @Nullable String mainClass, boolean localNames) {
            this(classPath, encoding, mainClass, localNames, List.of());
        }

        /**
         * Sets options in the syntax of {@code java}, such as {@code "--module-path", "mods"}, {@code
         * "--add-opens=java.base/java.util=ALL-UNNAMED"} or {@code "--enable-preview"}. They apply to compiling the
         * program and to every run. With {@code "--module", "app/com.example.Main"}, call {@link #open()}.
         */
        public Opener launcherOptions(String... options) {
            return new Opener(classPath, encoding, mainClass, localNames, List.of(options));
        }

        /** Sets the class path. */
        public Opener classPath(String path) {
            return new Opener(path, encoding, mainClass, localNames, launcherOptions);
        }

        /** Sets the encoding of source files. */
        public Opener encoding(Charset charset) {
            return new Opener(classPath, charset, mainClass, localNames, launcherOptions);
        }

        /** Chooses the main class. */
        public Opener mainClass(@Nullable String name) {
            return new Opener(classPath, encoding, name, localNames, launcherOptions);
        }

        /** Keeps the names of local variables, for listings and for the messages of null pointer exceptions. */
        public Opener withLocalNames() {
            return new Opener(classPath, encoding, mainClass, true, launcherOptions);
        }

        /** Opens a file as {@link Program#open} does, followed by the class path. */
        public Program open(Path file) {
            return new ProgramOpener(this).open(file).requireMain();
        }

        /** Opens the program that is on the class path, or in the module that {@code --module} names. */
        public Program open() {
            return new ProgramOpener(this).open(null).requireMain();
        }
    }
}
