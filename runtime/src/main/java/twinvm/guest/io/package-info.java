/**
 * The guest side of host I/O: entropy, file channels and a {@code java.nio.file} provider. Start at {@link HostCalls},
 * whose natives the package {@code twinvm.runtime.hostio} executes.
 *
 * <p>The JDK has a different provider, with its own natives, on each operating system. This one uses only the host's
 * Java API, so it is the same on all of them.
 */
@NullMarked
package twinvm.guest.io;

import org.jspecify.annotations.NullMarked;
