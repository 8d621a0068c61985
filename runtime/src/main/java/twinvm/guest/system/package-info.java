/**
 * The standard streams, the system properties and the default charset. Start at {@link SystemSubstitution}.
 *
 * <p>Invariant: a library class that HotSpot would initialize before {@code main} sees only the initial properties.
 */
@NullMarked
package twinvm.guest.system;

import org.jspecify.annotations.NullMarked;
