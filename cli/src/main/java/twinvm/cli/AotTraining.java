package twinvm.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The training run of the AOT cache. The host stores the classes that it loads, the call sites that it links and the
 * profiles of its methods. The host loads every stored class at start-up, so commands that are rare or slow anyway are
 * left out.
 */
final class AotTraining {
    private AotTraining() {}

    /** Takes an empty directory for its files. */
    public static void main(String[] args) throws IOException {
        String primes = extractProgram("Primes.java", Path.of(args[0]));
        String tour = extractProgram("Tour.java", Path.of(args[0]));
        String libraries = System.getProperty("java.class.path");
        runCommand("run", "-cp", libraries, tour, tour);
        runCommand("run", "--vm", "stack", "-cp", libraries, tour, tour);
        runCommand("compare", "--no-time", primes);
        runCommand("show", primes);
        Twinvm.main(new String[] {"run", primes});
    }

    private static String extractProgram(String name, Path directory) throws IOException {
        Path file = directory.resolve(name);
        try (InputStream source = AotTraining.class.getResourceAsStream("training/" + name)) {
            Files.copy(Objects.requireNonNull(source), file);
        }
        return file.toString();
    }

    private static void runCommand(String... arguments) {
        Terminal terminal = new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        int status = Twinvm.execute(terminal, arguments);
        if (status != 0) {
            throw new IllegalStateException("twinvm " + String.join(" ", arguments) + " ended with status " + status);
        }
    }
}
