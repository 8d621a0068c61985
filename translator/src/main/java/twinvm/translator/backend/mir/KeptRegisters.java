package twinvm.translator.backend.mir;

import java.util.BitSet;
import java.util.function.IntFunction;
import twinvm.translator.ir.Op;
import twinvm.translator.regalloc.LiveInterval;
import twinvm.translator.regalloc.LiveIntervalAnalysis;
import twinvm.translator.regalloc.Webs;

/**
 * Maps an instruction index to the registers of the values that keep-alive uses cover there. Few methods are ever on a
 * stack during a collection, so this stores live ranges and builds each map on demand.
 */
public final class KeptRegisters implements IntFunction<BitSet> {
    private static final int NO_POSITION = -1;

    // One element for each value that has keep-alive uses.
    private final LiveInterval[] intervals;
    private final int[] registers;

    /** The {@link LiveIntervalAnalysis} position of each instruction. */
    private final int[] positions;

    KeptRegisters(InstructionSelection selection, LinearCode code, int instructionCount) {
        this(selection.webs, selection.registers.getFinalNumbers(selection.keptRegisters), code, instructionCount);
    }

    /** {@code registers} has that of each key of {@link Webs#keepAliveIntervals}; negative if it is in none. */
    public KeptRegisters(Webs webs, int[] registers, LinearCode code, int instructionCount) {
        intervals = webs.keepAliveIntervals.values().toArray(new LiveInterval[0]);
        this.registers = registers;
        positions = new int[intervals.length == 0 ? 0 : instructionCount];
        for (int index = 0; index < positions.length; index++) {
            positions[index] = index < code.size() && isSafepoint(code, index)
                    ? webs.liveness.getUsePosition(code.get(index).source())
                    : NO_POSITION;
        }
    }

    /** Branches count, so that a loop in which nothing can throw has a safepoint. */
    private static boolean isSafepoint(LinearCode code, int index) {
        MachineInstruction instruction = code.get(index);
        return instruction.role() == MachineInstruction.Role.GOTO
                ? instruction.source().op == Op.GOTO
                : instruction.canThrow() || !code.getTargets(index).isEmpty();
    }

    @Override
    public BitSet apply(int index) {
        BitSet kept = new BitSet();
        for (int i = 0; i < intervals.length && positions[index] != NO_POSITION; i++) {
            if (registers[i] >= 0 && intervals[i].overlaps(positions[index], positions[index] + 1)) {
                kept.set(registers[i]);
            }
        }
        return kept;
    }
}
