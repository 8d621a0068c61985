/**
 * The VM's half of reflection: it describes classes to the library, and generates the code that calls a reflected
 * method. Start at {@link ReflectionNatives}. Checking, boxing and unboxing are guest code, in
 * {@code twinvm.guest.reflect}.
 *
 * <p>Everything is read from a class's metadata, so it works whether the class came from a class file or a dex file.
 */
@NullMarked
package twinvm.runtime.natives.reflect;

import org.jspecify.annotations.NullMarked;
