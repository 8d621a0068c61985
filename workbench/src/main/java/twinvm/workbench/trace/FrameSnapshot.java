package twinvm.workbench.trace;

/**
 * An immutable copy of a frame. All steps of a callee share the snapshots of its callers.
 *
 * @param method an index into {@link MachineTrace#methods}
 * @param caller an index into {@link MachineTrace#frames}, or {@link TraceStep#NONE}; consecutive library frames are
 *     collapsed into the outermost one
 * @param cells the values of the locals or registers, followed by those of the operand stack
 * @param frameCount the number of frames that it represents; above 1 for collapsed library frames
 */
@SuppressWarnings("ArrayRecordComponent")
public record FrameSnapshot(int method, int instructionIndex, int caller, int[] cells, int frameCount) {}
