package twinvm.dispatch.operations;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.runtime.trap.Expanded;

/**
 * Inlines calls, in one of two modes. For the template JIT it inlines the {@link Expanded} methods. For the switch loop
 * it inlines every call, and replaces each {@linkplain FastPathRules slow path} by a side exit. In the result, the
 * locals below the first temporary are still those of the input.
 */
public final class FastPathInliner {
    static final int FIRST_TEMPORARY = 100;

    private static final String EXPANDED = Type.getDescriptor(Expanded.class);

    /** Memoizes the reading of class files, by internal name. The nodes are only read. */
    private static final Map<String, ClassNode> RUNTIME_CLASSES = new ConcurrentHashMap<>();

    private final List<AbstractInsnNode> result = new ArrayList<>();
    private final boolean inlinesAll;
    private int nextTemporary;
    private boolean hasSideEffect;

    private FastPathInliner(boolean inlinesAll, int firstTemporary) {
        this.inlinesAll = inlinesAll;
        this.nextTemporary = firstTemporary;
    }

    static List<AbstractInsnNode> inlineCalls(List<AbstractInsnNode> expression) {
        FastPathInliner inliner = new FastPathInliner(false, FIRST_TEMPORARY);
        for (AbstractInsnNode instruction : expression) {
            inliner.addInstruction(instruction);
        }
        return inliner.result;
    }

    /**
     * Inlines every call in {@code code}, using the locals from {@code firstTemporary} on. A side exit is represented
     * by {@code aconst_null; athrow}.
     */
    public static List<AbstractInsnNode> inlineAllCalls(Iterable<AbstractInsnNode> code, int firstTemporary) {
        FastPathInliner inliner = new FastPathInliner(true, firstTemporary);
        for (AbstractInsnNode instruction : code) {
            inliner.hasSideEffect = false;
            inliner.addInstruction(instruction);
        }
        return inliner.result;
    }

    static List<AbstractInsnNode> createSideExit() {
        return List.of(new InsnNode(Opcodes.ACONST_NULL), new InsnNode(Opcodes.ATHROW));
    }

    static ClassNode getClassNode(String internalName) {
        return RUNTIME_CLASSES.computeIfAbsent(internalName, TemplateReader::readClass);
    }

    private void addInstruction(AbstractInsnNode instruction) {
        MethodNode callee = instruction instanceof MethodInsnNode call ? findInlinedBody(call) : null;
        if (callee != null) {
            int firstTemporary = nextTemporary;
            copyBody(callee, bindArguments(callee));
            nextTemporary = firstTemporary;
        } else if (instruction instanceof MethodInsnNode call
                && call.owner.equals("java/lang/Long")
                && call.name.equals("compare")) {
            result.add(new InsnNode(Opcodes.LCMP));
        } else {
            if (inlinesAll && instruction instanceof FieldInsnNode access) {
                FastPathRules.requirePublic(access);
            }
            hasSideEffect |= FastPathRules.hasSideEffect(instruction);
            result.add(instruction);
        }
    }

    private @Nullable MethodNode findInlinedBody(MethodInsnNode call) {
        if (inlinesAll ? FastPathRules.isIntrinsic(call) : !call.owner.startsWith("twinvm/runtime/")) {
            return null;
        }
        for (MethodNode method : getClassNode(call.owner).methods) {
            if (method.name.equals(call.name) && method.desc.equals(call.desc)) {
                boolean isInlined = inlinesAll || TemplateReader.findAnnotation(method, EXPANDED) != null;
                return isInlined && method.instructions.size() > 0 ? method : null;
            }
        }
        return null;
    }

    /** By the local of each parameter of {@code callee}, the load that replaces it. A plain load is repeated. */
    private Map<Integer, AbstractInsnNode> bindArguments(MethodNode callee) {
        List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(callee.desc)));
        int local = Type.getArgumentsAndReturnSizes(callee.desc) >> 2;
        if ((callee.access & Opcodes.ACC_STATIC) == 0) {
            types.add(0, Type.getType(Object.class));
        } else {
            local--;
        }
        Map<Integer, AbstractInsnNode> loads = new HashMap<>();
        for (int i = types.size() - 1; i >= 0; i--) {
            Type type = types.get(i);
            local -= type.getSize();
            if (isRepeatable(result.getLast())) {
                loads.put(local, result.removeLast());
            } else {
                result.add(new VarInsnNode(type.getOpcode(Opcodes.ISTORE), nextTemporary));
                loads.put(local, new VarInsnNode(type.getOpcode(Opcodes.ILOAD), nextTemporary));
                nextTemporary += type.getSize();
            }
        }
        return loads;
    }

    /** Whether it loads a constant, or a local other than the released temporaries of an earlier call. */
    private boolean isRepeatable(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.ICONST_M1
                && instruction.getOpcode() <= Opcodes.ALOAD
                && !(instruction instanceof VarInsnNode load && load.var >= nextTemporary);
    }

    private void copyBody(MethodNode callee, Map<Integer, AbstractInsnNode> parameters) {
        int firstLocal = nextTemporary;
        nextTemporary += callee.maxLocals;
        Map<LabelNode, LabelNode> labels = cloneLabels(callee.instructions);
        LabelNode end = null;
        for (AbstractInsnNode instruction : inlinesAll ? replaceSlowPaths(callee) : callee.instructions) {
            int opcode = instruction.getOpcode();
            if (instruction instanceof VarInsnNode access) {
                AbstractInsnNode argument = parameters.get(access.var);
                if (argument != null && opcode >= Opcodes.ISTORE) {
                    throw new IllegalStateException("cannot inline " + callee.name + ": it assigns a parameter");
                }
                result.add(
                        argument == null ? new VarInsnNode(opcode, firstLocal + access.var) : argument.clone(labels));
            } else if (instruction instanceof IincInsnNode increment) {
                result.add(new IincInsnNode(firstLocal + increment.var, increment.incr));
            } else if (opcode == Opcodes.ATHROW && inlinesAll && hasSideEffect) {
                throw new IllegalStateException("cannot inline " + callee.name + ": a slow path follows a side effect");
            } else if (opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN) {
                addInstruction(instruction.clone(labels));
            } else if (instruction.getNext() != null) {
                end = end == null ? new LabelNode() : end;
                result.add(new JumpInsnNode(Opcodes.GOTO, end));
            }
        }
        if (end != null) {
            result.add(end);
        }
    }

    /** The instructions of {@code method}, with a side exit for each basic block that is a slow path. */
    private static Iterable<AbstractInsnNode> replaceSlowPaths(MethodNode method) {
        List<AbstractInsnNode> instructions = new ArrayList<>();
        List<AbstractInsnNode> block = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            (instruction instanceof LabelNode ? instructions : block).add(instruction);
            AbstractInsnNode next = instruction.getNext();
            if (instruction instanceof JumpInsnNode || next == null || next instanceof LabelNode) {
                instructions.addAll(FastPathRules.isSlowPath(block) ? createSideExit() : block);
                block.clear();
            }
        }
        return instructions;
    }

    static Map<LabelNode, LabelNode> cloneLabels(Iterable<AbstractInsnNode> instructions) {
        Map<LabelNode, LabelNode> labels = new IdentityHashMap<>();
        for (AbstractInsnNode instruction : instructions) {
            if (instruction instanceof LabelNode label) {
                labels.put(label, new LabelNode());
            }
        }
        return labels;
    }
}
