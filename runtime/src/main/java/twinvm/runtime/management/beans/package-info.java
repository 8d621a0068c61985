/**
 * The state behind the memory beans of {@code java.lang.management}. The beans are the JDK's own classes, whose natives
 * reach {@link twinvm.runtime.management.beans.MemoryPools} through {@code twinvm.guest.memory}.
 *
 * <p>Invariant: pools are indexed youngest first, with the method area last, so each collector bean manages a prefix of
 * them.
 */
@NullMarked
package twinvm.runtime.management.beans;

import org.jspecify.annotations.NullMarked;
