package twinvm.runtime.management.diagnostics;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.SourcePosition;

/**
 * The occupancy of one thread's stack.
 *
 * @param top the position of the top frame; null if the thread has no frame
 */
record StackUsage(
        int frameCount,
        long usedBytes,
        long maxBytes,
        @Nullable SourcePosition top) {
    static StackUsage of(GuestThread thread) {
        long maxBytes = (long) thread.getMaxSlots() * GuestThread.SLOT_BYTES;
        if (!thread.hasFrames()) {
            return new StackUsage(0, 0, maxBytes, null);
        }
        FrameCursor cursor = new FrameCursor(thread);
        long usedBytes = (long) (cursor.getFp() + cursor.getCode().getMethod().frameSlots) * GuestThread.SLOT_BYTES;
        SourcePosition top = getSourcePosition(cursor);
        int frameCount = 1;
        while (cursor.moveToCaller()) {
            frameCount++;
        }
        return new StackUsage(frameCount, usedBytes, maxBytes, top);
    }

    static SourcePosition getSourcePosition(FrameCursor frame) {
        List<SourcePosition> positions = frame.getCode().getSourcePositions(frame.getPc());
        return positions.isEmpty() ? new SourcePosition(frame.getCode().getMethod(), -1, -1) : positions.getFirst();
    }
}
