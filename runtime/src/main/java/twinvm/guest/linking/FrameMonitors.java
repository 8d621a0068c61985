package twinvm.guest.linking;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The monitors that one frame holds, for a method whose locking the verifier could not prove to be structured (JVMS
 * §2.11.10). The verifier adds the calls. A violation throws {@link IllegalMonitorStateException}, as on HotSpot.
 */
public final class FrameMonitors {
    private final List<Object> held = new ArrayList<>();
    private final @Nullable Object methodMonitor;

    /** {@code methodMonitor} is the monitor of a synchronized method, which the VM itself enters and exits, or null. */
    public FrameMonitors(@Nullable Object methodMonitor) {
        this.methodMonitor = methodMonitor;
        if (methodMonitor != null) {
            held.add(methodMonitor);
        }
    }

    /** Follows {@code monitorenter}. */
    public static void recordEnter(Object monitor, FrameMonitors frame) {
        frame.held.add(monitor);
    }

    /** Precedes {@code monitorexit}, which is left to reject a null {@code monitor}. */
    public static void recordExit(@Nullable Object monitor, FrameMonitors frame) {
        if (monitor != null && !frame.remove(monitor)) {
            throw new IllegalMonitorStateException();
        }
    }

    /** Precedes each return instruction. */
    public static void checkReturn(FrameMonitors frame) {
        if (!frame.isBalanced()) {
            throw new IllegalMonitorStateException();
        }
    }

    /** Restores the monitors to their state on entry, and returns the exception that leaves the frame. */
    public static Throwable unwind(Throwable exception, FrameMonitors frame) {
        if (frame.isBalanced()) {
            return exception;
        }
        if (frame.methodMonitor != null && !frame.remove(frame.methodMonitor)) {
            enterMonitor(frame.methodMonitor);
        }
        while (!frame.held.isEmpty()) {
            exitMonitor(frame.held.removeLast());
        }
        return new IllegalMonitorStateException();
    }

    private boolean isBalanced() {
        return methodMonitor == null ? held.isEmpty() : held.size() == 1 && held.getFirst() == methodMonitor;
    }

    private boolean remove(Object monitor) {
        for (int index = held.size() - 1; index >= 0; index--) {
            if (held.get(index) == monitor) {
                held.remove(index);
                return true;
            }
        }
        return false;
    }

    private static native void enterMonitor(Object monitor);

    private static native void exitMonitor(Object monitor);
}
