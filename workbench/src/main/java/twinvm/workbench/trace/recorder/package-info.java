/**
 * Records runs. Start at {@link Tracer}, which runs each machine with a {@link TraceRecorder} attached and then calls
 * {@link TraceAligner} to compute the synchronization points.
 *
 * <p>Invariant: the recorder only reads guest state. It never allocates in the guest heap, loads a class or runs guest
 * code, so tracing does not change a run.
 *
 * <p>It names no machine and no collector: it reads code through {@link twinvm.workbench.machines.view.CodeView}, and
 * heap spaces through their descriptors.
 */
@NullMarked
package twinvm.workbench.trace.recorder;

import org.jspecify.annotations.NullMarked;
