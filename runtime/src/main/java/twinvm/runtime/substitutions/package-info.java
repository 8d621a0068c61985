/**
 * Modifies the JDK's classes as they are loaded, by merging into them the substitutions that are written in Java under
 * {@code twinvm.guest}. Start at {@link SubstitutedLibrary}. {@link SubstitutionRegistry} lists the substitutions,
 * {@link SubstitutedClass} merges them as {@code twinvm.guest.annotations} specifies, and {@link CallRedirects}
 * retargets single calls.
 *
 * <p>Invariants: the result is an ordinary class definition, so the linker, the interpreters and the translator need no
 * special case. The bytecode offsets of the JDK's own methods do not change. A missing target member is an error.
 *
 * <p>Uses {@code classfile} and {@code classes}.
 */
@NullMarked
package twinvm.runtime.substitutions;

import org.jspecify.annotations.NullMarked;
