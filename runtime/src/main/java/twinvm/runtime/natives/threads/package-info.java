/**
 * The natives of threads, monitors, clocks, signals and the thread management beans. Start at {@link ThreadNatives}.
 * The scheduling logic that they call is in package {@code threads}.
 */
@NullMarked
package twinvm.runtime.natives.threads;

import org.jspecify.annotations.NullMarked;
