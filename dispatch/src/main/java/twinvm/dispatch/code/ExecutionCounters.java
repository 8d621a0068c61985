package twinvm.dispatch.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import twinvm.runtime.classes.GuestMethod;

/**
 * Counts executed instructions exactly, without an increment for each one.
 *
 * <p>An instruction executes as often as its predecessor, plus the transfers to it, minus the transfers from the
 * predecessor. So only jumps, calls, returns and traps are recorded, as differences, and a prefix sum over the method
 * gives every count. This holds for every dispatch technique.
 */
public final class ExecutionCounters {
    /** By address, the number of dispatches that started there. The loop increments it directly. */
    public long[] dispatches = {};

    /** By address, the executions there less those at the previous address. Public, because the loop inlines its uses. */
    public long[] differences = {};

    private final List<EdgeCounters> edgeCounters = new ArrayList<>();

    void grow(int capacity) {
        differences = Arrays.copyOf(differences, capacity);
        dispatches = Arrays.copyOf(dispatches, capacity);
    }

    /** Records that execution starts or resumes at {@code address}. */
    public void recordEntry(int address) {
        differences[address]++;
    }

    /** Records that execution stops before the instruction at {@code address}. */
    public void recordExitBefore(int address) {
        differences[address]--;
    }

    /** Records that the instruction at {@code address} has executed, and its successor does not follow. */
    public void recordExitAfter(int address) {
        differences[address + 1]--;
    }

    /** Records a jump, call or return from the instruction at address {@code from} to the one at {@code to}. */
    public void recordTransfer(int from, int to) {
        long[] all = differences;
        all[from + 1]--;
        all[to]++;
    }

    /** Records a call of {@code callee} by the instruction at address {@code from}. */
    public void recordCall(int from, GuestMethod callee) {
        recordTransfer(from, callee.entry);
        callee.callCount++;
    }

    /** Creates the counters of a compilation unit of {@code method} that has at most {@code edgeCount} edges. */
    public EdgeCounters createEdgeCounters(GuestMethod method, int edgeCount) {
        EdgeCounters counters = new EdgeCounters(method, edgeCount);
        edgeCounters.add(counters);
        return counters;
    }

    /** Adds the counts of compiled code. Call it before reading any count. */
    public void collectEdgeCounts() {
        for (EdgeCounters counters : edgeCounters) {
            counters.drainInto(differences, dispatches);
        }
    }

    /** The execution count of each instruction of {@code method}, by ordinal. */
    public long[] getExecutionCounts(DecodedMethod method) {
        long[] executions = new long[method.instructions.size()];
        int address = method.instructions.get(0).address;
        long sum = 0;
        for (DecodedInstruction instruction : method.instructions) {
            while (address <= instruction.address) {
                sum += differences[address++];
            }
            executions[instruction.ordinal] = instruction.isCounted() ? sum : 0;
        }
        return executions;
    }

    /**
     * The number of dispatches that started at each instruction of {@code method}, by ordinal. An instruction that
     * trapped and was restarted has executed once, so no count exceeds that in {@code executions}.
     */
    public long[] getDispatchCounts(DecodedMethod method, long[] executions) {
        long[] counts = new long[executions.length];
        for (DecodedInstruction instruction : method.instructions) {
            counts[instruction.ordinal] = Math.min(dispatches[instruction.address], executions[instruction.ordinal]);
        }
        return counts;
    }

    /** Zeroes the counters from address {@code start} up to {@code end}, for other code to use. */
    void clear(int start, int end) {
        Arrays.fill(differences, start, end, 0);
        Arrays.fill(dispatches, start, end, 0);
    }

    void removeUnloadedEdgeCounters() {
        edgeCounters.removeIf(counters -> counters.method.getOwner().isUnloaded());
    }

    public void reset() {
        collectEdgeCounts();
        Arrays.fill(differences, 0);
        Arrays.fill(dispatches, 0);
    }
}
