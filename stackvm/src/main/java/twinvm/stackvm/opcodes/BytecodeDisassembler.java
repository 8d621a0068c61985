package twinvm.stackvm.opcodes;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.dispatch.isa.InstructionFormat;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.runtime.classfile.MethodBytecode;

/** Formats JVM instructions as {@code javap} does, but with constants instead of their constant pool indexes. */
public final class BytecodeDisassembler {
    /** The element types of {@code newarray}, from {@code T_BOOLEAN} on. */
    private static final List<String> ARRAY_TYPES =
            List.of("boolean", "char", "float", "double", "byte", "short", "int", "long");

    private final MethodBytecode bytecode;
    private final List<AbstractInsnNode> instructions = new ArrayList<>();
    private final List<Integer> lines = new ArrayList<>();
    private final Map<LabelNode, Integer> labelOffsets = new IdentityHashMap<>();

    public BytecodeDisassembler(MethodBytecode bytecode) {
        this.bytecode = bytecode;
        int line = -1;
        for (AbstractInsnNode node : bytecode.node().instructions) {
            if (node instanceof LabelNode label) {
                boolean atEnd = instructions.size() == bytecode.offsets().length;
                labelOffsets.put(label, atEnd ? bytecode.length() : bytecode.offsets()[instructions.size()]);
            } else if (node instanceof LineNumberNode number) {
                line = number.line;
            } else if (node.getOpcode() >= 0) {
                instructions.add(node);
                lines.add(line);
            }
        }
    }

    /** The source line of the instruction at {@code index}, or -1. */
    public int getLine(int index) {
        return lines.get(index);
    }

    /** The instruction at {@code index}, without its offset. */
    public String formatInstruction(int index) {
        AbstractInsnNode node = instructions.get(index);
        int size = bytecode.getInstructionSize(index);
        OpcodeDefinition opcode = OpcodeForms.identify(node, size);
        InstructionFormat format = opcode.format();
        if (format == JvmFormat.NONE) {
            return opcode.mnemonic();
        }
        boolean hasWidePrefix = format.size() != InstructionFormat.VARIABLE_SIZE && size > format.size();
        return (hasWidePrefix ? "wide " : "") + opcode.mnemonic() + " " + formatOperands(node);
    }

    /** The exception table, one entry a line. */
    public List<String> formatHandlers() {
        return bytecode.node().tryCatchBlocks.stream()
                .map(block -> "catch " + (block.type == null ? "any" : toSimpleName(block.type)) + " in "
                        + labelOffsets.get(block.start) + " .. " + labelOffsets.get(block.end) + " at "
                        + labelOffsets.get(block.handler))
                .toList();
    }

    private String formatOperands(AbstractInsnNode node) {
        return switch (node) {
            case VarInsnNode local -> Integer.toString(local.var);
            case IincInsnNode increment -> increment.var + ", " + increment.incr;
            case JumpInsnNode jump -> String.valueOf(labelOffsets.get(jump.label));
            case LdcInsnNode load -> formatConstant(load.cst);
            case IntInsnNode number ->
                node.getOpcode() == Opcodes.NEWARRAY
                        ? ARRAY_TYPES.get(number.operand - Opcodes.T_BOOLEAN)
                        : Integer.toString(number.operand);
            case TypeInsnNode type -> toSimpleName(type.desc);
            case FieldInsnNode field -> toSimpleName(field.owner) + "." + field.name;
            case MethodInsnNode method -> toSimpleName(method.owner) + "." + method.name;
            case InvokeDynamicInsnNode callSite -> callSite.name;
            case MultiANewArrayInsnNode array -> toSimpleName(array.desc) + ", " + array.dims;
            case TableSwitchInsnNode table ->
                formatCases(IntStream.rangeClosed(table.min, table.max).boxed().toList(), table.labels, table.dflt);
            case LookupSwitchInsnNode lookup -> formatCases(lookup.keys, lookup.labels, lookup.dflt);
            default -> throw new IllegalArgumentException("opcode " + node.getOpcode() + " has no operands");
        };
    }

    private String formatCases(List<Integer> keys, List<LabelNode> targets, LabelNode defaultTarget) {
        StringJoiner cases = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < targets.size(); i++) {
            cases.add(keys.get(i) + ": " + labelOffsets.get(targets.get(i)));
        }
        return cases.add("default: " + labelOffsets.get(defaultTarget)).toString();
    }

    private static String formatConstant(Object value) {
        if (value instanceof String text) {
            return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        } else if (value instanceof Type type && type.getSort() != Type.METHOD) {
            return toSimpleName(type.getInternalName()) + ".class";
        }
        return value instanceof ConstantDynamic dynamic ? dynamic.getName() : value.toString();
    }

    private static String toSimpleName(String internalName) {
        String name = Type.getObjectType(internalName).getClassName();
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
