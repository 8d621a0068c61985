/**
 * Snapshots of the data areas: {@link twinvm.runtime.management.diagnostics.MemoryReport} prints {@code --memory}, and
 * {@link twinvm.runtime.management.diagnostics.HeapDumper} writes HPROF files.
 *
 * <p>Invariant: a snapshot is taken between instructions and runs no collection, so it includes unreachable objects.
 */
@NullMarked
package twinvm.runtime.management.diagnostics;

import org.jspecify.annotations.NullMarked;
