/**
 * The library objects that the VM creates and reads itself, without running their constructors. Start at
 * {@link GuestObjects}, through which the higher layers reach {@link GuestStrings} and {@link Mirrors}.
 *
 * <p>Invariant: an allocation here never moves objects. If it needs a collection it traps, and its caller starts again.
 *
 * <p>Uses {@code ops}, {@code classes}, {@code heap} and {@code trap}.
 */
@NullMarked
package twinvm.runtime.objects;

import org.jspecify.annotations.NullMarked;
