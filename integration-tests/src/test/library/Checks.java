import java.util.concurrent.Callable;

/** Prints one line for each check of a program in this directory. */
final class Checks {
    private Checks() {}

    /** Prints the result of {@code action}, or the exception that it throws and the causes of that. */
    static void print(String label, Callable<?> action) {
        StringBuilder line = new StringBuilder(label).append(": ");
        try {
            line.append(action.call());
        } catch (Throwable thrown) {
            for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
                line.append(cause == thrown ? "" : " caused by ").append(cause);
            }
        }
        // Identity hashes differ between VMs.
        System.out.println(line.toString().replaceAll("@(0x)?[0-9a-f]{4,}", "@"));
    }
}
