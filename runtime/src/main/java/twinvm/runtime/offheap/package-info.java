/**
 * The guest's memory outside its heap: the blocks of {@code Unsafe} and mapped files, in {@link OffHeapMemory}.
 *
 * <p>Invariant: every access is bounds-checked, so an invalid address is a guest {@code InternalError}. Uses
 * {@code hostio}, the object layout and {@code objects}.
 */
@NullMarked
package twinvm.runtime.offheap;

import org.jspecify.annotations.NullMarked;
