/**
 * The natives of {@code jdk.internal.misc.Unsafe}, on which atomics, direct buffers and reflective field access rely.
 * Start at {@link UnsafeNatives}.
 *
 * <p>Invariant: a reference is stored through the heap's write barrier. Uses {@code offheap}, and no other group of
 * natives.
 */
@NullMarked
package twinvm.runtime.natives.unsafe;

import org.jspecify.annotations.NullMarked;
