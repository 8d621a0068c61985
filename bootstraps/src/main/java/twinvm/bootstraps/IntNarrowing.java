package twinvm.bootstraps;

import static org.objectweb.asm.Opcodes.*;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Makes explicit the narrowing that {@code putfield}, {@code putstatic}, {@code bastore} and {@code ireturn} perform
 * (JVMS §6.5), wherever an int is not known to fit its boolean, byte, char or short. A compiler narrows every such value
 * itself, so its code is left unchanged and the instructions need no check of their own.
 *
 * <p>That relies on each narrow parameter being in range, so arguments are narrowed too. HotSpot passes them unchanged,
 * which {@code passesWholeInts} reproduces for the calls within one class.
 */
public final class IntNarrowing {
    private static final Type[] NO_TYPES = {};

    private final String owner;
    private final MethodNode method;
    private final boolean passesWholeInts;

    /** By instruction, the code to insert before it. */
    private final Map<AbstractInsnNode, InsnList> insertions = new LinkedHashMap<>();

    private int maxLocals;
    private boolean narrowsOwnCall;

    /**
     * Analyses a method of the class {@code owner}. If {@code passesWholeInts}, its parameters may hold any int, and so
     * may its arguments to the methods of {@code owner}.
     */
    public IntNarrowing(String owner, MethodNode method, boolean passesWholeInts) {
        this.owner = owner;
        this.method = method;
        this.passesWholeInts = passesWholeInts;
        this.maxLocals = method.maxLocals;
        BitSet withNarrowOperands = findNarrowOperands();
        if (!withNarrowOperands.isEmpty()) {
            analyze(withNarrowOperands);
        }
    }

    public boolean isNeeded() {
        return !insertions.isEmpty();
    }

    /** Whether an argument to a method of the method's own class may be out of range. */
    public boolean narrowsOwnCall() {
        return narrowsOwnCall;
    }

    /** Inserts the narrowing instructions into the method. */
    public void apply() {
        insertions.forEach(method.instructions::insertBefore);
        method.maxLocals = maxLocals;
        method.maxStack += isNeeded() ? 1 : 0;
    }

    /** The indexes of the instructions that require a boolean, byte, char or short. */
    private BitSet findNarrowOperands() {
        BitSet indexes = new BitSet();
        int index = 0;
        for (AbstractInsnNode node = method.instructions.getFirst(); node != null; node = node.getNext(), index++) {
            for (Type type : getOperandTypes(node)) {
                if (RangeInterpreter.isNarrow(type)) {
                    indexes.set(index);
                }
            }
        }
        return indexes;
    }

    /** The types that {@code instruction} requires of the top of the operand stack, topmost last. */
    private Type[] getOperandTypes(AbstractInsnNode instruction) {
        return switch (instruction.getOpcode()) {
            case PUTFIELD, PUTSTATIC -> new Type[] {Type.getType(((FieldInsnNode) instruction).desc)};
            case IRETURN -> new Type[] {Type.getReturnType(method.desc)};
            case BASTORE -> new Type[] {Type.BOOLEAN_TYPE};
            case INVOKEDYNAMIC -> Type.getArgumentTypes(((InvokeDynamicInsnNode) instruction).desc);
            default ->
                instruction instanceof MethodInsnNode call && !(passesWholeInts && call.owner.equals(owner))
                        ? Type.getArgumentTypes(call.desc)
                        : NO_TYPES;
        };
    }

    private void analyze(BitSet withNarrowOperands) {
        try {
            new BlockAnalyzer(method, new RangeInterpreter(!passesWholeInts)) {
                @Override
                protected void visitInstruction(AbstractInsnNode instruction, Frame<BasicValue> frame) {
                    if (withNarrowOperands.get(method.instructions.indexOf(instruction))) {
                        planInsertion(instruction, getOperandTypes(instruction), frame);
                    }
                }
            }.analyze(owner);
        } catch (AnalyzerException _) {
            insertions.clear(); // the verifier or the translator reports the malformed code
        }
    }

    private void planInsertion(AbstractInsnNode instruction, Type[] types, Frame<BasicValue> frame) {
        insertions.remove(instruction);
        // A store in any other array keeps only the element's bits anyway.
        if (instruction.getOpcode() == BASTORE
                && !RangeInterpreter.isBooleanArray(frame.getStack(frame.getStackSize() - 3))) {
            return;
        }
        int base = frame.getStackSize() - types.length;
        int first = 0;
        while (first < types.length && RangeInterpreter.fits(frame.getStack(base + first), types[first])) {
            first++;
        }
        if (first < types.length) {
            insertions.put(instruction, narrowOperands(types, first));
            narrowsOwnCall |= instruction instanceof MethodInsnNode call && call.owner.equals(owner);
        }
    }

    /** Narrows the operands from index {@code first} on. Those above it are moved to new locals and back. */
    private InsnList narrowOperands(Type[] types, int first) {
        InsnList code = new InsnList();
        int local = method.maxLocals;
        for (int i = types.length - 1; i > first; i--) {
            code.add(new VarInsnNode(types[i].getOpcode(ISTORE), local));
            local += types[i].getSize();
        }
        maxLocals = Math.max(maxLocals, local);
        addConversion(code, types[first]);
        for (int i = first + 1; i < types.length; i++) {
            local -= types[i].getSize();
            code.add(new VarInsnNode(types[i].getOpcode(ILOAD), local));
            addConversion(code, types[i]);
        }
        return code;
    }

    private static void addConversion(InsnList code, Type type) {
        switch (type.getSort()) {
            case Type.BOOLEAN -> {
                code.add(new InsnNode(ICONST_1));
                code.add(new InsnNode(IAND));
            }
            case Type.BYTE -> code.add(new InsnNode(I2B));
            case Type.CHAR -> code.add(new InsnNode(I2C));
            case Type.SHORT -> code.add(new InsnNode(I2S));
            default -> {}
        }
    }
}
