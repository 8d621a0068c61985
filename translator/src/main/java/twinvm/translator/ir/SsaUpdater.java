package twinvm.translator.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Constructs SSA form for one more variable. Given its value at the end of some blocks, it finds its value at the start
 * of any other, inserting phis at joins. {@link #finish} removes the trivial ones.
 */
public final class SsaUpdater {
    private final SsaMethod method;
    private final Kind kind;
    private final Map<SsaBlock, SsaInstruction> atEnd = new HashMap<>();
    private final Map<SsaBlock, SsaInstruction> atStart = new HashMap<>();
    private final List<SsaInstruction> phis = new ArrayList<>();

    public SsaUpdater(SsaMethod method, Kind kind) {
        this.method = method;
        this.kind = kind;
    }

    public void addAvailableValue(SsaBlock block, SsaInstruction valueAtEnd) {
        atEnd.put(block, valueAtEnd);
    }

    public SsaInstruction getValueAtEnd(SsaBlock block) {
        SsaInstruction value = atEnd.get(block);
        return value != null ? value : getValueAtStart(block);
    }

    /** Every path to {@code block} must pass a definition. */
    public SsaInstruction getValueAtStart(SsaBlock block) {
        SsaBlock top = block;
        SsaInstruction value = atStart.get(top);
        while (value == null && top.predecessors.size() == 1) {
            top = top.predecessors.get(0);
            value = atEnd.containsKey(top) ? atEnd.get(top) : atStart.get(top);
        }
        if (value == null) {
            if (top.predecessors.isEmpty()) {
                throw new IllegalStateException("no definition reaches " + block);
            }
            value = top.add(method.createPhi(kind, top.getFirst().origin));
            phis.add(value);
            atStart.put(top, value);
        }
        atStart.put(block, value);
        return value;
    }

    /** Adds the inputs of the new phis. Call it after the returned values have become operands. */
    public void completePhis() {
        for (int i = 0; i < phis.size(); i++) {
            SsaInstruction phi = phis.get(i);
            List<SsaBlock> predecessors = phi.getBlock().predecessors;
            while (phi.getOperandCount() < predecessors.size()) {
                phi.addOperand(getValueAtEnd(predecessors.get(phi.getOperandCount())));
            }
        }
    }

    public void finish() {
        completePhis();
        SsaMethod.removeTrivialPhis(phis);
    }
}
