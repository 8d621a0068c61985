package twinvm.runtime.natives.threads;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.HostOperation;
import twinvm.runtime.hostio.HostRequest;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.natives.lang.StackTraces;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.threads.SignalDelivery;
import twinvm.runtime.threads.Synchronizer;
import twinvm.runtime.threads.ThreadObjects;
import twinvm.runtime.threads.Upcall;
import twinvm.runtime.threads.VisibleFrames;
import twinvm.runtime.threads.WaitReason;
import twinvm.runtime.trap.GuestFault;

/** The natives that start threads, end them, and make them wait. */
public final class ThreadNatives implements NativeBinder {
    private static final String LIFECYCLE = "twinvm/guest/threads/ThreadLifecycle";

    /** HotSpot also rounds a smaller request up. */
    private static final long MIN_STACK_BYTES = 128 << 10;

    /** A generous bound on the host memory that one waiting thread takes. */
    private static final long HOST_BYTES_PER_THREAD = 4096;

    private final Scheduler scheduler;
    private final Synchronizer synchronizer;
    private final ThreadObjects threadObjects;
    private final HostEnvironment hostEnvironment;
    private final LongConsumer stackLimitCheck;
    private final int maxStackTraceDepth;
    private final ClockNatives clocks;
    private final ThreadBeanNatives threadBean;
    private int nonDaemonCount;
    private long lastThreadId = 3;

    /** {@code stackLimitCheck} is given the stack size of each new thread, and throws if that exceeds the memory limit. */
    public ThreadNatives(
            Scheduler scheduler,
            HostEnvironment hostEnvironment,
            LongConsumer stackLimitCheck,
            int maxStackTraceDepth) {
        this.scheduler = scheduler;
        this.synchronizer = scheduler.getSynchronizer();
        this.threadObjects = synchronizer.getThreadObjects();
        this.hostEnvironment = hostEnvironment;
        this.stackLimitCheck = stackLimitCheck;
        this.maxStackTraceDepth = maxStackTraceDepth;
        this.clocks = new ClockNatives(scheduler, hostEnvironment);
        this.threadBean = new ThreadBeanNatives(scheduler, hostEnvironment);
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        return switch (method.getOwner().getName()) {
            case "java/lang/Object" -> method.hasAnyFlag(Opcodes.ACC_NATIVE) ? bindMonitor(method.getName()) : null;
            case "java/lang/Thread" -> method.hasAnyFlag(Opcodes.ACC_NATIVE) ? bindThread(method.getName()) : null;
            case "java/lang/Thread$ThreadIdentifiers" ->
                method.getName().equals("next") ? call -> ++lastThreadId : null;
            // Without continuations, the library gives each virtual thread a thread of its own. Ours are cheap.
            case "jdk/internal/vm/ContinuationSupport" ->
                method.hasAnyFlag(Opcodes.ACC_NATIVE) ? NativeMethod.NO_OP : null;
            case "jdk/internal/misc/Unsafe" ->
                method.getName().equals("unpark") ? ofVoid(this::unparkThread) : clocks.bind(method);
            case ClockNatives.VIRTUAL_CLOCK, "java/lang/System", "jdk/internal/misc/VM" -> clocks.bind(method);
            case LIFECYCLE -> bindLifecycle(method.getName());
            case ThreadBeanNatives.GUEST_CLASS -> threadBean.bind(method.getName());
            // None of HotSpot's flags exists, so its diagnostic bean rejects each name as it would an unknown one.
            case "com/sun/management/internal/Flag" ->
                method.hasAnyFlag(Opcodes.ACC_NATIVE) ? NativeMethod.NO_OP : null;
            case SignalDelivery.GUEST_CLASS, "jdk/internal/misc/Signal" ->
                new SignalNatives(scheduler).bind(method.getName());
            case "com/sun/management/internal/OperatingSystemImpl",
                    "sun/management/BaseOperatingSystemImpl",
                    "sun/management/VMManagementImpl",
                    "jdk/internal/platform/Container" -> new HostMetricsNatives(hostEnvironment).bind(method.getName());
            default -> null;
        };
    }

    private @Nullable NativeMethod bindMonitor(String name) {
        return switch (name) {
            case "wait0" ->
                ofVoid(call -> {
                    long nanos = toTimeoutNanos(call.getLong(1));
                    synchronizer.awaitNotification(
                            call.thread(), call.getReference(0), nanos == 0 ? Synchronizer.NO_TIMEOUT : nanos);
                });
            case "notify" -> ofVoid(call -> synchronizer.notifyWaiters(call.thread(), call.getReference(0), false));
            case "notifyAll" -> ofVoid(call -> synchronizer.notifyWaiters(call.thread(), call.getReference(0), true));
            default -> null;
        };
    }

    private static long toTimeoutNanos(long millis) {
        if (millis < 0) {
            throw new GuestFault(IllegalArgumentException.class, "timeout value is negative");
        }
        return TimeUnit.MILLISECONDS.toNanos(millis);
    }

    private @Nullable NativeMethod bindThread(String name) {
        return switch (name) {
            case "currentThread", "currentCarrierThread" ->
                call -> call.thread().getObject().ref;
            case "start0" -> ofVoid(this::startThread);
            case "yield0" -> ofVoid(call -> synchronizer.yieldTimeSlice(call.thread()));
            case "sleepNanos0" -> ofVoid(call -> synchronizer.sleep(call.thread(), call.getLong(0)));
            case "interrupt0" -> ofVoid(this::interruptThread);
            case "holdsLock" -> ofBoolean(call -> call.thread().lockStack.holds(call.getNonNullReference(0)));
            case "getThreads" ->
                call -> call.getObjects()
                        .newArray("[Ljava/lang/Thread;", getLiveThreads(), thread -> thread.getObject().ref);
            case "getStackTrace0" -> call -> getStackTrace(call, call.getReference(0));
            case "dumpThreads" -> this::getStackTraces;
            case "setPriority0",
                    "setNativeName",
                    "clearInterruptEvent",
                    "getNextThreadIdOffset",
                    "findScopedValueBindings",
                    "ensureMaterializedForStackWalk" -> NativeMethod.NO_OP;
            default -> null;
        };
    }

    private @Nullable NativeMethod bindLifecycle(String name) {
        return switch (name) {
            case "attachCurrent" -> ofVoid(call -> attachThread(call.thread()));
            case "detachCurrent" -> ofVoid(call -> detachThread(call.thread()));
            case "reportHandlerFailure" -> ofVoid(this::reportHandlerFailure);
            case "awaitNonDaemons" ->
                ofVoid(call -> {
                    if (nonDaemonCount > 0) {
                        throw scheduler.suspend(call.thread());
                    }
                });
            default -> null;
        };
    }

    /** Allocates the {@code Thread} of a thread that the VM started itself, and returns it unconstructed. */
    public static long allocateCurrentThread(NativeCall call) {
        call.thread().getObject().ref = call.getObjects().allocate(call.loadInitializedClass("java/lang/Thread"));
        return call.thread().getObject().ref;
    }

    /** Runs the constructor of such a {@code Thread}. The arguments are the object, its group and its name. */
    public static long constructThread(NativeCall call) {
        GuestMethod constructor = call.getMethodArea()
                .loadLibraryMethod("java/lang/Thread", "<init>(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
        throw Upcall.asTailCall(constructor, call.getReference(0), call.getReference(1), call.getReference(2));
    }

    private void startThread(NativeCall call) {
        int object = call.getReference(0);
        long requested = threadObjects.getRequestedStackBytes(object);
        long stackBytes = requested > 0 ? Math.max(requested, MIN_STACK_BYTES) : scheduler.getDefaultStackBytes();
        String className = call.getClassOf(object).getName();
        boolean isVirtual = className.equals("java/lang/ThreadBuilders$BoundVirtualThread");
        stackLimitCheck.accept(isVirtual ? 0 : stackBytes);
        if (scheduler.getThreadCount() > Runtime.getRuntime().maxMemory() / HOST_BYTES_PER_THREAD) {
            throw new GuestFault(OutOfMemoryError.class, "unable to create thread: give twinvm's own JVM more memory");
        }
        GuestMethod body = call.getMethodArea().loadLibraryMethod(LIFECYCLE, "run(Ljava/lang/Thread;)V");
        scheduler.getEngine().prepare(body);

        GuestThread thread = scheduler.newThread(stackBytes, isVirtual);
        thread.getObject().ref = object;
        thread.isSystemThread = className.equals("jdk/internal/misc/InnocuousThread");
        if (!thread.isSystemThread) {
            hostEnvironment.recordNondeterminism(NondeterminismSource.THREADS);
        }
        attachThread(thread);
        scheduler.start(thread, body, object);
    }

    private void attachThread(GuestThread thread) {
        threadObjects.setAlive(thread, true);
        threadBean.recordStart(thread);
        if (!threadObjects.isDaemon(thread.getObject().ref)) {
            thread.isSystemThread = false;
            nonDaemonCount++;
        }
    }

    private void detachThread(GuestThread thread) {
        threadObjects.setAlive(thread, false);
        threadBean.recordEnd(thread);
        boolean wasLast = !threadObjects.isDaemon(thread.getObject().ref) && --nonDaemonCount == 0;
        if (wasLast && scheduler.getMainThread().waitReason == WaitReason.VM) {
            scheduler.wake(scheduler.getMainThread());
        }
    }

    private void reportHandlerFailure(NativeCall call) {
        String report = "%nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"%n"
                .formatted(call.getClassOf(call.getReference(0)).getJavaName(), threadObjects.getName(call.thread()));
        byte[] bytes = report.getBytes(StandardCharsets.UTF_8);
        hostEnvironment.execute(HostRequest.of(
                HostOperation.WRITE, (long) HostEnvironment.STANDARD_ERROR, bytes, HostRequest.CURRENT_POSITION));
    }

    private void interruptThread(NativeCall call) {
        GuestThread target = scheduler.findThread(call.getReference(0));
        if (target != null) {
            synchronizer.cancelWait(target);
        }
    }

    private void unparkThread(NativeCall call) {
        GuestThread target = call.getReference(1) == 0 ? null : scheduler.findThread(call.getReference(1));
        if (target != null) {
            synchronizer.unpark(target);
        }
    }

    /** As on HotSpot, virtual threads are not listed. */
    private List<GuestThread> getLiveThreads() {
        List<GuestThread> threads = scheduler.getPlatformThreads();
        threads.removeIf(thread -> !threadObjects.isAlive(thread));
        return threads;
    }

    private int getStackTrace(NativeCall call, int object) {
        GuestThread thread = scheduler.findThread(object);
        return thread == null
                ? 0
                : StackTraces.toElements(call, VisibleFrames.collect(thread, maxStackTraceDepth), maxStackTraceDepth);
    }

    private long getStackTraces(NativeCall call) {
        List<Integer> threads = new ArrayList<>();
        for (int i = 0; i < ArrayOps.getLength(call.getMemory(), call.getReference(0)); i++) {
            threads.add(ArrayOps.get(call.getMemory(), call.getReference(0), i));
        }
        return call.getObjects()
                .newArray("[[Ljava/lang/StackTraceElement;", threads, thread -> getStackTrace(call, thread));
    }
}
