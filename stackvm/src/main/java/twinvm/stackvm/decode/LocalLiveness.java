package twinvm.stackvm.decode;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.bootstraps.BlockAnalyzer;

/** A backward dataflow analysis of the locals that bytecode may still read. A wide value counts by its first slot. */
public final class LocalLiveness {
    private final IndexedBytecode code;

    /** By instruction index, with one more element for the end of the code. */
    private final BitSet[] liveIn;

    /** {@code extraReads} maps an instruction index to locals that count as read there. */
    public LocalLiveness(IndexedBytecode code, IntFunction<BitSet> extraReads) {
        this.code = code;
        liveIn = new BitSet[code.getInstructionCount() + 1];
        Arrays.setAll(liveIn, index -> index < code.getInstructionCount() ? extraReads.apply(index) : new BitSet());
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int index = code.getInstructionCount() - 1; index >= 0; index--) {
                changed |= addLiveLocals(index, computeLiveIn(index));
            }
            for (TryCatchBlockNode block : code.getNode().tryCatchBlocks) {
                for (int index = code.indexOf(block.start); index < code.indexOf(block.end); index++) {
                    changed |= addLiveLocals(index, liveIn[code.indexOf(block.handler)]);
                }
            }
        }
    }

    private boolean addLiveLocals(int index, BitSet locals) {
        int count = liveIn[index].cardinality();
        liveIn[index].or(locals);
        return liveIn[index].cardinality() != count;
    }

    private BitSet computeLiveIn(int index) {
        AbstractInsnNode instruction = code.getInstruction(index);
        int opcode = instruction.getOpcode();
        BitSet live = new BitSet();
        for (LabelNode target : BlockAnalyzer.getTargets(instruction)) {
            live.or(liveIn[code.indexOf(target)]);
        }
        if (opcode != Opcodes.ATHROW && (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN)) {
            live.or(liveIn[index + 1]);
        }
        if (instruction instanceof VarInsnNode access) {
            live.set(access.var, opcode < Opcodes.ISTORE);
        } else if (instruction instanceof IincInsnNode increment) {
            live.set(increment.var);
        }
        return live;
    }

    /** Whether {@code local} is live before the instruction at {@code index}. */
    public boolean isLive(int index, int local) {
        return liveIn[index].get(local);
    }
}
