package twinvm.cli;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import twinvm.lecture.Language;
import twinvm.lecture.report.ReportLocalizer;
import twinvm.workbench.Run;
import twinvm.workbench.report.StopReport;
import twinvm.workbench.run.GuestStreams;

/** A command's standard streams. Tests supply their own. */
final class Terminal {
    private final InputStream in;
    private final OutputStream out;
    private final CheckedOutput results;
    private final OutputStream err;
    private final boolean isProcessTerminal;

    /** Null unless a language was selected, so that {@code run} loads no translation. */
    private @Nullable UnaryOperator<String> localizer;

    Terminal(InputStream in, OutputStream out, OutputStream err) {
        this(in, out, err, false);
    }

    private Terminal(InputStream in, OutputStream out, OutputStream err, boolean isProcessTerminal) {
        this.in = in;
        this.out = out;
        this.results = new CheckedOutput(out);
        this.err = err;
        this.isProcessTerminal = isProcessTerminal;
    }

    /** The process's own streams, unbuffered: a guest does its own buffering. */
    static Terminal ofProcess() {
        return new Terminal(
                System.in, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), true);
    }

    InputStream getIn() {
        return in;
    }

    /** For results. */
    PrintStream getOut() {
        return createPrintStream(results);
    }

    /** See {@link CheckedOutput#checkWritten}. */
    void checkResultsWritten() {
        results.checkWritten();
    }

    /** For messages and progress. */
    PrintStream getErr() {
        return createPrintStream(err);
    }

    void setLanguage(Language language) {
        localizer = new ReportLocalizer(language);
    }

    /** Translates twinvm's own English {@code text} to the selected language. */
    String localize(String text) {
        return localizer == null ? text : localizer.apply(text);
    }

    /** Prints {@code message} to standard error, in the selected language. */
    void printMessage(String message) {
        getErr().println(localize(message));
    }

    void printError(String message) {
        getErr().println(localize("error: ") + localize(message));
    }

    /** A terminal gets its own encoding; files and pipes get UTF-8. */
    private PrintStream createPrintStream(OutputStream stream) {
        Console console = isProcessTerminal ? System.console() : null;
        return new PrintStream(stream, true, console == null ? StandardCharsets.UTF_8 : console.charset());
    }

    /** Whether the streams belong to a terminal that can redraw a line. */
    boolean isInteractive() {
        return isProcessTerminal && System.console() != null && !"dumb".equals(System.getenv("TERM"));
    }

    /** Prints the stop report of {@code run}, if it was stopped. */
    void reportStop(Run run) {
        if (run.stop() != null) {
            getErr().print("twinvm: " + localize(StopReport.of(run, run.stop())));
        }
    }

    /** The streams for a guest. The VM's logs go to standard output, as HotSpot's do. */
    GuestStreams toGuestStreams() {
        return new GuestStreams(in, out, err, out);
    }
}
