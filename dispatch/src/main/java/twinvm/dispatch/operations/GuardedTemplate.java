package twinvm.dispatch.operations;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.Expanded;
import twinvm.runtime.trap.Leaf;

/**
 * An operation as the template JIT copies it: straight-line code with <em>guards</em>. The {@link Expanded} methods are
 * inlined, and each of their {@code throw} statements has become a jump out of the compiled code. The interpreter then
 * executes the instruction, and throws.
 */
public final class GuardedTemplate {
    /** Generates the parts that depend on the instruction, and on what is known before it. */
    public interface Site extends OperationTemplate.ParameterLoader {
        /** The target of a guard that fails. */
        Label getExit();

        /** Generates a guard that fails if the int parameter at index {@code parameter} is 0. */
        void emitNonZeroGuard(int parameter);

        /** Generates the equivalent of {@link GuestThread#countEvent}. */
        void emitEvent();
    }

    private enum Kind {
        INSTRUCTION,
        PARAMETER,
        TEMPORARY,
        GUARD,
        NON_ZERO_GUARD,
        EVENT
    }

    /** {@code operand} is the index of a parameter or a temporary, or the opcode of a guard. */
    private record Step(Kind kind, AbstractInsnNode node, int operand) {}

    private static final String LEAF = Type.getDescriptor(Leaf.class);
    private static final String THREAD = Type.getInternalName(GuestThread.class);

    private final List<Step> steps = new ArrayList<>();
    private boolean mayTrap;
    private boolean hasSideEffect;

    GuardedTemplate(OperationTemplate template) {
        MethodNode inlined = new MethodNode();
        int firstTemporary = FastPathInliner.FIRST_TEMPORARY;
        template.emitInlined(inlined, parameter -> inlined.visitVarInsn(Opcodes.ILOAD, parameter), firstTemporary);
        for (AbstractInsnNode node = inlined.instructions.getFirst(); node != null; node = node.getNext()) {
            if (node instanceof JumpInsnNode jump) {
                node = addGuard(jump);
            } else if (node instanceof VarInsnNode access && access.var < firstTemporary) {
                steps.add(new Step(Kind.PARAMETER, node, access.var));
            } else if (node instanceof VarInsnNode access) {
                steps.add(new Step(Kind.TEMPORARY, node, access.var - firstTemporary));
            } else if (node instanceof MethodInsnNode call) {
                addCall(call);
            } else if (node.getOpcode() >= 0) {
                hasSideEffect |= node.getOpcode() == Opcodes.IASTORE;
                steps.add(new Step(Kind.INSTRUCTION, node, 0));
            }
        }
    }

    /** A jump goes either to a {@code throw} statement or around one. Returns the last node that the guard replaces. */
    private AbstractInsnNode addGuard(JumpInsnNode jump) {
        AbstractInsnNode skipped = findThrow(jump.getNext());
        if (skipped == null && findThrow(jump.label) == null) {
            throw new IllegalStateException("an expanded method has a branch that is not a guard");
        }
        int opcode = skipped == null ? jump.getOpcode() : OperationTemplate.negateJump(jump.getOpcode());
        if (opcode == Opcodes.IFEQ && steps.getLast().kind == Kind.PARAMETER) {
            steps.add(new Step(Kind.NON_ZERO_GUARD, jump, steps.removeLast().operand));
        } else {
            steps.add(new Step(Kind.GUARD, jump, opcode));
        }
        return skipped == null ? jump : skipped;
    }

    /** The {@code athrow} that follows {@code first} with no jump between them, or null. */
    private static @Nullable AbstractInsnNode findThrow(AbstractInsnNode first) {
        AbstractInsnNode node = first;
        while (node != null && node.getOpcode() != Opcodes.ATHROW && !(node instanceof JumpInsnNode)) {
            node = node.getNext();
        }
        return node instanceof JumpInsnNode ? null : node;
    }

    private void addCall(MethodInsnNode call) {
        if (call.owner.equals(THREAD) && call.name.equals("countEvent")) {
            steps.set(steps.size() - 1, new Step(Kind.EVENT, call, 0));
        } else {
            mayTrap |= !isLeaf(call);
            hasSideEffect |= Type.getReturnType(call.desc).getSize() == 0;
            steps.add(new Step(Kind.INSTRUCTION, call, 0));
        }
    }

    private static boolean isLeaf(MethodInsnNode call) {
        if (call.owner.startsWith("twinvm/runtime/")) {
            for (MethodNode method : FastPathInliner.getClassNode(call.owner).methods) {
                if (method.name.equals(call.name) && method.desc.equals(call.desc)) {
                    return TemplateReader.findAnnotation(method, LEAF) != null;
                }
            }
        }
        return false;
    }

    /** Whether it calls a method that is not a {@link Leaf}, and so needs an exception handler. */
    public boolean mayTrap() {
        return mayTrap;
    }

    /** Whether it writes to the heap, unless it {@link #mayTrap}. */
    public boolean hasSideEffect() {
        return hasSideEffect;
    }

    /** Generates the code, which leaves the result on the host's operand stack. */
    public void emit(MethodVisitor code, Site site, int firstFreeLocal) {
        for (Step step : steps) {
            switch (step.kind) {
                case INSTRUCTION -> step.node.accept(code);
                case PARAMETER -> site.loadParameter(step.operand);
                case TEMPORARY -> code.visitVarInsn(step.node.getOpcode(), firstFreeLocal + step.operand);
                case GUARD -> code.visitJumpInsn(step.operand, site.getExit());
                case NON_ZERO_GUARD -> site.emitNonZeroGuard(step.operand);
                case EVENT -> site.emitEvent();
            }
        }
    }
}
