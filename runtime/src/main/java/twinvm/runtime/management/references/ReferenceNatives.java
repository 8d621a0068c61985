package twinvm.runtime.management.references;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;
import static twinvm.runtime.natives.NativeMethod.ofVoid;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.threads.Scheduler;

/**
 * The natives of reference processing and finalization. After each collection it wakes the daemon threads that have
 * work.
 */
public final class ReferenceNatives implements NativeBinder {
    private static final String DAEMONS = "twinvm/guest/memory/Daemons";

    private final Heap heap;
    private final MethodArea methodArea;
    private final Scheduler scheduler;

    // Null until the guest registers its threads during the boot.
    private @Nullable LazyDaemonThread referenceHandler;
    private @Nullable LazyDaemonThread finalizer;

    public ReferenceNatives(Heap heap, MethodArea methodArea, Scheduler scheduler) {
        this.heap = heap;
        this.methodArea = methodArea;
        this.scheduler = scheduler;
    }

    @Override
    public @Nullable NativeMethod bind(GuestMethod method) {
        return switch (method.getOwner().getName()) {
            case "java/lang/Object" ->
                method.isRegisteringCopy() ? ofVoid(call -> heap.registerFinalizer(call.getReference(0))) : null;
            case "java/lang/ref/Reference", "java/lang/ref/PhantomReference" -> bindReference(method);
            case DAEMONS, "twinvm/guest/memory/Finalization" -> bindDaemons(method.getName());
            default -> null;
        };
    }

    private @Nullable NativeMethod bindReference(GuestMethod method) {
        int referentOffset = method.getOwner().getFieldOffset("referent");
        return switch (method.getName()) {
            case "refersTo0" ->
                ofBoolean(call -> call.getMemory()[call.getReference(0) + referentOffset] == call.getReference(1));
            case "clear0" -> ofVoid(call -> call.getMemory()[call.getReference(0) + referentOffset] = 0);
            // Its bytecode is empty, so a translator that inlined it would end the argument's live range early.
            case "reachabilityFence" -> NativeMethod.NO_OP;
            case "hasReferencePendingList" -> ofBoolean(_ -> heap.hasPendingReferences());
            case "getAndClearReferencePendingList" -> _ -> heap.takePendingReferences();
            case "waitForReferencePendingList" ->
                ofVoid(_ -> Objects.requireNonNull(referenceHandler).awaitWork(heap.hasPendingReferences()));
            default -> null;
        };
    }

    private @Nullable NativeMethod bindDaemons(String name) {
        return switch (name) {
            case "registerThreads" -> ofVoid(this::registerThreads);
            case "awaitFinalizable" ->
                ofVoid(_ -> Objects.requireNonNull(finalizer).awaitWork(heap.getPendingFinalizerCount() > 0));
            case "takeFinalizable" -> _ -> heap.takeFinalizable();
            default -> null;
        };
    }

    private void registerThreads(NativeCall call) {
        referenceHandler = createDaemon(call.getReference(0), "handleReferences()V");
        finalizer = createDaemon(call.getReference(1), "finalizeObjects()V");
        heap.addListener(_ -> signalDaemons());
    }

    private LazyDaemonThread createDaemon(int threadReference, String entrySignature) {
        GuestMethod entry = methodArea.loadLibraryClass(DAEMONS).getDeclaredMethod(entrySignature);
        return new LazyDaemonThread(scheduler, methodArea.getBootLoader().addRoot(threadReference), entry);
    }

    private void signalDaemons() {
        if (heap.hasPendingReferences()) {
            Objects.requireNonNull(referenceHandler).signal();
        }
        if (heap.getPendingFinalizerCount() > 0) {
            Objects.requireNonNull(finalizer).signal();
        }
    }
}
