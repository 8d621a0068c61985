package twinvm.stackvm.verify;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import twinvm.bootstraps.BlockAnalyzer;

/**
 * Verification by type checking (JVMS §4.10.1): one pass over a method, in which each branch and each exception must
 * lead to a stack map frame that the current types are assignable to.
 */
final class StackMapChecker {
    private final VerifierHierarchy hierarchy;
    private final MethodNode method;
    private final TypeRules rules;

    /** By the index of an instruction's node, its stack map frame. */
    private final @Nullable TypeFrame[] declaredFrames;

    /** {@code method} must have been read with its frames expanded. */
    StackMapChecker(VerifierHierarchy hierarchy, MethodNode method, TypeRules rules) {
        this.hierarchy = hierarchy;
        this.method = method;
        this.rules = rules;
        this.declaredFrames = new TypeFrame[method.instructions.size()];
    }

    void check(TypeFrame entry) throws AnalyzerException {
        AbstractInsnNode node = method.instructions.getFirst();
        try {
            for (; node != null; node = node.getNext()) {
                if (node instanceof FrameNode frame) {
                    declaredFrames[method.instructions.indexOf(findInstruction(frame))] = createFrame(frame);
                }
            }
            TypeFrame current = entry;
            for (node = method.instructions.getFirst(); node != null; node = node.getNext()) {
                if (node.getOpcode() >= 0) {
                    current = checkInstruction(node, current);
                }
            }
            if (current != null) {
                throw new AnalyzerException(null, "Control flow falls through code end");
            }
        } catch (IndexOutOfBoundsException overflow) {
            throw new AnalyzerException(node, overflow.getMessage());
        }
    }

    /** Takes the types that fall through to {@code instruction}, if any, and returns those that fall out of it. */
    private @Nullable TypeFrame checkInstruction(AbstractInsnNode instruction, @Nullable TypeFrame incoming)
            throws AnalyzerException {
        TypeFrame current = incoming;
        TypeFrame declared = declaredFrames[method.instructions.indexOf(instruction)];
        if (declared != null) {
            if (incoming != null) {
                checkEdge(instruction, incoming, instruction);
            }
            current = copy(declared);
        } else if (current == null) {
            throw new AnalyzerException(instruction, "Expecting a stack map frame");
        }
        checkHandlers(instruction, current);
        if (instruction instanceof TypeInsnNode creation && creation.getOpcode() == Opcodes.NEW) {
            invalidate(creation, current);
        }
        current.execute(instruction, rules);
        for (LabelNode target : BlockAnalyzer.getTargets(instruction)) {
            checkEdge(instruction, current, target);
        }
        return BlockAnalyzer.fallsThrough(instruction) ? current : null;
    }

    private void checkHandlers(AbstractInsnNode instruction, TypeFrame current) throws AnalyzerException {
        InsnList code = method.instructions;
        int index = code.indexOf(instruction);
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (code.indexOf(block.start) < index && index < code.indexOf(block.end)) {
                TypeFrame thrown = copy(current);
                thrown.clearStack();
                thrown.push(VerificationType.of(Objects.requireNonNullElse(block.type, "java/lang/Throwable")));
                checkEdge(instruction, thrown, block.handler);
            }
        }
    }

    /** An object from an earlier execution of {@code creation} must not become initialized with the new one. */
    private static void invalidate(TypeInsnNode creation, TypeFrame frame) throws AnalyzerException {
        VerificationType created = VerificationType.ofUninitialized(creation.desc, creation);
        for (int i = 0; i < frame.getStackSize(); i++) {
            if (created.equals(frame.getStack(i))) {
                throw new AnalyzerException(creation, "Uninitialized object on the operand stack");
            }
        }
        for (int i = 0; i < frame.getLocals(); i++) {
            if (created.equals(frame.getLocal(i))) {
                frame.setLocal(i, BasicValue.UNINITIALIZED_VALUE);
            }
        }
    }

    private void checkEdge(AbstractInsnNode source, TypeFrame actual, AbstractInsnNode target)
            throws AnalyzerException {
        TypeFrame expected = declaredFrames[method.instructions.indexOf(findInstruction(target))];
        if (expected == null) {
            throw new AnalyzerException(
                    source, "Expecting a stack map frame at the branch target or exception handler");
        }
        boolean matches = actual.getStackSize() == expected.getStackSize()
                && (expected.receiverIsUninitialized || !actual.receiverIsUninitialized);
        for (int i = 0; matches && i < actual.getLocals(); i++) {
            matches = isAssignable(actual.getLocal(i), expected.getLocal(i));
        }
        for (int i = 0; matches && i < actual.getStackSize(); i++) {
            matches = actual.getStack(i).getSize() == expected.getStack(i).getSize()
                    && isAssignable(actual.getStack(i), expected.getStack(i));
        }
        if (!matches) {
            throw new AnalyzerException(source, "Inconsistent stack map frames");
        }
    }

    private boolean isAssignable(BasicValue actual, BasicValue expected) {
        if (expected == BasicValue.UNINITIALIZED_VALUE || expected.equals(actual)) {
            return true;
        }
        return expected instanceof VerificationType type
                && type.creator == null
                && !type.classes.isEmpty()
                && rules.isSubTypeOf(actual, type);
    }

    private TypeFrame createFrame(FrameNode node) throws AnalyzerException {
        TypeFrame frame = createEmptyFrame();
        frame.receiverIsUninitialized = node.local.contains(Opcodes.UNINITIALIZED_THIS);
        int local = 0;
        for (Object type : node.local) {
            BasicValue value = toValue(type);
            frame.setLocal(local, value);
            local += value.getSize();
        }
        if (local > method.maxLocals) {
            throw new AnalyzerException(node, "Stack map frame has " + local + " locals, more than max_locals");
        }
        for (Object type : node.stack) {
            frame.push(toValue(type));
        }
        return frame;
    }

    private TypeFrame createEmptyFrame() {
        TypeFrame frame = new TypeFrame(method);
        frame.setReturn(rules.newValue(Type.getReturnType(method.desc)));
        for (int local = 0; local < method.maxLocals; local++) {
            frame.setLocal(local, BasicValue.UNINITIALIZED_VALUE);
        }
        return frame;
    }

    private TypeFrame copy(TypeFrame frame) {
        return (TypeFrame) new TypeFrame(method).init(frame);
    }

    /** {@code type} is a verification type as ASM represents it. */
    private BasicValue toValue(Object type) throws AnalyzerException {
        if (type instanceof String name) {
            return VerificationType.of(name);
        }
        if (type instanceof LabelNode label) {
            if (findInstruction(label) instanceof TypeInsnNode creation && creation.getOpcode() == Opcodes.NEW) {
                return VerificationType.ofUninitialized(creation.desc, creation);
            }
            throw new AnalyzerException(
                    null, "Uninitialized type in a stack map frame does not refer to a new instruction");
        }
        return switch ((Integer) type) { // the tags of JVMS §4.7.4
            case 1 -> BasicValue.INT_VALUE;
            case 2 -> BasicValue.FLOAT_VALUE;
            case 3 -> BasicValue.DOUBLE_VALUE;
            case 4 -> BasicValue.LONG_VALUE;
            case 5 -> VerificationType.NULL;
            case 6 -> VerificationType.ofUninitialized(hierarchy.getCurrentName(), method);
            default -> BasicValue.UNINITIALIZED_VALUE;
        };
    }

    /** The first real instruction at or after {@code node}. */
    private static AbstractInsnNode findInstruction(AbstractInsnNode node) throws AnalyzerException {
        for (AbstractInsnNode next = node; next != null; next = next.getNext()) {
            if (next.getOpcode() >= 0) {
                return next;
            }
        }
        throw new AnalyzerException(null, "Offset is not that of an instruction");
    }
}
