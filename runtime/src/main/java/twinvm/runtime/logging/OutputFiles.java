package twinvm.runtime.logging;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import twinvm.runtime.flags.InvalidFlagException;

/** File names and error messages for the files that the VM writes itself: logs and heap dumps. */
public final class OutputFiles {
    private OutputFiles() {}

    /**
     * Expands {@code %p} to the process id, {@code %t} to the time and {@code %hn} to the host name.
     *
     * @param flag the flag that holds {@code pattern}, for the error message
     */
    public static Path expandPath(String flag, String pattern) {
        String name = pattern;
        if (pattern.contains("%")) {
            String time = LocalDateTime.now(ZoneId.systemDefault())
                    .format(DateTimeFormatter.ofPattern("uuuu-MM-dd_HH-mm-ss", Locale.ROOT));
            name = pattern.replace("%p", Long.toString(ProcessHandle.current().pid()))
                    .replace("%t", time)
                    .replace("%hn", getHostName());
        }
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new InvalidFlagException(flag, "not a file name: " + e.getReason());
        }
    }

    /** The operating system's name for this machine, obtained without a DNS query. */
    static String getHostName() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException _) {
            return System.getenv().getOrDefault("COMPUTERNAME", "localhost");
        }
    }

    /** The reason why a file could not be written. The messages of some exceptions hold only the file's name. */
    public static String describeFailure(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "No such file or directory";
            case AccessDeniedException _ -> "Permission denied";
            default -> String.valueOf(failure.getMessage());
        };
    }
}
