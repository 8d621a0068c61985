package twinvm.runtime.threads;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.hostio.HostSignals;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.ArrayOps;

/**
 * Delivers signals to the guest's {@code jdk.internal.misc.Signal}, between time slices. The guest can always raise
 * them itself; those of the host process arrive only after {@link #connect}.
 */
public final class SignalDelivery {
    public static final String GUEST_CLASS = "twinvm/guest/threads/SignalDispatcher";

    /** The number of SIGINT on every platform. */
    private static final int INTERRUPT = 2;

    /** The library's default handler for these runs the shutdown hooks and exits. */
    private static final List<String> TERMINATION_SIGNALS = List.of("HUP", "INT", "TERM");

    private static final List<String> RESERVED_SIGNALS = List.of("FPE", "ILL", "KILL", "QUIT", "SEGV", "STOP");

    // The dispositions of Signal.handle0.
    private static final long SYSTEM_DEFAULT = 0;
    private static final long IGNORED = 1;
    private static final long REJECTED = -1;

    /** The guest does not respond while its host thread is in a system call, such as a read of a named pipe. */
    private static final long DELIVERY_TIMEOUT_SECONDS = 10;

    private record PendingSignal(int number, CountDownLatch delivered) {}

    /**
     * The signal that began the guest's shutdown.
     *
     * @param threadDump where the threads were when it arrived
     * @param expected whether it is anything but Ctrl-C to a program without a shutdown hook of its own
     */
    public record Termination(String threadDump, boolean expected) {}

    private final Scheduler scheduler;
    private final GuestObjects objects;
    private final Queue<PendingSignal> pending = new ConcurrentLinkedQueue<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<Integer, Long> dispositions = new HashMap<>();

    /** The signals whose handler the program has replaced. */
    private final Set<Integer> customized = ConcurrentHashMap.newKeySet();

    private @Nullable HostSignals host;
    private @Nullable Termination termination;
    private boolean hostSignalDelivered;

    SignalDelivery(Scheduler scheduler, GuestObjects objects) {
        this.scheduler = scheduler;
        this.objects = objects;
    }

    /** Takes over the termination signals of the host process, and any other that the guest goes on to handle. */
    public void connect(HostSignals hostSignals) {
        host = hostSignals;
        for (String name : TERMINATION_SIGNALS) {
            hostSignals.subscribe(name, this::receiveHostSignal);
        }
    }

    /** Receives a signal on a host thread. Returns false if the guest is unresponsive, so that the host should exit. */
    private boolean receiveHostSignal(int number) {
        boolean isCustomized = customized.contains(number);
        if (number == INTERRUPT && !isCustomized && hasPending()) {
            return false;
        }
        try {
            return enqueue(number).await(DELIVERY_TIMEOUT_SECONDS, TimeUnit.SECONDS) || isCustomized;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /** Queues the signal {@code number} on behalf of the guest. */
    public void raiseSignal(int number) {
        enqueue(number);
    }

    private CountDownLatch enqueue(int number) {
        CountDownLatch delivered = new CountDownLatch(1);
        pending.add(new PendingSignal(number, delivered));
        scheduler.requestPoll();
        return delivered;
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }

    public @Nullable Termination getTermination() {
        return termination;
    }

    /** Starts a guest thread that dispatches the oldest pending signal. A second Ctrl-C stops the VM instead. */
    void deliverNext() {
        PendingSignal signal = pending.remove();
        signal.delivered.countDown();
        boolean terminates = !customized.contains(signal.number);
        if (signal.number == INTERRUPT && hostSignalDelivered && (terminates || isShuttingDown())) {
            scheduler.stop("interrupted");
            return;
        }
        hostSignalDelivered = host != null;
        if (terminates && termination == null) {
            termination =
                    new Termination(new ThreadDump(scheduler).format(), signal.number != INTERRUPT || hasOwnHook());
        }
        GuestMethod body = objects.getMethodArea().loadLibraryMethod(GUEST_CLASS, "run(I)V");
        scheduler.start(scheduler.newThread(scheduler.getDefaultStackBytes()), body, signal.number);
    }

    /**
     * Whether the program has a handler or hook for a signal that can arrive, so that an indefinite wait is no
     * deadlock.
     */
    boolean isAwaited() {
        return host != null && !isShuttingDown() && (!customized.isEmpty() || hasOwnHook());
    }

    /** The {@code IdentityHashMap} of shutdown hooks; null before the first hook, and 0 once they have started. */
    private @Nullable Integer findHooks() {
        GuestClass type = objects.getMethodArea().getBootLoader().findLoadedClass("java/lang/ApplicationShutdownHooks");
        return type == null || type.getState() != GuestClass.State.INITIALIZED
                ? null
                : objects.getHeap().getMemory()[GuestObjects.getStaticAddress(type, "hooks")];
    }

    private boolean isShuttingDown() {
        return Objects.equals(findHooks(), 0);
    }

    /** The library's hooks, such as that of {@code LogManager}, are its own subclasses of {@code Thread}. */
    private boolean hasOwnHook() {
        int hooks = Objects.requireNonNullElse(findHooks(), 0);
        int table = hooks == 0 ? 0 : objects.getInt(hooks, "table");
        int[] memory = objects.getHeap().getMemory();
        for (int i = 0; table != 0 && i < ArrayOps.getLength(memory, table); i++) {
            int hook = ArrayOps.get(memory, table, i);
            GuestClass type = hook == 0 ? null : objects.getMethodArea().getClassOf(memory, hook);
            if (type != null && (type.isApplication() || type.getName().matches("java/lang/Thread(Builders.*)?"))) {
                return true;
            }
        }
        return false;
    }

    /** Treats the handlers that are installed so far as the library's defaults rather than the program's. */
    public void markHandlersAsDefault() {
        customized.clear();
    }

    /** The number of the signal {@code name}, such as {@code INT}. */
    public int findNumber(String name) {
        int number = HostSignals.findNumber(name);
        names.put(number, name);
        return number;
    }

    /** Returns the previous disposition. */
    public long setDisposition(int number, long disposition) {
        String name = Objects.requireNonNull(names.get(number));
        if (RESERVED_SIGNALS.contains(name)) {
            return REJECTED;
        }
        customized.add(number);
        if (host != null) {
            if (disposition == SYSTEM_DEFAULT) {
                host.useSystemDefault(name);
            } else if (disposition == IGNORED) {
                host.ignore(name);
            } else {
                host.subscribe(name, this::receiveHostSignal);
            }
        }
        return Objects.requireNonNullElse(dispositions.put(number, disposition), SYSTEM_DEFAULT);
    }
}
