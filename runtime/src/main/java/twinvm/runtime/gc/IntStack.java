package twinvm.runtime.gc;

import java.util.Arrays;

/** A growable stack of addresses, so that tracing never recurses on the host. */
public final class IntStack {
    private int[] items = new int[8];
    private int size;

    public void push(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = item;
    }

    public int pop() {
        return items[--size];
    }

    public boolean isEmpty() {
        return size == 0;
    }
}
