/**
 * The default collector, a model of HotSpot's Serial collector in JDK 25: a copying young generation and a mark-compact
 * old one. Read {@code Generations} (the spaces), {@code SerialCollector} (where to allocate and when to collect),
 * {@code MinorCollection} and {@code FullCollection}. {@code TenuringPolicy} and {@code ResizePolicy} hold HotSpot's
 * heuristics, and {@link twinvm.runtime.gc.serial.SerialProvider} parses the flags.
 *
 * <p>Invariants between collections:
 *
 * <ul>
 *   <li>An object is young exactly if its address is below {@code Generations.youngEnd}.
 *   <li>Every old-to-young reference lies in a dirty card: the card table is the remembered set.
 *   <li>The to-space is empty. A promotion failure breaks this, so a full collection follows it at once.
 *   <li>The array extends {@code Collector.RESERVE_WORDS} beyond the old generation's objects, unless an {@code
 *       OutOfMemoryError} is using that reserve.
 * </ul>
 *
 * <p>The package uses {@code gc}, {@code heap}, {@code flags} and {@code logging}.
 */
@NullMarked
package twinvm.runtime.gc.serial;

import org.jspecify.annotations.NullMarked;
