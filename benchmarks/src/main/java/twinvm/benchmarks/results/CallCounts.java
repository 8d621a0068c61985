package twinvm.benchmarks.results;

/**
 * The exact counts of one warm call, application and library code together.
 *
 * @param instructions architectural instructions, the same for every technique
 * @param dispatches iterations of the dispatch loop
 */
public record CallCounts(long instructions, long dispatches) {}
