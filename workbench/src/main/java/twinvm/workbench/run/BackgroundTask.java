package twinvm.workbench.run;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.Stop;

/** A task on a daemon thread, which its owner can await with a timeout. */
final class BackgroundTask<T> {
    private final FutureTask<T> task;

    BackgroundTask(String name, Callable<T> work) {
        task = new FutureTask<>(work);
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * Waits for the task. Returns null if it has ended, and otherwise whether a timeout or an interrupt ended the wait.
     */
    Stop.@Nullable Reason await(@Nullable Duration timeout) {
        try {
            task.get(timeout == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
            return null;
        } catch (ExecutionException e) {
            return null;
        } catch (TimeoutException e) {
            return Stop.Reason.TIMEOUT;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Stop.Reason.INTERRUPT;
        }
    }

    /**
     * Returns the task's result or rethrows its exception. Waits uninterruptibly, and restores the interrupt status.
     */
    T join() {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw (Error) Objects.requireNonNull(e.getCause());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
