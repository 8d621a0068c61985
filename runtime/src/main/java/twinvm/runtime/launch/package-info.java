/**
 * Starts programs: boots the class library, finds {@code main} and runs it to its exit status. Start at
 * {@link Launcher}; its guest half is {@code twinvm.guest.launch}. {@link GuestCaller} is the only entry from host code
 * into guest code.
 *
 * <p>May use every other subpackage of the runtime. Only the composition root uses this one.
 */
@NullMarked
package twinvm.runtime.launch;

import org.jspecify.annotations.NullMarked;
