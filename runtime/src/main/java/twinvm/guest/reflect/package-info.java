/**
 * The guest side of reflection: it checks and converts the values that are passed to a method, a field or an array.
 * Start at {@link ReflectionFactorySubstitution}. The JDK's own accessors use {@code java.lang.invoke}, whose
 * initialization takes longer than most programs run.
 */
@NullMarked
package twinvm.guest.reflect;

import org.jspecify.annotations.NullMarked;
