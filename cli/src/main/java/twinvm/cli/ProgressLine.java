package twinvm.cli;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import twinvm.workbench.text.TextWidth;

/**
 * A terminal line that shows a long command's current activity. It is not printed to a pipe, or in the first second.
 */
final class ProgressLine implements Consumer<String>, AutoCloseable {
    private static final long PERIOD_MILLIS = 1000;

    private final Terminal terminal;
    private final PrintStream err;
    private final boolean interactive;
    private final Timer timer = new Timer("progress", true);
    private final long start = System.nanoTime();
    private String activity = "";
    private int lineWidth;
    private boolean readingInput;
    private boolean inputNotePrinted;

    ProgressLine(Terminal terminal) {
        this.terminal = terminal;
        err = terminal.getErr();
        interactive = terminal.isInteractive();
        if (interactive) {
            TimerTask redraw = new TimerTask() {
                @Override
                public void run() {
                    redraw();
                }
            };
            timer.schedule(redraw, PERIOD_MILLIS, PERIOD_MILLIS);
        }
    }

    /** Names the current activity. */
    @Override
    public synchronized void accept(String text) {
        activity = terminal.localize(text);
    }

    /** Wraps the guest's input. The line is hidden while a read blocks, and the first read prints an explanation. */
    InputStream wrapInput(InputStream in) {
        return !interactive
                ? in
                : new FilterInputStream(in) {
                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        setReadingInput(true);
                        try {
                            return super.read(bytes, offset, length);
                        } finally {
                            setReadingInput(false);
                        }
                    }
                };
    }

    private synchronized void setReadingInput(boolean waiting) {
        readingInput = waiting;
        printLine("");
        if (!inputNotePrinted) {
            inputNotePrinted = true;
            terminal.printMessage(
                    "The program reads standard input, and its prompts are not shown. Type the input once for all"
                            + " runs, or press Ctrl-C and give it a file with < FILE.");
        }
    }

    private synchronized void redraw() {
        long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
        printLine(activity.isEmpty() || readingInput ? "" : "[" + seconds + " s] " + activity);
    }

    private void printLine(String line) {
        if (lineWidth > 0 || !line.isEmpty()) {
            err.print("\r" + " ".repeat(lineWidth) + "\r" + line);
            lineWidth = TextWidth.measureWidth(line);
        }
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        activity = "";
        redraw();
    }
}
