package twinvm.translator.backend.accumulator;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;

/**
 * One way in which the machine can execute a three-address instruction.
 *
 * @param operand the index of the operand that is in the accumulator, or {@link #NO_OPERAND}
 * @param writesAccumulator whether the instruction overwrites the accumulator, with its result if it has one
 * @param suffix what follows the operation's mnemonic
 */
record Form(int operand, boolean writesAccumulator, String suffix) {
    static final int NO_OPERAND = -1;

    private static final Form REGISTERS_ONLY = new Form(NO_OPERAND, false, "/reg");
    private static final Form NO_INPUT = new Form(NO_OPERAND, true, "");
    private static final Form FIRST_TO_RESULT = new Form(0, true, "");
    private static final Form SECOND_TO_RESULT = new Form(1, true, "");
    private static final Form OBJECT_TO_RESULT = new Form(0, true, "/acc");
    private static final Form TWO_REGISTERS = new Form(NO_OPERAND, true, "/2reg");
    private static final Form READS_FIRST = new Form(0, false, "");
    private static final Form READS_SECOND = new Form(1, false, "");

    /** The forms that the opcode table has for {@code instruction}. */
    static List<Form> listForms(MachineInstruction instruction) {
        return switch (instruction.role()) {
            case MOVE -> List.of(FIRST_TO_RESULT, REGISTERS_ONLY);
            case CONSTANT -> List.of(NO_INPUT, REGISTERS_ONLY);
            case RESULT, BINDING, GOTO -> List.of(REGISTERS_ONLY);
            case OPERATION -> listOperationForms(instruction.source(), Operands.countOperands(instruction));
        };
    }

    private static List<Form> listOperationForms(SsaInstruction source, int operandCount) {
        return switch (source.op) {
            case BINARY -> {
                if (source.isBinary(Operator.ADD, Kind.INT) || source.isBinary(Operator.SUB, Kind.INT)) {
                    yield List.of(FIRST_TO_RESULT, SECOND_TO_RESULT, TWO_REGISTERS);
                }
                yield source.isCommutative() ? List.of(FIRST_TO_RESULT, SECOND_TO_RESULT) : List.of(FIRST_TO_RESULT);
            }
            case LITERAL ->
                source.operator == Operator.ADD ? List.of(FIRST_TO_RESULT, REGISTERS_ONLY) : List.of(FIRST_TO_RESULT);
            case IF -> operandCount == 2 ? List.of(READS_FIRST, READS_SECOND) : List.of(READS_FIRST);
            case ARRAY_LOAD -> List.of(SECOND_TO_RESULT, OBJECT_TO_RESULT);
            case ARRAY_LENGTH -> List.of(NO_INPUT, OBJECT_TO_RESULT);
            case FIELD_LOAD ->
                operandCount == 0 ? List.of(NO_INPUT) : List.of(NO_INPUT, OBJECT_TO_RESULT, REGISTERS_ONLY);
            case FIELD_STORE -> operandCount == 1 ? List.of(READS_FIRST) : List.of(READS_FIRST, REGISTERS_ONLY);
            case FILLED_ARRAY, NEW_MULTI_ARRAY -> List.of(NO_INPUT);
            case INVOKE -> {
                List<Form> forms = new ArrayList<>(List.of(NO_INPUT));
                for (int operand = 0; operand < operandCount; operand++) {
                    forms.add(operand == 0 ? OBJECT_TO_RESULT : new Form(operand, true, ""));
                }
                yield forms;
            }
            default -> {
                boolean hasResult = source.kind != Kind.VOID && source.op != Op.CAST;
                yield List.of(new Form(operandCount == 0 ? NO_OPERAND : 0, hasResult, ""));
            }
        };
    }
}
