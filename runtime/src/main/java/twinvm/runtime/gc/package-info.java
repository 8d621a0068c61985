/**
 * What all garbage collectors share: the interfaces through which the VM selects and configures one, and the parts from
 * which one is built. Each collector is a subpackage.
 *
 * <p>A {@link twinvm.runtime.gc.CollectorProvider} parses flags into a {@link
 * twinvm.runtime.gc.CollectorConfiguration}, which creates the {@link twinvm.runtime.heap.Collector} and its {@link
 * twinvm.runtime.gc.GcLog}, and describes its memory pools and flags. No code outside a collector's package names it,
 * except one line of {@code CollectorRegistry}.
 *
 * <p>{@link twinvm.runtime.gc.Marker} is the mark phase of a full collection, and {@link
 * twinvm.runtime.gc.ReferenceProcessor} handles soft, weak and phantom references and finalization for any {@link
 * twinvm.runtime.gc.TransitiveClosure}.
 *
 * <p>Invariants: collections stop the world, between instructions; tracing uses an explicit stack or queue, never host
 * recursion; and no decision depends on host time, so collection counts repeat.
 *
 * <p>The package uses {@code heap}, {@code flags} and {@code logging}.
 */
@NullMarked
package twinvm.runtime.gc;

import org.jspecify.annotations.NullMarked;
