package twinvm.runtime.natives.lang;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.SourcePosition;
import twinvm.runtime.threads.VisibleFrames;

/**
 * Records where an exception was created. Most exceptions are never printed, so a backtrace is only an {@code int[]} of
 * the exception's class id and each frame's code address. Methods and lines are decoded on demand.
 *
 * <p>A code address is valid only while its class is loaded. If any frame's class can be unloaded, the backtrace is an
 * {@code Object[]} of that {@code int[]} and of the objects that keep those classes loaded.
 */
public final class Backtraces {
    /** The frames recorded beyond the maximum depth, for the hidden ones and the constructors that will be dropped. */
    private static final int EXTRA_FRAMES = 3072;

    private static final int INITIAL_CAPACITY = 32;

    private final MethodArea methodArea;
    private final int maxDepth;

    Backtraces(MethodArea methodArea, int maxDepth) {
        this.methodArea = methodArea;
        this.maxDepth = maxDepth;
    }

    @Nullable
    NativeMethod bind(GuestMethod method) {
        return switch (method.getSignature()) {
            case "fillInStackTrace(I)Ljava/lang/Throwable;" -> {
                int offset = method.getOwner().getFieldOffset("backtrace");

                Shape intArrayShape =
                        methodArea.loadLibraryClass("[I").getLayout().getShape();
                yield call -> fillInStackTrace(call, offset, intArrayShape);
            }
            case "of(Ljava/lang/Object;I)[Ljava/lang/StackTraceElement;" ->
                call -> createElements(call, call.getReference(0));
            case "computeFormat()V" -> NativeMethod.NO_OP;
            default -> null;
        };
    }

    private long fillInStackTrace(NativeCall call, int backtraceOffset, Shape intArrayShape) {
        int exception = call.getReference(0);
        int[] words = new int[INITIAL_CAPACITY];

        int count = 0;
        words[count++] = call.getClassOf(exception).getId();
        List<Integer> keepAlive = new ArrayList<>(0);
        FrameCursor frames = new FrameCursor(call.thread());
        do {
            if (isOmitted(frames)) {
                continue;
            }
            int owner = frames.getCode().getMethod().getOwner().getKeepAliveReference();
            if (owner != 0 && (keepAlive.isEmpty() || keepAlive.getLast() != owner)) {
                keepAlive.add(owner);
            }
            words = count < words.length ? words : Arrays.copyOf(words, 2 * count);
            words[count++] = frames.getPc();
        } while (count - EXTRA_FRAMES < maxDepth && frames.moveToCaller());

        Heap heap = call.getHeap();
        int backtrace = heap.allocateArray(intArrayShape, count);
        System.arraycopy(words, 0, heap.getMemory(), backtrace + ObjectLayout.ARRAY_HEADER, count);
        if (!keepAlive.isEmpty()) {
            keepAlive.addFirst(backtrace);
            backtrace = call.getObjects().newArray("[Ljava/lang/Object;", keepAlive, Integer::intValue);
        }
        heap.storeReference(heap.getMemory(), exception + backtraceOffset, backtrace);
        return exception;
    }

    /**
     * A weak hidden class never shows in a stack trace, so an exception must not keep it loaded. Its frame is needed only
     * if the VM raised the exception there, or if visible methods were inlined into it.
     */
    private static boolean isOmitted(FrameCursor frames) {
        return frames.getCode().getMethod().getOwner().getHiddenData() != null
                && !frames.isInterruptedByVm()
                && frames.getCode().getSourcePositions(frames.getPc()).size() == 1;
    }

    private long createElements(NativeCall call, int backtrace) {
        return StackTraces.toElements(
                call, VisibleFrames.filter(decode(call.thread(), backtrace, Integer.MAX_VALUE)), maxDepth);
    }

    /**
     * The frames in an exception's {@code backtrace} field, from the one that called its constructor. Hidden frames are
     * included: if the VM raised the exception, the first is a generated method.
     *
     * @param maxFrameCount the most frames to decode, counting those of the constructors
     */
    public static List<SourcePosition> decode(GuestThread thread, int backtrace, int maxFrameCount) {
        List<SourcePosition> positions = new ArrayList<>();
        if (backtrace != 0) {
            int[] memory = thread.heap.getMemory();
            boolean isWrapped = !thread.methodArea
                    .getClassOf(memory, backtrace)
                    .getComponentType()
                    .isPrimitive();
            int words = isWrapped ? ArrayOps.get(memory, backtrace, 0) : backtrace;
            for (int i = 1; i < ObjectLayout.getLength(memory, words) && i <= maxFrameCount; i++) {
                int pc = ArrayOps.get(memory, words, i);
                positions.addAll(thread.getEngine().getCodeAt(pc).getSourcePositions(pc));
            }
            GuestClass type = thread.methodArea.getClassById(ArrayOps.get(memory, words, 0));
            removeLeadingFrames(positions, type, "fillInStackTrace");
            removeLeadingFrames(positions, type, "<init>");
        }
        return positions;
    }

    private static void removeLeadingFrames(List<SourcePosition> positions, GuestClass exceptionType, String name) {
        while (!positions.isEmpty()
                && positions.getFirst().method().getName().equals(name)
                && exceptionType.isSubtypeOf(positions.getFirst().method().getOwner())) {
            positions.removeFirst();
        }
    }
}
