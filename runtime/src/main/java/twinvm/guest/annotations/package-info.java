/**
 * The annotations with which guest code modifies a class of the JDK.
 *
 * <p>A <em>substitution</em> is a class that {@code SubstitutionRegistry} maps to a JDK class, its <em>target</em>. In
 * all guest code the name of the substitution denotes the target, so {@code this} is an instance of the target. The
 * members of the substitution are merged into the target as their annotations specify. A field or method without an
 * annotation is added, and is hidden from reflection and from stack traces. The constructors and the static initializer
 * of a substitution never run.
 *
 * <p>It is an error if the target lacks a member that an annotation names, or already has a member that would be added.
 */
@NullMarked
package twinvm.guest.annotations;

import org.jspecify.annotations.NullMarked;
