package twinvm.runtime.threads;

import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link Scheduler}.
 *
 * @param timeSlice the number of events in one time slice
 * @param seed varies the order and length of time slices; null for round robin
 * @param stackBytes the stack size of a thread that requests none ({@code -Xss})
 */
public record SchedulerOptions(int timeSlice, @Nullable Long seed, long stackBytes) {}
