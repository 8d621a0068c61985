package twinvm.dispatch.code;

import java.util.Arrays;
import twinvm.runtime.classes.GuestMethod;

/**
 * The counters of one compilation unit. The endpoints of its jumps and returns are constants, so each needs only one
 * increment of an array element. {@link ExecutionCounters} converts them when it is read.
 */
public final class EdgeCounters {
    /** The index of the call counter, which is used if the unit starts at its method's entry. */
    public static final int CALLS = 0;

    public final long[] counts;

    final GuestMethod method;
    private final int[] sources;
    private final int[] targets;
    private int size = CALLS + 1;

    EdgeCounters(GuestMethod method, int edgeCount) {
        this.method = method;
        this.counts = new long[size + edgeCount];
        this.sources = new int[counts.length];
        this.targets = new int[counts.length];
    }

    /** Adds a counter for the edge between the addresses {@code from} and {@code to}, and returns its index. */
    public int addEdge(int from, int to) {
        sources[size] = from;
        targets[size] = to;
        return size++;
    }

    /** Moves the counts to the arrays of {@link ExecutionCounters}. A call of compiled code counts as one dispatch. */
    void drainInto(long[] differences, long[] dispatches) {
        differences[method.entry] += counts[CALLS];
        dispatches[method.entry] += counts[CALLS];
        method.callCount += counts[CALLS];
        for (int i = CALLS + 1; i < size; i++) {
            differences[sources[i] + 1] -= counts[i];
            differences[targets[i]] += counts[i];
        }
        Arrays.fill(counts, 0);
    }
}
