package twinvm.translator.ir;

import java.util.HashSet;
import java.util.List;

/** Checks the invariants of the SSA form, so that a violation is reported with the pass that caused it. */
public final class SsaVerifier {
    private final SsaMethod method;
    private final String stage;
    private final boolean[] defined;
    private final int[] uses;

    private SsaVerifier(SsaMethod method, String stage) {
        this.method = method;
        this.stage = stage;
        defined = new boolean[method.getIdLimit()];
        uses = new int[method.getIdLimit()];
    }

    /** Throws an IllegalStateException such as "after fold-constants: B3 uses t7 before it is defined". */
    public static void verify(SsaMethod method, String stage) {
        List<SsaBlock> cachedBlocks = method.getBlocks();
        method.invalidateAnalyses();
        SsaVerifier verifier = new SsaVerifier(method, stage);
        verifier.check(
                cachedBlocks.equals(method.getBlocks()),
                method.entry,
                "reaches edges that changed without invalidateAnalyses()");
        verifier.checkAll();
    }

    private void checkAll() {
        for (SsaBlock block : method.getBlocks()) {
            checkEdges(block);
            for (SsaInstruction phi : block.phis) {
                check(
                        phi.getOperandCount() == block.predecessors.size(),
                        block,
                        "has a phi whose operand count differs from its predecessor count");
                checkInstruction(phi, block);
            }
            for (SsaInstruction instruction : block) {
                check(
                        instruction.op.isTerminator() == (instruction.getNext() == null),
                        block,
                        "has a misplaced terminator");
                check(instruction.op != Op.CATCH || instruction == block.getFirst(), block, "has a misplaced catch");
                checkInstruction(instruction, block);
            }
        }
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction phi : block.phis) {
                check(uses[phi.id] == phi.getUsers().size(), block, "has a phi with stale users");
            }
            for (SsaInstruction instruction : block) {
                check(uses[instruction.id] == instruction.getUsers().size(), block, "has a value with stale users");
            }
        }
    }

    private void checkEdges(SsaBlock block) {
        SsaInstruction end = block.getTerminator();
        int count = block.successors.size();
        boolean hasValidCount = switch (end.op) {
            case GOTO -> count == 1;
            case IF -> count == 2;
            case SWITCH, TRY -> count >= 2;
            default -> count == 0;
        };
        check(hasValidCount, block, "has the wrong number of successors");
        check(new HashSet<>(block.successors).size() == count, block, "has two edges to one block");
        for (int edge = 0; edge < count; edge++) {
            SsaBlock successor = block.successors.get(edge);
            check(successor.predecessors.contains(block), block, "is missing from the predecessors of a successor");
            check(
                    successor.isHandler() == (end.op == Op.TRY && edge > 0),
                    block,
                    "has a normal edge to a handler, or an exception edge to another block");
        }
        for (SsaBlock predecessor : block.predecessors) {
            check(predecessor.successors.contains(block), block, "is missing from the successors of a predecessor");
        }
        if (end.op == Op.TRY) {
            SsaBlock body = block.successors.get(0);
            check(
                    body.getFirst().findGuard() == end && body.phis.isEmpty(),
                    block,
                    "ends in a try whose successor 0 does not start with the guarded instruction");
        }
    }

    private void checkInstruction(SsaInstruction instruction, SsaBlock block) {
        check(instruction.block == block, block, "holds an instruction of another block");
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            SsaInstruction operand = instruction.getOperand(i);
            boolean phi = instruction.op == Op.PHI;
            boolean available = !operand.isRemoved()
                    && method.getDominators().dominates(operand.getBlock(), instruction.getUseBlock(i))
                    && (phi || defined[operand.id]);
            if (!available) {
                check(false, block, "uses " + operand + " before it is defined");
            }
            check(
                    phi ? operand.kind == instruction.kind : operand.kind != Kind.VOID,
                    block,
                    "has an operand of the wrong kind");
            uses[operand.id]++;
        }
        defined[instruction.id] = true;
    }

    private void check(boolean condition, SsaBlock block, String message) {
        if (!condition) {
            throw new IllegalStateException("after " + stage + ": " + block + " " + message);
        }
    }
}
