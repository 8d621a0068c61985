package twinvm.runtime.launch;

import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Scheduler;

/** Calls guest methods from the host, on a host thread whose stack is large enough for compiled code. */
public final class GuestCaller {
    private final Scheduler scheduler;
    private final long hostStackBytes;
    private @Nullable Thread adoptedThread;

    public GuestCaller(Scheduler scheduler, long hostStackBytes) {
        this.scheduler = scheduler;
        this.hostStackBytes = hostStackBytes;
    }

    /** Declares that the current host thread has {@code hostStackBytes} of stack, so that its calls need no new thread. */
    public void adoptCurrentThread() {
        adoptedThread = Thread.currentThread();
    }

    /** What the last {@link #call} threw, or 0. It is valid only until the guest next runs. */
    int getUncaughtException() {
        return scheduler.getMainThread().getUncaughtException().ref;
    }

    /** Calls the static {@code method} on the main thread, and runs all threads until it returns or throws. */
    long call(GuestMethod method, long... arguments) {
        GuestThread mainThread = scheduler.getMainThread();
        FutureTask<Long> task = new FutureTask<>(() -> {
            scheduler.start(mainThread, method, arguments);
            return scheduler.runUntilDone(mainThread);
        });
        if (Thread.currentThread() == adoptedThread) {
            task.run();
        } else {
            Thread host = new Thread(null, task, "twinvm guest", hostStackBytes);
            host.setDaemon(true);
            host.start();
        }
        try {
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw (Error) Objects.requireNonNull(e.getCause());
        } catch (InterruptedException e) {
            scheduler.stop("interrupted");
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while the guest was running", e);
        }
    }
}
