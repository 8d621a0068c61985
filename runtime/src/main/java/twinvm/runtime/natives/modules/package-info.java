/**
 * The host side of {@code twinvm.guest.modules}: the natives of {@code Module}, the boot layer and the built-in class
 * loaders. Start at {@link ModuleSystemNatives}.
 *
 * <p>Invariant: arrays that are returned to the guest have the same order in every run. Uses no other group of natives.
 */
@NullMarked
package twinvm.runtime.natives.modules;

import org.jspecify.annotations.NullMarked;
