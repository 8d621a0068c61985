package twinvm.workbench.trace;

import java.util.List;
import java.util.Set;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.machines.view.PassAttribution;
import twinvm.workbench.machines.view.VariableRange;

/**
 * A method that a machine trace references. It has no instructions if it is native or a collapsed library method.
 *
 * @param name the display name, such as {@code Man.work}
 * @param owner the binary name of its class
 * @param sourceIndex an index into {@link Trace#sources}, or {@link TraceStep#NONE}
 * @param localCount the number of frame cells that are locals or registers
 * @param rootCells for each instruction, the cells that are GC roots before it; empty if no snapshot was taken there
 * @param handlers the exception table, one string for each entry
 */
public record TracedMethod(
        String name,
        String owner,
        int sourceIndex,
        boolean isNative,
        int localCount,
        List<VariableRange> variables,
        List<InstructionView> instructions,
        List<Set<Integer>> rootCells,
        List<String> handlers,
        PassAttribution passes) {}
