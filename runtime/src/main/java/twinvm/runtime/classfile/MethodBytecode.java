package twinvm.runtime.classfile;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The body of one method.
 *
 * @param offsets the offset of each real instruction of {@code node}, in order; labels and line numbers have none
 * @param length the encoded size of all the instructions
 */
@SuppressWarnings("ArrayRecordComponent")
public record MethodBytecode(MethodNode node, int[] offsets, int length) {
    /** ASM leaves a label out of the code if the file puts it in the middle of an instruction. */
    public static boolean areAtInstructionBoundaries(List<LabelNode> labels) {
        for (LabelNode label : labels) {
            if (label.getPrevious() == null && label.getNext() == null) {
                return false;
            }
        }
        return true;
    }

    /** Lets {@code rewriter} insert instructions. Each takes the offset of its successor, and so has the size 0. */
    public MethodBytecode rewrite(Consumer<MethodNode> rewriter) {
        Set<AbstractInsnNode> originals = new HashSet<>(List.of(node.instructions.toArray()));
        rewriter.accept(node);
        IntStream.Builder rewritten = IntStream.builder();
        int next = 0;
        for (AbstractInsnNode instruction : node.instructions) {
            if (instruction.getOpcode() >= 0) {
                rewritten.add(next < offsets.length ? offsets[next] : length);
                next += originals.contains(instruction) ? 1 : 0;
            }
        }
        return new MethodBytecode(node, rewritten.build().toArray(), length);
    }

    /** The instruction that starts at {@code offset}, or null. */
    public @Nullable AbstractInsnNode findInstructionAt(int offset) {
        int remaining = Arrays.binarySearch(offsets, offset);
        for (AbstractInsnNode instruction : node.instructions) {
            if (instruction.getOpcode() >= 0 && remaining-- == 0) {
                return instruction;
            }
        }
        return null;
    }

    /** The encoded size of the instruction at {@code index}. */
    public int getInstructionSize(int index) {
        return (index + 1 < offsets.length ? offsets[index + 1] : length) - offsets[index];
    }
}
