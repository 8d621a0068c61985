package twinvm.runtime.trap;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a short fast path whose bytecode the template JIT copies in place of a call. The host's compiler stops inlining
 * once a method is large, which compiled guest methods are; a copy also gets its own branch profile.
 *
 * <p>The method must use only public members, or methods that are expanded too, and must not assign its parameters.
 * Each of its branches must be a guard: a statement {@code if (condition) throw ...} that precedes every side effect. A
 * method with a guard must not be called within a larger expression.
 */
@Target(ElementType.METHOD)
public @interface Expanded {}
