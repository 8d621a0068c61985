/**
 * The interface between guest methods and their implementations in host Java. Start at {@link NativeMethod} and
 * {@link NativeCall}. The {@link NativeRegistry} finds an implementation by consulting each {@link NativeBinder}; the
 * subpackages hold the binders, which get the parts of the VM that they use as constructor parameters.
 *
 * <p>Invariant: a native may trap at any allocation, class load or upcall, and then runs again from its start. So it
 * does all of those before it has any side effect.
 *
 * <p>Uses {@code linking} and the packages below it, and none of its subpackages.
 */
@NullMarked
package twinvm.runtime.natives;

import org.jspecify.annotations.NullMarked;
