package twinvm.runtime.threads;

import java.io.InputStream;
import java.io.OutputStream;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.TestClasses;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.ReplayLog;

/** A scheduler without an engine. Its threads have no frames, and its sleeps take no real time. */
final class TestThreads implements RuntimeCallbacks, AutoCloseable {
    private static final long STACK_BYTES = 1 << 20;

    private final ReplayLog log = new ReplayLog();
    private final TestClasses classes = new TestClasses();

    final HostEnvironment hostEnvironment = HostEnvironment.newRecording(
            log, InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    final Scheduler scheduler =
            new Scheduler(classes.objects, hostEnvironment, new SchedulerOptions(100, null, STACK_BYTES), this);

    GuestThread newThread() {
        GuestThread thread = scheduler.newThread(STACK_BYTES);
        thread.getObject().ref = classes.objects.allocate(classes.methodArea.loadLibraryClass("java/lang/Thread"));
        return thread;
    }

    int newObject() {
        return classes.objects.allocate(classes.methodArea.loadLibraryClass("java/lang/Object"));
    }

    @Override
    public ExecutionEngine getEngine() {
        throw new AssertionError("no guest code should run");
    }

    @Override
    public void requireInitialized(GuestThread thread, GuestClass type) {
        throw new AssertionError("unexpected initialization of " + type);
    }

    @Override
    public void reportOutOfMemory(String message) {
        throw new AssertionError(message);
    }

    @Override
    public void close() {
        hostEnvironment.close();
        log.close();
    }
}
