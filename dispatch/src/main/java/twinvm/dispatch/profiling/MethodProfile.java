package twinvm.dispatch.profiling;

import twinvm.dispatch.code.DecodedMethod;

/**
 * The counts of one method. The arrays are indexed like {@link DecodedMethod#getInstructions}.
 *
 * @param executions the number of times that each instruction started
 * @param dispatches the number of dispatches that started at each instruction
 */
@SuppressWarnings("ArrayRecordComponent")
public record MethodProfile(DecodedMethod code, long calls, long[] executions, long[] dispatches) {
    /** Executed instructions. */
    public long countInstructions() {
        long sum = 0;
        for (long count : executions) {
            sum += count;
        }
        return sum;
    }
}
