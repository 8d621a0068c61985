package twinvm.dispatch.operations;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The bytecode of one operation, which is copied into generated code. */
public final class OperationTemplate {
    /** Generates the code that loads a parameter onto the host's operand stack. */
    @FunctionalInterface
    public interface ParameterLoader {
        void loadParameter(int parameter);
    }

    /** javac ends {@code return a < b} with: jump if false, push 1, goto, push 0, return. */
    private static final int CONDITION_TAIL = 5;

    private final String name;
    private final InstructionCategory category;
    private final Type[] types;
    private final ParameterRole[] roles;
    private final Type resultType;
    private final int[] parameterByLocal;
    private final List<AbstractInsnNode> expression = new ArrayList<>();
    private final int jumpOpcode;
    private final boolean rare;
    private int callCount;
    private volatile @Nullable GuardedTemplate guarded;
    private volatile @Nullable List<AbstractInsnNode> inlinedExpression;
    private volatile @Nullable List<AbstractInsnNode> fastPath;

    OperationTemplate(MethodNode method, InstructionCategory category, boolean rare) {
        this.name = method.name;
        this.category = category;
        this.rare = rare;
        this.types = Type.getArgumentTypes(method.desc);
        this.resultType = Type.getReturnType(method.desc);
        this.roles = new ParameterRole[types.length];
        this.parameterByLocal = new int[method.maxLocals];
        for (int i = 0, local = 0; i < types.length; local += types[i++].getSize()) {
            roles[i] = ParameterRole.of(types[i]);
            parameterByLocal[local] = i;
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() >= 0) {
                expression.add(instruction);
            }
        }
        int end = expression.size() - (isCondition() ? CONDITION_TAIL : 1);
        this.jumpOpcode = isCondition() ? negateJump(expression.get(end).getOpcode()) : Opcodes.GOTO;
        expression.subList(end, expression.size()).clear();
        for (AbstractInsnNode instruction : expression) {
            if (instruction instanceof JumpInsnNode) {
                throw new IllegalStateException(
                        "operation " + name + " contains a branch; move that to twinvm.runtime.ops");
            }
            callCount += instruction instanceof MethodInsnNode ? 1 : 0;
        }
    }

    /** The conditional jumps come in pairs of opposites, starting at the odd opcode {@code ifeq}. */
    public static int negateJump(int jump) {
        return ((jump + 1) ^ 1) - 1;
    }

    public String getName() {
        return name;
    }

    public InstructionCategory getCategory() {
        return category;
    }

    /** See {@link Rare}. */
    public boolean isRare() {
        return rare;
    }

    public int getParameterCount() {
        return types.length;
    }

    public Type getParameterType(int parameter) {
        return types[parameter];
    }

    public ParameterRole getRole(int parameter) {
        return roles[parameter];
    }

    /** The number of parameters that have {@code role}. */
    public int countParameters(ParameterRole role) {
        int count = 0;
        for (ParameterRole each : roles) {
            count += each == role ? 1 : 0;
        }
        return count;
    }

    public Type getResultType() {
        return resultType;
    }

    public boolean isCondition() {
        return resultType.getSort() == Type.BOOLEAN;
    }

    /** The host instruction that jumps if the condition holds, once {@link #emit} has pushed its operands. */
    public int getJumpOpcode() {
        return jumpOpcode;
    }

    /** The number of calls in the expression. Each may trap, and each uses some of the host JIT's inlining budget. */
    public int getCallCount() {
        return callCount;
    }

    /** Whether it may trap and then be restarted, as an allocation is after a collection. */
    public boolean mayRestart() {
        return countParameters(ParameterRole.THREAD) + countParameters(ParameterRole.HEAP) > 0;
    }

    /** The operation as the template JIT copies it. */
    public GuardedTemplate getGuarded() {
        GuardedTemplate template = guarded;
        if (template == null) {
            template = new GuardedTemplate(this);
            guarded = template;
        }
        return template;
    }

    /** Generates the expression, which leaves the result on the host's operand stack. */
    public void emit(MethodVisitor code, ParameterLoader parameters) {
        for (AbstractInsnNode instruction : expression) {
            if (instruction instanceof VarInsnNode load) {
                parameters.loadParameter(parameterByLocal[load.var]);
            } else {
                instruction.accept(code);
            }
        }
    }

    /** As {@link #emit}, with the runtime's fast paths inlined. They use the host locals from {@code firstFreeLocal} on. */
    public void emitInlined(MethodVisitor code, ParameterLoader parameters, int firstFreeLocal) {
        List<AbstractInsnNode> instructions = inlinedExpression;
        if (instructions == null) {
            instructions = FastPathInliner.inlineCalls(expression);
            inlinedExpression = instructions;
        }
        emitCopy(instructions, code, parameters, firstFreeLocal);
    }

    /** As {@link #emitInlined}, with every call inlined and side exits for the slow paths. */
    public void emitFastPath(MethodVisitor code, ParameterLoader parameters, int firstFreeLocal) {
        emitCopy(getFastPath(), code, parameters, firstFreeLocal);
    }

    /** Whether the fast path may leave the instruction unexecuted. */
    public boolean hasSideExit() {
        return getFastPath().stream().anyMatch(instruction -> instruction.getOpcode() == Opcodes.ATHROW);
    }

    /** The number of loads of the parameter at index {@code parameter} in the fast path. */
    public long countFastPathLoads(int parameter) {
        return getFastPath().stream()
                .filter(instruction -> instruction instanceof VarInsnNode load
                        && load.var < FastPathInliner.FIRST_TEMPORARY
                        && parameterByLocal[load.var] == parameter)
                .count();
    }

    private List<AbstractInsnNode> getFastPath() {
        List<AbstractInsnNode> instructions = fastPath;
        if (instructions == null) {
            instructions = FastPathRules.isSlowPath(expression)
                    ? FastPathInliner.createSideExit()
                    : FastPathInliner.inlineAllCalls(expression, FastPathInliner.FIRST_TEMPORARY);
            fastPath = instructions;
        }
        return instructions;
    }

    private void emitCopy(
            List<AbstractInsnNode> instructions, MethodVisitor code, ParameterLoader parameters, int firstFreeLocal) {
        Map<LabelNode, LabelNode> labels = callCount == 0 ? Map.of() : FastPathInliner.cloneLabels(instructions);
        for (AbstractInsnNode instruction : instructions) {
            if (instruction instanceof VarInsnNode access && access.var >= FastPathInliner.FIRST_TEMPORARY) {
                code.visitVarInsn(access.getOpcode(), firstFreeLocal + access.var - FastPathInliner.FIRST_TEMPORARY);
            } else if (instruction instanceof IincInsnNode increment) {
                code.visitIincInsn(firstFreeLocal + increment.var - FastPathInliner.FIRST_TEMPORARY, increment.incr);
            } else if (instruction instanceof VarInsnNode load) {
                parameters.loadParameter(parameterByLocal[load.var]);
            } else {
                instruction.clone(labels).accept(code);
            }
        }
    }
}
