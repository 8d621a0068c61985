package twinvm.translator.frontend;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.translator.Origin;
import twinvm.translator.SourceMethod;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.TargetInfo;

/** A method's instructions after {@link BytecodeLowering}, without labels and line numbers, and the origin of each. */
final class LoweredBytecode {
    final List<AbstractInsnNode> instructions;
    final List<Origin> origins;
    final List<TryCatchBlockNode> tryCatchBlocks;
    /** The descriptors of the parameters, starting with the receiver's. */
    final List<String> parameterTypes;

    int localSlots;

    private final InsnList nodes;

    /** For each of {@link #nodes}, the index of the first instruction at or after it. */
    private final int[] indexes;

    private boolean hasSubroutines;
    private boolean hasMultiArrays;

    static LoweredBytecode of(SourceMethod source, TargetInfo target) {
        LoweredBytecode original = new LoweredBytecode(source, source.node(), null);
        if (original.instructions.isEmpty()) {
            throw new IllegalArgumentException("the method has no code");
        }
        boolean expandsArrays = original.hasMultiArrays && !target.hasMultiNewArray();
        boolean expandsLocking = (source.node().access & ACC_SYNCHRONIZED) != 0 && !target.hasSynchronizedMethods();
        if (!original.hasSubroutines && !expandsArrays && !expandsLocking) {
            return original;
        }
        BytecodeLowering lowering = new BytecodeLowering(source, original.localSlots);
        return new LoweredBytecode(
                source, lowering.lower(original.hasSubroutines, expandsArrays, expandsLocking), original);
    }

    private LoweredBytecode(SourceMethod source, MethodNode code, @Nullable LoweredBytecode original) {
        instructions = new ArrayList<>(code.instructions.size());
        origins = new ArrayList<>(code.instructions.size());
        nodes = code.instructions;
        indexes = new int[nodes.size()];
        tryCatchBlocks = code.tryCatchBlocks == null ? List.of() : code.tryCatchBlocks;
        localSlots = Type.getArgumentsAndReturnSizes(source.node().desc) >> 2;
        parameterTypes = SsaTypes.getParameterTypes(source.node().desc);
        if ((source.node().access & ACC_STATIC) == 0) {
            parameterTypes.addFirst(SsaTypes.toDescriptor(source.owner()));
        }
        int line = -1;
        int position = 0;
        for (AbstractInsnNode node = code.instructions.getFirst(); node != null; node = node.getNext()) {
            indexes[position++] = instructions.size();
            if (node instanceof LineNumberNode number) {
                line = number.line;
            } else if (node.getOpcode() >= 0) {
                origins.add(
                        original == null
                                ? new Origin(source, instructions.size(), line, null)
                                : original.origins.get(Math.max(line, 0)));
                instructions.add(node);
                hasSubroutines |= node.getOpcode() == JSR;
                hasMultiArrays |= node.getOpcode() == MULTIANEWARRAY;
                localSlots = Math.max(localSlots, getLocalSlot(node) + 2);
            }
        }
    }

    int indexOf(LabelNode label) {
        int position = nodes.indexOf(label);
        if (position < 0 || position >= indexes.length || nodes.get(position) != label) {
            throw new IllegalArgumentException("a branch target or handler offset is not the start of an instruction");
        }
        return indexes[position];
    }

    /** The local variable that the instruction reads or writes, or -1. */
    static int getLocalSlot(AbstractInsnNode node) {
        if (node instanceof VarInsnNode access) {
            return access.var;
        }
        return node instanceof IincInsnNode increment ? increment.var : -1;
    }

    /**
     * Whether a collection can start at the instruction while its frame stays on the stack. Whatever can throw can
     * allocate an exception, and calls, linking and thread switches happen only at such instructions.
     */
    static boolean isSafepoint(AbstractInsnNode node) {
        return canThrow(node) && node.getOpcode() != ATHROW && node.getOpcode() != MONITOREXIT;
    }

    /** Whether {@code node} can throw to a handler of its method. */
    static boolean canThrow(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        return switch (opcode) {
            case IDIV, LDIV, IREM, LREM, MULTIANEWARRAY -> true;
            case LDC -> !(((LdcInsnNode) node).cst instanceof Number);
            case MONITOREXIT -> !(node instanceof BytecodeLowering.MethodUnlock);
            default ->
                (opcode >= IALOAD && opcode <= SALOAD)
                        || (opcode >= IASTORE && opcode <= SASTORE)
                        || (opcode >= GETSTATIC && opcode <= MONITORENTER);
        };
    }
}
