/**
 * The guest side of dynamic linking: {@link BootstrapCalls} calls bootstrap methods, and {@link Resolution} caches
 * their results.
 */
@NullMarked
package twinvm.guest.invoke;

import org.jspecify.annotations.NullMarked;
