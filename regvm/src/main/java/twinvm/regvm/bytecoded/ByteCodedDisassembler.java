package twinvm.regvm.bytecoded;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.FrameDisplay;
import twinvm.dispatch.isa.SymbolicReference;

/** Formats an instruction as its mnemonic, its registers, and then its other operands. */
public final class ByteCodedDisassembler {
    private ByteCodedDisassembler() {}

    public static String formatInstruction(ByteCodedMethod code, int index) {
        return formatInstruction(code, index, ByteCodedDisassembler::formatReference);
    }

    public static String formatInstruction(
            ByteCodedMethod code, int index, Function<SymbolicReference, String> referenceFormatter) {
        ByteCodedInstruction instruction = code.get(index);
        List<String> registers = Arrays.stream(instruction.registers())
                .mapToObj(register -> formatRegister(code, register))
                .toList();
        int listStart = !instruction.opcode().getHandler().takesArguments()
                ? registers.size()
                : instruction.opcode().hasField(OperandField.DESTINATION)
                                || instruction.opcode().hasField(OperandField.ACCUMULATOR_DESTINATION)
                        ? 1
                        : 0;
        List<String> operands = new ArrayList<>(registers.subList(0, listStart));
        operands.removeIf(FrameDisplay.ACCUMULATOR_NAME::equals); // the opcode implies it
        if (instruction.opcode().getHandler().takesArguments()) {
            operands.add("{" + String.join(", ", registers.subList(listStart, registers.size())) + "}");
        }
        operands.addAll(formatOtherOperands(code, index, referenceFormatter));
        return instruction.opcode().definition().mnemonic()
                + (operands.isEmpty() ? "" : " ")
                + String.join(", ", operands);
    }

    /** The operands that are not registers. */
    public static List<String> formatOtherOperands(
            ByteCodedMethod code, int index, Function<SymbolicReference, String> referenceFormatter) {
        ByteCodedInstruction instruction = code.get(index);
        List<String> operands = new ArrayList<>();
        for (OperandField field : instruction.opcode().fields()) {
            switch (field) {
                case LITERAL, LITERAL_16, LITERAL_32, LITERAL_64 -> operands.add(Long.toString(instruction.literal()));
                case POOL_INDEX -> operands.add(referenceFormatter.apply(instruction.getReference()));
                case TARGET -> operands.add(formatOffset(code, instruction.targets()[0]));
                case DENSE_TABLE, SPARSE_TABLE ->
                    operands.add(IntStream.range(0, instruction.table().length)
                            .mapToObj(i -> instruction.table()[i] + ": "
                                    + formatOffset(code, instruction.targets()[i]))
                            .collect(Collectors.joining(", ", "{", "}")));
                case ARRAY_TABLE -> operands.add("[" + instruction.table().length + " elements]");
                default -> {}
            }
        }
        return operands;
    }

    public static String formatRegister(ByteCodedMethod code, int register) {
        return code.getInstructionSet().getFrameDisplay().formatCell(register, code.getRegisterCount());
    }

    /** The offset in bytes of the instruction at {@code index}, in decimal as for JVM bytecode. */
    public static String formatOffset(ByteCodedMethod code, int index) {
        return Integer.toString(code.getOffset(index));
    }

    /** One line for each entry of the exception table. {@code typeFormatter} takes a descriptor. */
    public static List<String> formatCatches(ByteCodedMethod code, UnaryOperator<String> typeFormatter) {
        return code.getCatches().stream()
                .map(entry -> "catch " + (entry.type() == null ? "any" : typeFormatter.apply(entry.type())) + " in "
                        + formatOffset(code, entry.start()) + " .. " + formatOffset(code, entry.end() - 1) + " at "
                        + formatOffset(code, entry.handler()))
                .toList();
    }

    public static String formatReference(SymbolicReference reference) {
        return switch (reference) {
            case SymbolicReference.Field field -> field.owner() + "." + field.name() + ":" + field.descriptor();
            case SymbolicReference.Method method -> method.owner() + "." + method.name() + method.descriptor();
            case SymbolicReference.DynamicCallSite site -> site.name() + site.descriptor();
            case SymbolicReference.StringConstant(String text) ->
                '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
            case SymbolicReference.ComputedConstant(Object constant) -> constant.toString();
            default -> requireNonNull(findClassName(reference));
        };
    }

    /** The internal name of the class that {@code reference} is, or null if it is another kind of entry. */
    public static @Nullable String findClassName(SymbolicReference reference) {
        return switch (reference) {
            case SymbolicReference.ClassConstant(String name) -> name;
            case SymbolicReference.ClassReference(String name) -> name;
            case SymbolicReference.InstanceType(String name) -> name;
            case SymbolicReference.ArrayType(String name) -> name;
            default -> null;
        };
    }
}
