package twinvm.workbench.trace;

import java.util.List;

/**
 * One program, recorded on one machine or on two.
 *
 * @param program the name of the main class
 * @param flags the guest VM's flags
 * @param machineTraces the reference trace, optionally followed by a trace that is aligned to it
 * @param syncPoints for each step of the aligned trace, the position of the reference trace when that step completes
 * @param isUnsynchronized whether the aligned trace is omitted, because its machine never reaches the window
 */
@SuppressWarnings("ArrayRecordComponent")
public record Trace(
        String program,
        List<String> flags,
        TraceWindow window,
        List<SourceFile> sources,
        List<MachineTrace> machineTraces,
        int[] syncPoints,
        boolean isUnsynchronized) {

    /** A source file, shared by all machine traces. */
    public record SourceFile(String name, List<String> lines) {}
}
