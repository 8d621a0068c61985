package twinvm.stackvm.verify;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;
import twinvm.bootstraps.BlockAnalyzer;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.MethodBytecode;

/** Describes the failed action and the null expression (JEP 358), with the same text as HotSpot. */
final class HelpfulNullPointerMessage {
    /** The number of steps of a chain such as {@code a.b[i].c} that are shown. */
    private static final int MAX_DEPTH = 5;

    /** In the order of the opcodes that load and store them. */
    private static final List<String> ELEMENT_TYPES =
            List.of("int", "long", "float", "double", "object", "byte/boolean", "char", "short");

    private final GuestMethod method;
    private final MethodNode node;
    private final Frame<SourceValue>[] frames;

    private HelpfulNullPointerMessage(GuestMethod method, MethodNode node) throws AnalyzerException {
        this.method = method;
        this.node = node;
        this.frames = new Analyzer<>(new ProducerInterpreter())
                .analyze(method.getOwner().getName(), node);
    }

    static @Nullable String formatMessage(GuestMethod method, int offset) {
        MethodBytecode code = method.parseOriginalBytecode();
        AbstractInsnNode failed = code.findInstructionAt(offset);
        try {
            return failed == null ? null : new HelpfulNullPointerMessage(method, code.node()).describeFailure(failed);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(method + " has run, but does not verify", e);
        }
    }

    private @Nullable String describeFailure(AbstractInsnNode failed) {
        int opcode = failed.getOpcode();
        if (opcode >= IALOAD && opcode <= SALOAD) {
            return "Cannot load from " + ELEMENT_TYPES.get(opcode - IALOAD) + " array" + describeCause(failed, 1);
        } else if (opcode >= IASTORE && opcode <= SASTORE) {
            return "Cannot store to " + ELEMENT_TYPES.get(opcode - IASTORE) + " array" + describeCause(failed, 2);
        } else if (failed instanceof MethodInsnNode call && opcode != INVOKESTATIC) {
            return "Cannot invoke \"" + describeCall(call) + "\""
                    + describeCause(failed, Type.getArgumentCount(call.desc));
        }
        return switch (opcode) {
            case GETFIELD -> "Cannot read field \"" + ((FieldInsnNode) failed).name + "\"" + describeCause(failed, 0);
            case PUTFIELD -> "Cannot assign field \"" + ((FieldInsnNode) failed).name + "\"" + describeCause(failed, 1);
            case ARRAYLENGTH -> "Cannot read the array length" + describeCause(failed, 0);
            case ATHROW -> "Cannot throw exception" + describeCause(failed, 0);
            case MONITORENTER -> "Cannot enter synchronized block" + describeCause(failed, 0);
            case MONITOREXIT -> "Cannot exit synchronized block" + describeCause(failed, 0);
            default -> null;
        };
    }

    private String describeCause(AbstractInsnNode failed, int depth) {
        String expression = describeOperand(failed, depth, MAX_DEPTH);
        String prefix = findProducer(failed, depth) instanceof MethodInsnNode ? "the return value of " : "";
        return expression == null ? "" : " because " + prefix + "\"" + expression + "\" is null";
    }

    /** The one instruction that pushed the operand {@code depth} values below the top, or null. */
    private @Nullable AbstractInsnNode findProducer(AbstractInsnNode user, int depth) {
        Frame<SourceValue> frame = frames[node.instructions.indexOf(user)];
        Set<AbstractInsnNode> producers = frame.getStack(frame.getStackSize() - 1 - depth).insns;
        return producers.size() == 1 ? producers.iterator().next() : null;
    }

    private @Nullable String describeOperand(AbstractInsnNode user, int depth, int remainingDepth) {
        AbstractInsnNode producer = remainingDepth > 0 ? findProducer(user, depth) : null;
        if (producer == null) {
            return null;
        }
        int opcode = producer.getOpcode();
        if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
            return Integer.toString(opcode - ICONST_0);
        }
        return switch (opcode) {
            case ACONST_NULL -> "null";
            case BIPUSH, SIPUSH -> Integer.toString(((IntInsnNode) producer).operand);
            case ILOAD, ALOAD -> describeLocal((VarInsnNode) producer, user);
            case IALOAD, AALOAD ->
                Objects.requireNonNullElse(describeOperand(producer, 1, remainingDepth - 1), "<array>") + "["
                        + Objects.requireNonNullElse(describeOperand(producer, 0, remainingDepth), "...") + "]";
            case GETSTATIC -> formatClassName(((FieldInsnNode) producer).owner) + "." + ((FieldInsnNode) producer).name;
            case GETFIELD -> {
                String receiver = describeOperand(producer, 0, remainingDepth - 1);
                yield (receiver == null ? "" : receiver + ".") + ((FieldInsnNode) producer).name;
            }
            default -> producer instanceof MethodInsnNode call ? describeCall(call) : null;
        };
    }

    private String describeLocal(VarInsnNode load, AbstractInsnNode user) {
        InsnList code = node.instructions;
        int loadIndex = code.indexOf(load);
        for (LocalVariableNode variable : node.localVariables) {
            if (variable.index == load.var
                    && code.indexOf(variable.start) < loadIndex
                    && loadIndex < code.indexOf(variable.end)) {
                return variable.name;
            }
        }
        if (load.var < method.getArgumentSlotCount()
                && !findLocalsWrittenBefore(user).get(load.var)) {
            int slot = method.hasAnyFlag(ACC_STATIC) ? 0 : 1;
            int parameter = 0;
            for (Type[] types = Type.getArgumentTypes(node.desc); slot <= load.var; parameter++) {
                slot += types[parameter].getSize();
            }
            return parameter == 0 ? "this" : "<parameter" + parameter + ">";
        }
        return "<local" + load.var + ">";
    }

    /**
     * The locals that may have been assigned on a path to {@code user}. Like HotSpot's analysis, this starts each
     * handler with none, and stops when it first reaches {@code user}, so it misses the later assignments of a loop.
     */
    private BitSet findLocalsWrittenBefore(AbstractInsnNode user) {
        Map<AbstractInsnNode, BitSet> states = new HashMap<>();
        states.put(node.instructions.getFirst(), new BitSet());
        for (TryCatchBlockNode block : node.tryCatchBlocks) {
            states.put(block.handler, new BitSet());
        }
        for (int reachedCount = 0; reachedCount < states.size(); ) {
            reachedCount = states.size();
            for (AbstractInsnNode each : node.instructions) {
                BitSet written = states.get(each);
                if (written != null && each == user) {
                    return written;
                }
                if (written != null) {
                    propagate(each, (BitSet) written.clone(), states);
                }
            }
        }
        return new BitSet();
    }

    private static void propagate(AbstractInsnNode instruction, BitSet written, Map<AbstractInsnNode, BitSet> states) {
        if (instruction instanceof VarInsnNode store && store.getOpcode() >= ISTORE && store.getOpcode() <= ASTORE) {
            written.set(store.var);
        }
        List<AbstractInsnNode> successors = new ArrayList<>(BlockAnalyzer.getTargets(instruction));
        if (BlockAnalyzer.fallsThrough(instruction) || instruction.getOpcode() == Opcodes.JSR) {
            successors.addFirst(instruction.getNext());
        }
        for (AbstractInsnNode successor : successors) {
            written.or(states.getOrDefault(successor, written));
            states.put(successor, (BitSet) written.clone());
        }
    }

    private static String describeCall(MethodInsnNode call) {
        List<String> parameters = new ArrayList<>();
        for (Type type : Type.getArgumentTypes(call.desc)) {
            // HotSpot shortens a parameter by its prefix, so StringBuilder loses its package too.
            String name = type.getClassName();
            boolean isCommon = name.startsWith("java.lang.Object") || name.startsWith("java.lang.String");
            parameters.add(isCommon ? name.substring("java.lang.".length()) : name);
        }
        return formatClassName(call.owner) + "." + call.name + "(" + String.join(", ", parameters) + ")";
    }

    private static String formatClassName(String internalName) {
        return switch (internalName) {
            case "java/lang/Object" -> "Object";
            case "java/lang/String" -> "String";
            default -> internalName.replace('/', '.');
        };
    }

    /** Follows a value through the instructions that only copy or cast it. */
    private static final class ProducerInterpreter extends SourceInterpreter {
        ProducerInterpreter() {
            super(ASM9);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return instruction instanceof VarInsnNode ? super.copyOperation(instruction, value) : value;
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            return instruction.getOpcode() == CHECKCAST ? value : super.unaryOperation(instruction, value);
        }
    }
}
