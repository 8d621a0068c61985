/**
 * The guest heap as the rest of the VM sees it: objects in one flat {@code int[]}, where a reference is a word index
 * and 0 is null. Start at {@link twinvm.runtime.heap.ObjectLayout} and {@link twinvm.runtime.heap.Heap#allocate}. The
 * algorithms are in {@code twinvm.runtime.gc}, behind {@link twinvm.runtime.heap.Collector}.
 *
 * <p>The path of a {@code new} instruction:
 *
 * <ol>
 *   <li>{@code Heap.allocate} bumps a pointer in the allocation buffer.
 *   <li>If the buffer is too small, the slow path calls {@code Collector.allocate} and refills the buffer.
 *   <li>If that fails, it throws {@link twinvm.runtime.heap.AllocationFailure}, a trap that aborts the instruction.
 *   <li>The VM's trap handler calls {@code Heap.satisfyFailedAllocation}, in which the collector collects or expands
 *       the heap, and then retries the instruction or raises {@code OutOfMemoryError}.
 * </ol>
 *
 * <p>Invariants, of which {@code HeapVerifier} checks the last three:
 *
 * <ul>
 *   <li>Allocation never moves an object or replaces the array. Both happen only between instructions.
 *   <li>A space is parsable: each object begins with its class id, and each free chunk with its negated size.
 *   <li>Every old-to-young reference lies in a dirty card, so reference stores go through the write barrier, {@link
 *       twinvm.runtime.heap.Heap#storeReference}. A <em>card</em> is 128 words of the heap, with one byte in
 *       the card table. The barrier marks it dirty, and a minor collection scans only the dirty cards.
 *   <li>Every reference held outside the heap is visited, once per collection, through a {@link
 *       twinvm.runtime.heap.RootSource}.
 * </ul>
 *
 * <p>The package uses only {@code trap}. It never sees a class, a frame, a thread, an opcode or a particular collector.
 */
@NullMarked
package twinvm.runtime.heap;

import org.jspecify.annotations.NullMarked;
