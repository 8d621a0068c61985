/**
 * Guest threads: their frames, their monitors and their scheduler. Start at {@link FrameCursor} for the layout of a
 * stack, then read {@link Scheduler} and {@link TrapHandler}. {@link LockStack} and {@link Synchronizer} implement
 * monitors and the other waits, and {@link VirtualTime} determines when a timed wait ends. {@link BusyWaitThrottle}
 * makes virtual time keep up with the real clock while threads poll, and {@link SignalDelivery} delivers signals between
 * time slices.
 *
 * <p>Threads are green: all of them run on one host thread, and a context switch happens only at a trap. An
 * {@link ExecutionEngine} executes the instructions and describes its code through {@link CodeMetadata}.
 *
 * <p>Invariant: no scheduling decision depends on the host's clock or on an object's address, so a program interleaves
 * alike in every run.
 *
 * <p>Uses {@code objects} and the packages below it, {@code substitutions} and {@code hostio}. It reaches the engine,
 * class initialization and memory diagnostics through {@link RuntimeCallbacks}.
 */
@NullMarked
package twinvm.runtime.threads;

import org.jspecify.annotations.NullMarked;
