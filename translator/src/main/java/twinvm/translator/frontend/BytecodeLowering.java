package twinvm.translator.frontend;

import static org.objectweb.asm.Opcodes.*;

import java.util.IdentityHashMap;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import twinvm.translator.SourceMethod;

/**
 * Copies a method, inlining its subroutines and expanding the constructs that the target lacks: {@code multianewarray}
 * and synchronized methods. In the copy a "line number" is the index of the original instruction, because line numbers
 * survive ASM's {@link JSRInlinerAdapter}.
 */
final class BytecodeLowering {
    /** The unlock of a synchronized method, which no handler of the method may cover. */
    static final class MethodUnlock extends InsnNode {
        MethodUnlock() {
            super(MONITOREXIT);
        }
    }

    private final SourceMethod source;
    private final int lockSlot;
    private MethodNode copy = new MethodNode();

    BytecodeLowering(SourceMethod source, int firstFreeSlot) {
        this.source = source;
        this.lockSlot = firstFreeSlot;
    }

    MethodNode lower(boolean hasSubroutines, boolean expandsArrays, boolean expandsLocking) {
        copyInstructions(expandsArrays);
        if (hasSubroutines) {
            MethodNode inlined = new JSRInlinerAdapter(null, 0, "", "()V", null, null);
            copy.accept(inlined);
            copy = inlined;
        }
        if (expandsLocking) {
            expandSynchronized();
        }
        return copy;
    }

    private void copyInstructions(boolean expandsArrays) {
        MethodNode original = source.node();
        copy = new MethodNode(0, original.name, original.desc, null, null);
        Map<LabelNode, LabelNode> labels = new IdentityHashMap<>();
        for (AbstractInsnNode node = original.instructions.getFirst(); node != null; node = node.getNext()) {
            if (node instanceof LabelNode label) {
                labels.put(label, new LabelNode());
            }
        }
        int index = 0;
        for (AbstractInsnNode node = original.instructions.getFirst(); node != null; node = node.getNext()) {
            if (node instanceof LabelNode) {
                copy.instructions.add(node.clone(labels));
            } else if (node.getOpcode() >= 0) {
                LabelNode label = new LabelNode();
                copy.instructions.add(label);
                copy.instructions.add(new LineNumberNode(index++, label));
                if (expandsArrays && node instanceof MultiANewArrayInsnNode array) {
                    expandMultiNewArray(array);
                } else {
                    copy.instructions.add(node.clone(labels));
                }
            }
        }
        for (TryCatchBlockNode range : original.tryCatchBlocks) {
            copy.tryCatchBlocks.add(new TryCatchBlockNode(
                    labels.get(range.start), labels.get(range.end), labels.get(range.handler), range.type));
        }
    }

    /** Emits loops, not a call of {@code Array.newInstance}, so that allocations and stack traces match the JVM's. */
    private void expandMultiNewArray(MultiANewArrayInsnNode array) {
        InstructionAdapter code = new InstructionAdapter(copy);
        int counts = lockSlot + 1;
        for (int dimension = array.dims - 1; dimension >= 0; dimension--) {
            code.store(counts + dimension, Type.INT_TYPE);
        }
        // JVMS §6.5: a negative count fails even if an earlier zero means that it is never used.
        for (int dimension = 0; dimension < array.dims; dimension++) {
            Label valid = new Label();
            code.load(counts + dimension, Type.INT_TYPE);
            code.ifge(valid);
            code.load(counts + dimension, Type.INT_TYPE);
            code.newarray(Type.getType(array.desc.substring(1))); // a linkage error comes first
            code.aconst(null);
            code.athrow();
            code.mark(valid);
        }
        emitAllocation(code, array.desc, counts, array.dims, counts + array.dims);
    }

    private static void emitAllocation(InstructionAdapter code, String type, int count, int dimensions, int index) {
        code.load(count, Type.INT_TYPE);
        code.newarray(Type.getType(type.substring(1)));
        if (dimensions == 1) {
            return;
        }
        Label test = new Label();
        Label done = new Label();
        code.iconst(0);
        code.store(index, Type.INT_TYPE);
        code.mark(test);
        code.load(index, Type.INT_TYPE);
        code.load(count, Type.INT_TYPE);
        code.ificmpge(done);
        code.dup();
        code.load(index, Type.INT_TYPE);
        emitAllocation(code, type.substring(1), count + 1, dimensions - 1, index + 1);
        code.visitInsn(AASTORE);
        code.iinc(index, 1);
        code.goTo(test);
        code.mark(done);
    }

    private void expandSynchronized() {
        for (AbstractInsnNode node : copy.instructions.toArray()) {
            if (node.getOpcode() >= IRETURN && node.getOpcode() <= RETURN) {
                copy.instructions.insertBefore(node, createUnlock().instructions);
            }
        }
        MethodNode prologue = new MethodNode();
        if ((source.node().access & ACC_STATIC) != 0) {
            prologue.visitLdcInsn(Type.getObjectType(source.owner()));
        } else {
            prologue.visitVarInsn(ALOAD, 0);
        }
        prologue.visitInsn(DUP);
        prologue.visitVarInsn(ASTORE, lockSlot);
        prologue.visitInsn(MONITORENTER);
        LabelNode locked = new LabelNode();
        prologue.instructions.add(locked);
        copy.instructions.insert(prologue.instructions);

        LabelNode handler = new LabelNode();
        copy.instructions.add(handler);
        copy.instructions.add(createUnlock().instructions);
        copy.visitInsn(ATHROW);
        copy.tryCatchBlocks.add(new TryCatchBlockNode(locked, handler, handler, null));
    }

    private MethodNode createUnlock() {
        MethodNode code = new MethodNode();
        code.visitVarInsn(ALOAD, lockSlot);
        code.instructions.add(new MethodUnlock());
        return code;
    }
}
