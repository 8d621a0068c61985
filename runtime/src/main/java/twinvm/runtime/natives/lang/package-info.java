/**
 * The natives of {@code java.lang}: objects, classes, {@code System}, floating-point functions and stack traces. Start
 * at {@link LangNatives}, which lists them by class.
 *
 * <p>Uses the native call API and the packages below it, and no other group of natives.
 */
@NullMarked
package twinvm.runtime.natives.lang;

import org.jspecify.annotations.NullMarked;
