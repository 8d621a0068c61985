package twinvm.translator.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import twinvm.translator.OptimizationRemark;
import twinvm.translator.Origin;
import twinvm.translator.SourceMethod;

/** Records the last transformation of each bytecode instruction, from which {@link OptimizationRemark}s are built. */
public final class RemarkLog {
    private record Entry(String outcome, String pass) {}

    private final boolean recording;
    private final Map<Integer, Entry> entries = new HashMap<>();
    private final Map<SsaInstruction, String> passByInstruction = new HashMap<>();
    private String pass = "";

    public RemarkLog(boolean recording) {
        this.recording = recording;
    }

    public void enterPass(String name) {
        pass = name;
    }

    /** Attributes the instructions of {@code method} that no earlier call has seen to the pass {@code name}. */
    public void attributeNewInstructions(SsaMethod method, String name) {
        if (recording) {
            for (SsaBlock block : method.getBlocks()) {
                for (SsaInstruction instruction : block) {
                    passByInstruction.putIfAbsent(instruction, name);
                }
            }
        }
    }

    /** The pass that last created or transformed {@code instruction}; null or empty if there is none. */
    public @Nullable String findPassName(SsaInstruction instruction) {
        return recording ? passByInstruction.get(instruction) : null;
    }

    public void add(SsaInstruction instruction, String outcome) {
        if (recording) {
            passByInstruction.put(instruction, pass);
        }
        // These share the origin of an adjacent instruction, so they say nothing about that bytecode instruction.
        boolean isSynthetic = instruction.op == Op.PHI
                || instruction.op == Op.BIND
                || instruction.op == Op.KEEP_ALIVE
                || instruction.op == Op.TRY
                || instruction.op == Op.GOTO;
        if (!isSynthetic) {
            add(instruction.origin, outcome);
        }
    }

    /** For a removal that may only be a consequence of a transformation that is already recorded. */
    public void addIfAbsent(SsaInstruction instruction, String outcome) {
        if (recording && !entries.containsKey(instruction.origin.index())) {
            add(instruction, outcome);
        }
    }

    public void add(Origin origin, String outcome) {
        if (recording && origin.caller() == null) {
            entries.put(origin.index(), new Entry(outcome, pass));
        }
    }

    /** Combines the recorded outcomes with {@code origins}, which has one element for each generated instruction. */
    public List<OptimizationRemark> buildRemarks(SourceMethod source, List<Origin> origins) {
        if (!recording) {
            return List.of();
        }
        List<List<Integer>> produced = new ArrayList<>();
        for (AbstractInsnNode node = source.node().instructions.getFirst(); node != null; node = node.getNext()) {
            if (node.getOpcode() >= 0) {
                produced.add(new ArrayList<>());
            }
        }
        for (int i = 0; i < origins.size(); i++) {
            produced.get(origins.get(i).getOutermost().index()).add(i);
        }
        List<OptimizationRemark> remarks = new ArrayList<>();
        for (List<Integer> instructions : produced) {
            Entry defaultEntry = new Entry(instructions.isEmpty() ? "needs no instruction" : "translated", "");
            Entry entry = entries.getOrDefault(remarks.size(), defaultEntry);
            remarks.add(new OptimizationRemark(
                    source.getBytecodeOffset(remarks.size()), entry.outcome, entry.pass, List.copyOf(instructions)));
        }
        return remarks;
    }
}
