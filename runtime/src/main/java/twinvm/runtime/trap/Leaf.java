package twinvm.runtime.trap;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a method that never traps and wakes no thread. Compiled code calls it without an exception handler, which the
 * host JIT compiles more quickly.
 */
@Target(ElementType.METHOD)
public @interface Leaf {}
