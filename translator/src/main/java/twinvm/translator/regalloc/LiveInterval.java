package twinvm.translator.regalloc;

import java.util.Arrays;

/** A set of positions, as ascending half-open ranges. */
public final class LiveInterval {
    private int[] bounds;
    private int length;

    LiveInterval(int capacity) {
        bounds = new int[2 * capacity];
    }

    static LiveInterval of(int from, int to) {
        LiveInterval ranges = new LiveInterval(1);
        ranges.append(from, to);
        return ranges;
    }

    /** Adds a range that starts no earlier than the last one does. */
    void append(int from, int to) {
        if (length > 0 && from <= bounds[length - 1]) {
            bounds[length - 1] = Math.max(bounds[length - 1], to);
            return;
        }
        if (length == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * length);
        }
        bounds[length++] = from;
        bounds[length++] = to;
    }

    int getRangeCount() {
        return length / 2;
    }

    int getStart(int range) {
        return bounds[2 * range];
    }

    int getEnd(int range) {
        return bounds[2 * range + 1];
    }

    public int getPositionCount() {
        int size = 0;
        for (int i = 0; i < length; i += 2) {
            size += bounds[i + 1] - bounds[i];
        }
        return size;
    }

    public boolean overlaps(int from, int to) {
        int found = Arrays.binarySearch(bounds, 0, length, from);
        int above = found >= 0 ? found + 1 : -found - 1;
        return above % 2 == 1 || (above < length && bounds[above] < to);
    }

    public boolean overlaps(LiveInterval other) {
        if (other.length > length) {
            return other.overlaps(this);
        }
        for (int i = 0; i < other.length; i += 2) {
            if (overlaps(other.bounds[i], other.bounds[i + 1])) {
                return true;
            }
        }
        return false;
    }

    public LiveInterval union(LiveInterval other) {
        LiveInterval union = new LiveInterval(getRangeCount() + other.getRangeCount());
        for (int i = 0, j = 0; i < length || j < other.length; ) {
            if (j == other.length || (i < length && bounds[i] <= other.bounds[j])) {
                union.append(bounds[i++], bounds[i++]);
            } else {
                union.append(other.bounds[j++], other.bounds[j++]);
            }
        }
        return union;
    }
}
