package twinvm.guest.lang;

import java.util.Spliterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One traversal of the current thread's stack, from the caller of the {@link StackWalker}. It reads batches of growing
 * size, so its cost depends on the frames that are consumed and not on the depth of the stack.
 */
final class StackWalk implements Spliterator<StackWalker.StackFrame> {
    /** More than the walker's own frames, so that the first batch ends in a frame that outlives the traversal. */
    private static final int FIRST_BATCH_SIZE = 3;

    private static final int MAX_BATCH_SIZE = 256;

    private final Thread thread = Thread.currentThread();
    private final boolean retainsClasses;
    private final boolean showsReflection;

    /** The VM's position in the stack; 0 before the first batch. */
    long lastFrameLink;

    private WalkedFrame[] batch;
    private int index;
    private boolean isClosed;

    StackWalk(boolean retainsClasses, boolean showsReflection) {
        this.retainsClasses = retainsClasses;
        this.showsReflection = showsReflection;
        batch = readBatch(FIRST_BATCH_SIZE);
        while (index < batch.length && batch[index].owner == StackWalker.class) {
            index++;
        }
    }

    /** Returns an empty array at the bottom of the stack. */
    private native WalkedFrame[] readBatch(int size);

    /** Call before the walker returns, because the frames may then be popped. */
    void close() {
        isClosed = true;
    }

    /** Returns null at the bottom of the stack. */
    @Nullable
    WalkedFrame readFrame() {
        while (batch.length > 0) {
            if (index == batch.length) {
                batch = readBatch(Math.min(2 * batch.length, MAX_BATCH_SIZE));
                index = 0;
            } else {
                WalkedFrame frame = batch[index++];
                if (showsReflection || !frame.isReflection()) {
                    frame.retainsClass = retainsClasses;
                    return frame;
                }
            }
        }
        return null;
    }

    @Override
    public boolean tryAdvance(Consumer<? super StackWalker.StackFrame> action) {
        if (thread != Thread.currentThread()) {
            throw new IllegalStateException("Invalid thread walking this stack stream: "
                    + Thread.currentThread().getName() + " " + thread.getName());
        }
        if (isClosed) {
            throw new IllegalStateException("This stack stream is not valid for walking.");
        }
        WalkedFrame frame = readFrame();
        if (frame != null) {
            action.accept(frame);
        }
        return frame != null;
    }

    @Override
    public @Nullable Spliterator<StackWalker.StackFrame> trySplit() {
        return null;
    }

    @Override
    public long estimateSize() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int characteristics() {
        return ORDERED | IMMUTABLE;
    }
}
