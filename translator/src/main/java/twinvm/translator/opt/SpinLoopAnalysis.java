package twinvm.translator.opt;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import twinvm.translator.ir.LoopInfo;
import twinvm.translator.ir.LoopInfo.Loop;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;

/** Distinguishes loops that terminate by themselves from those that may be spinning on another thread's write. */
final class SpinLoopAnalysis {
    private static final int MAX_DEPTH = 4;

    private final LoopInfo loops;
    private final Map<SsaBlock, Boolean> cachedResults = new HashMap<>();

    SpinLoopAnalysis(LoopInfo loops) {
        this.loops = loops;
    }

    /** Whether {@code header} starts a loop with an exit condition that depends on a value that the loop changes. */
    boolean hasVaryingExitCondition(SsaBlock header) {
        Boolean result = cachedResults.get(header);
        if (result == null) {
            Loop loop = loops.findLoop(header);
            result = loop != null && loop.header == header && computeHasVaryingExit(loop);
            cachedResults.put(header, result);
        }
        return result;
    }

    private static boolean computeHasVaryingExit(Loop loop) {
        Set<String> written = new HashSet<>();
        for (SsaBlock block : loop.blocks) {
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (current.op == Op.FIELD_STORE) {
                    written.add(current.getField().name());
                }
            }
        }
        for (SsaBlock block : loop.blocks) {
            for (SsaBlock successor : block.successors) {
                if (!loop.contains(successor) && variesInLoop(block.getTerminator(), loop, written, MAX_DEPTH)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean variesInLoop(SsaInstruction value, Loop loop, Set<String> written, int depth) {
        if (depth < 0 || !loop.contains(value.getBlock())) {
            return false;
        }
        if (value.op == Op.FIELD_LOAD && written.contains(value.getField().name())) {
            return true;
        }
        for (int i = 0; i < value.getOperandCount(); i++) {
            SsaInstruction operand = value.getOperand(i);
            // A recurrence, such as i = i + 1 or node = node.next.
            boolean readsHeaderPhi = value.op != Op.PHI && operand.op == Op.PHI && operand.getBlock() == loop.header;
            if ((readsHeaderPhi && isRecurrence(operand, loop)) || variesInLoop(operand, loop, written, depth - 1)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isRecurrence(SsaInstruction phi, Loop loop) {
        for (int i = 0; i < phi.getOperandCount(); i++) {
            if (loop.contains(phi.getUseBlock(i)) && dependsOn(phi.getOperand(i), phi, MAX_DEPTH)) {
                return true;
            }
        }
        return false;
    }

    private static boolean dependsOn(SsaInstruction value, SsaInstruction phi, int depth) {
        for (int i = 0; depth > 0 && value != phi && i < Math.min(value.getOperandCount(), MAX_DEPTH); i++) {
            if ((value.getOperand(i) == phi && value.op != Op.PHI) || dependsOn(value.getOperand(i), phi, depth - 1)) {
                return true;
            }
        }
        return false;
    }
}
