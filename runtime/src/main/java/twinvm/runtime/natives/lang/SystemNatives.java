package twinvm.runtime.natives.lang;

import static twinvm.runtime.natives.NativeMethod.ofVoid;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.trap.HaltException;

/** The natives of {@code System}, {@code Runtime} and {@code Shutdown}, except those of the clock and the collector. */
final class SystemNatives {
    private final HostEnvironment hostEnvironment;
    private final ObjectNatives objectNatives;
    private final int processorCount;

    SystemNatives(HostEnvironment hostEnvironment, ObjectNatives objectNatives, int processorCount) {
        this.hostEnvironment = hostEnvironment;
        this.objectNatives = objectNatives;
        this.processorCount = processorCount;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "arraycopy" -> ArrayCopy::run;
            case "identityHashCode" -> objectNatives::getIdentityHash;
            case "mapLibraryName" -> call -> call.newString(System.mapLibraryName(call.getString(0)));
            case "availableProcessors" -> this::getProcessorCount;
            case "beforeHalt", "inheritedChannel", "logRuntimeExit" -> NativeMethod.NO_OP;
            case "halt0" ->
                ofVoid(call -> {
                    throw new HaltException(call.getInt(0));
                });
            default -> null;
        };
    }

    private long getProcessorCount(NativeCall call) {
        if (hostEnvironment.getNondeterminismSources().contains(NondeterminismSource.PROCESSORS)) {
            return processorCount;
        }
        FrameCursor frames = new FrameCursor(call.thread());
        if (frames.moveToCaller() && frames.getCode().getMethod().getOwner().isApplication()) {
            hostEnvironment.recordNondeterminism(NondeterminismSource.PROCESSORS);
        }
        return processorCount;
    }
}
