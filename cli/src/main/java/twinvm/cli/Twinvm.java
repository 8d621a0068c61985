package twinvm.cli;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import twinvm.workbench.InputException;
import twinvm.workbench.host.AotCache;

/** The entry point. It converts every failure to a message and an exit status. */
public final class Twinvm {
    /** The exit status of a usage error or invalid input. */
    static final int USAGE_ERROR = 2;

    /** The exit status of an internal error: {@code EX_SOFTWARE} of sysexits.h. */
    static final int INTERNAL_ERROR = 70;

    private static final long SHUTDOWN_TIMEOUT_SECONDS = 5;

    private Twinvm() {}

    /** Runs one command and exits. */
    public static void main(String[] args) {
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new InterruptHook(Thread.currentThread(), finished));
        int status = execute(Terminal.ofProcess(), args);
        if (args.length > 0 && !args[0].equals("aot")) {
            AotCache.createInBackgroundIfMissing(AotTraining.class);
        }
        finished.countDown();
        System.exit(status);
    }

    static int execute(Terminal terminal, String... args) {
        try {
            // With no option to parse, skip picocli: it builds its model by reflection, which the AOT cache cannot
            // hold,
            // and that takes longer than a small guest program runs.
            if (args.length > 1 && args[0].equals("run") && !args[1].startsWith("-") && !args[1].startsWith("@")) {
                List<String> arguments = Arrays.asList(args).subList(1, args.length);
                return RunCommand.ofArguments(terminal, arguments).call();
            }
            int status = Commands.execute(terminal, args);
            terminal.checkResultsWritten();
            return status;
        } catch (RuntimeException | Error e) {
            return reportFailure(terminal, e);
        }
    }

    static int reportFailure(Terminal terminal, Throwable failure) {
        if (failure instanceof InputException) {
            terminal.printError(String.valueOf(failure.getMessage()));
            return USAGE_ERROR;
        }
        if (failure instanceof OutOfMemoryError) {
            terminal.printError("twinvm itself ran out of memory. Give it more: java -Xmx4g -jar twinvm.jar");
            return USAGE_ERROR;
        }
        terminal.printMessage("This is a bug in twinvm. Please report it with the program and this trace:");
        failure.printStackTrace(terminal.getErr());
        return INTERNAL_ERROR;
    }

    /** On Ctrl-C, interrupts the command and waits briefly for its stop report. */
    private static final class InterruptHook extends Thread {
        private final Thread command;
        private final CountDownLatch finished;

        InterruptHook(Thread command, CountDownLatch finished) {
            this.command = command;
            this.finished = finished;
        }

        @Override
        public void run() {
            command.interrupt();
            try {
                finished.await(SHUTDOWN_TIMEOUT_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                interrupt();
            }
        }
    }
}
