package twinvm.translator.regalloc;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.KeepAlive;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Computes live intervals. Instructions are numbered in reverse postorder with two positions each: operands are read at
 * the first and the result is written at the second, so a result may reuse the register of an operand's last use.
 */
public final class LiveIntervalAnalysis {

    private record PhiInput(SsaInstruction phi, SsaBlock predecessor) {}

    private final int[] positions;
    private final int[] blockStarts;
    /** By id: whether a value is an operand of a keep-alive use, or of a phi for which this is true. */
    private final boolean[] isKept;

    private final Map<SsaInstruction, List<PhiInput>> phiInputs = new HashMap<>();

    // State for the current value: the end of its interval in each block, and the blocks visited.
    private final int[] liveUntil;
    private final int[] touched;
    private final SsaBlock[] pending;
    private int touchedCount;
    private int pendingCount;

    public LiveIntervalAnalysis(SsaMethod method) {

        int blocks = method.getBlocks().size();
        positions = new int[method.getIdLimit()];
        blockStarts = new int[blocks + 1];
        liveUntil = new int[blocks];
        touched = new int[blocks];
        pending = new SsaBlock[blocks];
        isKept = new boolean[method.getIdLimit()];
        int position = 0;
        for (SsaBlock block : method.getBlocks()) {
            recordPhiInputs(block);
            blockStarts[block.index] = position;
            position += 2;
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (current.op == Op.KEEP_ALIVE) {
                    positions[current.id] = position - 2; // read together with the operands of its safepoint
                    markOperandsKept(current);
                } else {
                    positions[current.id] = position;
                    position += 2;
                }
            }
        }
        blockStarts[blocks] = position;
    }

    private void markOperandsKept(SsaInstruction use) {
        List<SsaInstruction> worklist = new ArrayList<>(List.of(use));
        while (!worklist.isEmpty()) {
            SsaInstruction user = worklist.removeLast();
            for (int i = 0; i < user.getOperandCount(); i++) {
                SsaInstruction value = user.getOperand(i);
                if (!isKept[value.id] && value.op == Op.PHI) {
                    worklist.add(value);
                }
                isKept[value.id] = true;
            }
        }
    }

    private void recordPhiInputs(SsaBlock block) {
        for (SsaInstruction phi : block.phis) {
            for (int i = 0; i < phi.getOperandCount(); i++) {
                phiInputs.putIfAbsent(phi.getOperand(i), new ArrayList<>(2));
                requireNonNull(phiInputs.get(phi.getOperand(i))).add(new PhiInput(phi, phi.getUseBlock(i)));
            }
        }
    }

    public int getPositionCount() {
        return blockStarts[blockStarts.length - 1];
    }

    public int getStartPosition(SsaBlock block) {
        return blockStarts[block.index];
    }

    int getEndPosition(SsaBlock block) {
        return blockStarts[block.index + 1];
    }

    public int getUsePosition(SsaInstruction instruction) {
        return positions[instruction.id];
    }

    public int getDefinitionPosition(SsaInstruction value) {
        return value.op == Op.PHI || value.op == Op.PARAMETER
                ? getStartPosition(value.getBlock())
                : positions[value.id] + 1;
    }

    /** Where {@code value} is live for the instructions that read it, keep-alive uses aside. */
    public LiveInterval computeReadInterval(SsaInstruction value) {
        touchedCount = 0;
        List<SsaInstruction> users = value.getUsers();
        for (int u = 0; u < users.size(); u++) {
            SsaInstruction user = users.get(u);
            if (user.op != Op.PHI && user.op != Op.KEEP_ALIVE) {
                extend(user.getBlock(), getUsePosition(user) + 1);
            }
        }
        for (PhiInput input : phiInputs.getOrDefault(value, List.of())) {
            extend(input.predecessor, getEndPosition(input.predecessor));
        }
        return walkToDefinition(value);
    }

    /** Where {@code value} is live for keep-alive uses, its own or those of the phis that it flows into; else null. */
    @Nullable
    LiveInterval computeKeepAliveInterval(SsaInstruction value) {
        if (!isKept[value.id] || !KeepAlive.isCollectable(value)) {
            return null;
        }
        touchedCount = 0;
        for (SsaInstruction user : value.getUsers()) {
            if (user.op == Op.KEEP_ALIVE) {
                SsaInstruction last = KeepAlive.findLastCovered(user);
                extend(last.getBlock(), getUsePosition(last) + 1);
            }
        }
        for (PhiInput input : phiInputs.getOrDefault(value, List.of())) {
            if (isKept[input.phi.id]) {
                extend(input.predecessor, getEndPosition(input.predecessor));
            }
        }
        return walkToDefinition(value);
    }

    /** Walks up from the uses that have been passed to {@link #extend}. */
    private LiveInterval walkToDefinition(SsaInstruction value) {
        SsaBlock definitionBlock = value.getBlock();
        extend(definitionBlock, getDefinitionPosition(value) + 1);
        while (pendingCount > 0) {
            SsaBlock block = pending[--pendingCount];
            if (block != definitionBlock) {
                extendToPredecessors(block);
            }
        }
        Arrays.sort(touched, 0, touchedCount);
        LiveInterval interval = new LiveInterval(1);
        for (int i = 0; i < touchedCount; i++) {
            int index = touched[i];
            interval.append(
                    index == definitionBlock.index ? getDefinitionPosition(value) : blockStarts[index],
                    liveUntil[index]);
            liveUntil[index] = 0;
        }
        return interval;
    }

    private void extendToPredecessors(SsaBlock block) {
        for (int p = 0; p < block.predecessors.size(); p++) {
            SsaBlock predecessor = block.predecessors.get(p);
            extend(predecessor, getEndPosition(predecessor));
            if (block.isHandler()) {
                // The moves before the guarded instruction must not overwrite the values that its handlers use.
                SsaInstruction guarded = predecessor.successors.get(0).getFirst();
                extend(
                        guarded.getBlock(),
                        (guarded.op == Op.CAST ? getDefinitionPosition(guarded) : getUsePosition(guarded)) + 1);
            }
        }
    }

    private void extend(SsaBlock block, int until) {
        if (liveUntil[block.index] == 0) {
            touched[touchedCount++] = block.index;
            pending[pendingCount++] = block;
        }
        liveUntil[block.index] = Math.max(liveUntil[block.index], until);
    }
}
