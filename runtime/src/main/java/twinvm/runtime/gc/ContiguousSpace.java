package twinvm.runtime.gc;

import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceUsage;

/**
 * A range of words with bump-pointer allocation: objects lie from {@code start} to {@code top}, and the rest up to
 * {@code end} is free.
 */
public final class ContiguousSpace {
    public final SpaceDescriptor descriptor;
    public int start;
    public int top;
    public int end;

    public ContiguousSpace(SpaceDescriptor descriptor) {
        this.descriptor = descriptor;
    }

    /** Makes this an empty space of {@code words} words at {@code newStart}. */
    public void initialize(int newStart, int words) {
        start = newStart;
        top = newStart;
        end = newStart + words;
    }

    /** Adjusts the bounds after the contents have moved by {@code words}. */
    public void shift(int words) {
        start += words;
        top += words;
        end += words;
    }

    /** Returns the address of {@code words} words, or 0 if fewer are free. */
    public int allocate(int words) {
        if (words > getFreeWords()) {
            return 0;
        }
        top += words;
        return top - words;
    }

    public boolean contains(int address) {
        return address >= start && address < end;
    }

    public int getUsedWords() {
        return top - start;
    }

    public int getFreeWords() {
        return end - top;
    }

    public int getCapacityWords() {
        return end - start;
    }

    public SpaceUsage getUsage(long maximumBytes) {
        return new SpaceUsage(
                descriptor,
                start,
                ObjectLayout.toBytes(getUsedWords()),
                ObjectLayout.toBytes(getCapacityWords()),
                maximumBytes);
    }
}
