package twinvm.dispatch.operations;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import twinvm.runtime.trap.OutOfLine;

/** Divides the code that an operation reaches into the fast path, which the switch loop inlines, and slow paths. */
final class FastPathRules {
    private static final String OUT_OF_LINE = Type.getInternalName(OutOfLine.class);

    /** The host JIT compiles the methods of these classes that operations use to single instructions. */
    private static final Set<String> INTRINSIC_OWNERS =
            Set.of("java/lang/Float", "java/lang/Double", "java/lang/Integer", "java/lang/Long", "java/lang/Math");

    private FastPathRules() {}

    static boolean isIntrinsic(MethodInsnNode call) {
        return INTRINSIC_OWNERS.contains(call.owner);
    }

    /** Whether a basic block throws, creates a host object, or calls the JDK or an {@link OutOfLine} class. */
    static boolean isSlowPath(List<AbstractInsnNode> block) {
        for (AbstractInsnNode instruction : block) {
            if (instruction.getOpcode() == Opcodes.ATHROW
                    || instruction.getOpcode() == Opcodes.NEW
                    || (instruction instanceof MethodInsnNode call && !isIntrinsic(call) && isOutOfLine(call.owner))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOutOfLine(String className) {
        return className.startsWith("java/") || OUT_OF_LINE.equals(FastPathInliner.getClassNode(className).superName);
    }

    /** Whether the instruction writes a field or an array element. */
    static boolean hasSideEffect(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode == Opcodes.PUTFIELD || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE);
    }

    /** Fails now where the host would fail only when the loop first executes {@code access}. */
    static void requirePublic(FieldInsnNode access) {
        for (FieldNode field : FastPathInliner.getClassNode(access.owner).fields) {
            if (field.name.equals(access.name) && (field.access & Opcodes.ACC_PUBLIC) == 0) {
                throw new IllegalStateException("field " + access.owner + "." + access.name
                        + " must be public, because the switch loop inlines a fast path that uses it");
            }
        }
    }
}
