package twinvm.stackvm.decode;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.stackvm.opcodes.OpcodeForms;

/**
 * A method's instructions by index, each with its opcode, offset, size and line.
 *
 * <p>A subroutine ({@code jsr} and {@code ret}) is copied to each of its callers, because a local that it does not
 * access may hold a reference for one caller and a number for another. The copies keep the offsets of the original.
 */
public final class IndexedBytecode {
    private final MethodBytecode bytecode;
    private final MethodNode node;
    private final List<AbstractInsnNode> instructions = new ArrayList<>();

    /** For each node of the method, the index of the first instruction at or after it. */
    private final int[] indexes;

    /** For each instruction, its index in the class file, which differs only if there were subroutines. */
    private final int[] originalIndexes;

    private final AbstractInsnNode[] originalNodes;
    private final int[] originalLines;

    public IndexedBytecode(MethodBytecode bytecode) {
        this.bytecode = bytecode;
        this.originalLines = new int[bytecode.offsets().length];
        this.originalNodes = new AbstractInsnNode[originalLines.length];
        boolean hasSubroutines = false;
        int line = -1;
        int count = 0;
        for (AbstractInsnNode each : bytecode.node().instructions) {
            hasSubroutines |= each.getOpcode() == Opcodes.JSR;
            if (each instanceof LineNumberNode number) {
                line = number.line;
            } else if (each.getOpcode() >= 0) {
                originalNodes[count] = each;
                originalLines[count++] = line;
            }
        }
        this.node = hasSubroutines ? inlineSubroutines(bytecode.node()) : bytecode.node();
        this.indexes = new int[node.instructions.size()];
        this.originalIndexes = new int[indexes.length];
        int position = 0;
        for (AbstractInsnNode each : node.instructions) {
            indexes[position++] = instructions.size();
            if (each instanceof LineNumberNode number) {
                line = number.line;
            } else if (each.getOpcode() >= 0) {
                originalIndexes[instructions.size()] = hasSubroutines ? line : instructions.size();
                instructions.add(each);
            }
        }
    }

    /** Gives each instruction its index as a line number first, since the copies keep those. */
    private static MethodNode inlineSubroutines(MethodNode method) {
        int index = 0;
        for (AbstractInsnNode each : method.instructions.toArray()) {
            if (each.getOpcode() >= 0) {
                LabelNode start = new LabelNode();
                method.instructions.insertBefore(each, start);
                method.instructions.insertBefore(each, new LineNumberNode(index++, start));
            }
        }
        MethodNode copied = new MethodNode(method.access, method.name, method.desc, null, null);
        method.accept(new JSRInlinerAdapter(copied, method.access, method.name, method.desc, null, null));
        return copied;
    }

    public MethodNode getNode() {
        return node;
    }

    public int getInstructionCount() {
        return instructions.size();
    }

    AbstractInsnNode getInstruction(int index) {
        return instructions.get(index);
    }

    /** The index of an instruction, or of the one that follows a label. */
    public int indexOf(AbstractInsnNode position) {
        return indexes[node.instructions.indexOf(position)];
    }

    /** The index in the class file of the instruction that the one at {@code index} is, or was copied from. */
    int getOriginalIndex(int index) {
        return originalIndexes[index];
    }

    /** The opcode in the class file. */
    OpcodeDefinition getOpcode(int index) {
        int original = originalIndexes[index];
        return OpcodeForms.identify(originalNodes[original], bytecode.getInstructionSize(original));
    }

    public int getOffset(int index) {
        return bytecode.offsets()[originalIndexes[index]];
    }

    /** The encoded size. A copied {@code jsr} is two instructions, of which the second has none. */
    int getEncodedSize(int index) {
        boolean continuation = index > 0 && originalIndexes[index - 1] == originalIndexes[index];
        return continuation ? 0 : bytecode.getInstructionSize(originalIndexes[index]);
    }

    int getLine(int index) {
        return originalLines[originalIndexes[index]];
    }

    int getMaxLocals() {
        return node.maxLocals;
    }

    int getCodeSize() {
        return bytecode.length();
    }
}
