package twinvm.translator.opt;

import static java.util.Objects.requireNonNull;

import java.util.List;
import twinvm.translator.ir.BlockFrequencies;
import twinvm.translator.ir.LoopInfo.Loop;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Moves arithmetic to less frequent blocks: hoists it out of loops, or sinks it into the branch that uses it. */
final class CodeMotion {
    private static final double REQUIRED_GAIN = 1.5;
    private static final int MAX_USERS = 16;

    private CodeMotion() {}

    static void hoist(SsaMethod method) {
        if (!method.hasCycles()) {
            return;
        }
        Preheaders.insert(method);
        BlockFrequencies frequencies = method.getFrequencies();
        for (Loop loop : method.getLoops().getLoopsInnermostFirst()) {
            SsaBlock preheader = loop.findEntryPredecessor();
            for (SsaBlock block : loop.blocks) {
                if (preheader != null
                        && frequencies.getFrequency(block) > REQUIRED_GAIN * frequencies.getFrequency(preheader)) {
                    hoistFrom(method, block, loop, preheader);
                }
            }
        }
    }

    private static void hoistFrom(SsaMethod method, SsaBlock block, Loop loop, SsaBlock preheader) {
        for (SsaInstruction instruction : block) {
            if (isMovable(instruction) && isInvariant(instruction, loop)) {
                for (int i = 0; i < instruction.getOperandCount(); i++) {
                    instruction.setOperand(i, method.rematerializeAtEnd(instruction.getOperand(i), preheader));
                }
                preheader.getTerminator().insertBefore(instruction);
                method.remarks.add(instruction, "hoisted out of its loop");
            }
        }
    }

    static boolean isInvariant(SsaInstruction instruction, Loop loop) {
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            if (!instruction.getOperand(i).isConstant()
                    && loop.contains(instruction.getOperand(i).getBlock())) {
                return false;
            }
        }
        return true;
    }

    /** False for a division even if its divisor is a nonzero constant, because a verifier assumes that it can throw. */
    static boolean isMovable(SsaInstruction instruction) {
        return instruction.isPure() && instruction.getOperandCount() > 0 && !instruction.canThrow();
    }

    static void sink(SsaMethod method) {
        List<SsaBlock> blocks = method.getBlocks();
        for (int b = blocks.size() - 1; b >= 0; b--) {
            for (SsaInstruction current = blocks.get(b).getTerminator(); current != null; ) {
                SsaInstruction previous = current.getPrevious();
                if (current.isUsed()
                        && current.getUsers().size() <= MAX_USERS
                        && blocks.size() > 1
                        && isMovable(current)) {
                    sink(method, current);
                }
                current = previous;
            }
        }
    }

    private static void sink(SsaMethod method, SsaInstruction value) {
        SsaBlock definitionBlock = value.getBlock();
        SsaBlock latest = null;
        for (SsaInstruction user : value.getUsers()) {
            for (int i = 0; i < user.getOperandCount(); i++) {
                if (user.getOperand(i) == value) {
                    latest = latest == null
                            ? user.getUseBlock(i)
                            : method.getDominators().findCommonDominator(latest, user.getUseBlock(i));
                }
            }
        }
        SsaBlock best = definitionBlock;
        BlockFrequencies frequencies = method.getFrequencies();
        for (SsaBlock block = requireNonNull(latest);
                block != definitionBlock;
                block = method.getDominators().getImmediateDominator(block)) {
            Loop loop = method.getLoops().findLoop(block);
            boolean entersLoop = loop != null && !loop.contains(definitionBlock);
            if (!entersLoop
                    && block.getFirst().findGuard() == null
                    && frequencies.getFrequency(block) < 0.95 * frequencies.getFrequency(best)) {
                best = block;
            }
        }
        if (best != definitionBlock) {
            best.addFirst(value);
            method.remarks.add(value, "moved to the branch that uses it");
        }
    }
}
