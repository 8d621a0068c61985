/**
 * The natives through which a guest accesses files, standard streams and entropy. They only marshal: guest values to a
 * {@link twinvm.runtime.hostio.HostRequest}, and its response to a guest value. Start at {@link IoNatives}, then read
 * {@link HostCallMarshaller}.
 *
 * <p>Invariant: a request is executed once, even if its native restarts. Uses {@code hostio}, {@code offheap} and
 * {@code threads}, and no other group of natives.
 */
@NullMarked
package twinvm.runtime.natives.io;

import org.jspecify.annotations.NullMarked;
