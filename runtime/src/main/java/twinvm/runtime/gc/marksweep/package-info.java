/**
 * {@code --heap dalvik}: a model of Dalvik's mark-sweep heap, without its concurrent marking. It is the shorter example
 * of a collector. Start at {@code MarkSweepCollector}; {@link twinvm.runtime.gc.marksweep.MarkSweepProvider} parses the
 * flags.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Objects never move, and no collection reads the card table.
 *   <li>Every free chunk below {@code space.top} starts with its negated size. The chunk that allocation is consuming
 *       gets that header when it is retired or the heap is walked.
 *   <li>The free list holds no chunk of the boot space, and none that is smaller than an object header.
 * </ul>
 *
 * <p>The package uses {@code gc}, {@code heap}, {@code flags} and {@code logging}.
 */
@NullMarked
package twinvm.runtime.gc.marksweep;

import org.jspecify.annotations.NullMarked;
