package twinvm.runtime.launch;

import twinvm.runtime.natives.lang.Backtraces;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.SourcePosition;

/** Formats a guest exception without running guest code, so it works before the class library has booted. */
final class ExceptionFormatter {
    private ExceptionFormatter() {}

    /** The class and message of {@code exception}. */
    static String formatSummary(GuestObjects objects, int exception) {
        int message = objects.getInt(exception, "detailMessage");
        return objects.getClassOf(exception)
                + (message == 0 ? "" : ": " + objects.getStrings().read(message));
    }

    /** The summary, frames and causes of {@code exception}. */
    static String formatStackTrace(GuestThread thread, int exception) {
        GuestObjects objects = thread.objects;
        StringBuilder text = new StringBuilder(formatSummary(objects, exception));
        for (SourcePosition position :
                Backtraces.decode(thread, objects.getInt(exception, "backtrace"), Integer.MAX_VALUE)) {
            text.append("\n\tat ").append(position.method()).append(':').append(position.line());
        }
        int cause = objects.getInt(exception, "cause");
        return cause == 0 || cause == exception
                ? text.toString()
                : text + "\nCaused by: " + formatStackTrace(thread, cause);
    }
}
