/**
 * {@code invokedynamic}, method handles and variable handles. Start at {@link DynamicLinker}, then read
 * {@link PolymorphicCalls}.
 *
 * <p>Invariant: every site links to a plain call. javac's own sites call code that {@code twinvm.bootstraps} generates,
 * so most programs never initialize {@code java.lang.invoke}. All others use the library's handles, for which the VM
 * supplies {@link MemberNames} and five intrinsics.
 *
 * <p>Uses {@code linking} and the packages below it.
 */
@NullMarked
package twinvm.runtime.invoke;

import org.jspecify.annotations.NullMarked;
