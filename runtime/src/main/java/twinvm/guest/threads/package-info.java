/**
 * The guest side of threads: their start and termination ({@link ThreadLifecycle}), the clock of the library's timeouts
 * ({@link VirtualClock}), signal dispatch and the thread beans.
 */
@NullMarked
package twinvm.guest.threads;

import org.jspecify.annotations.NullMarked;
