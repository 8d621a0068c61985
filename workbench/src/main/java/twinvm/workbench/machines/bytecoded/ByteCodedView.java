package twinvm.workbench.machines.bytecoded;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.operations.InstructionCategory;
import twinvm.regvm.bytecoded.ByteCodedDisassembler;
import twinvm.regvm.bytecoded.ByteCodedInstruction;
import twinvm.regvm.bytecoded.ByteCodedMetadata;
import twinvm.regvm.bytecoded.ByteCodedMethod;
import twinvm.regvm.bytecoded.PoolEntries;
import twinvm.regvm.flow.RegisterCode;
import twinvm.regvm.flow.RegisterValueTypes;
import twinvm.runtime.classes.GuestMethod;
import twinvm.workbench.machines.translated.TranslatedView;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.machines.view.PassAttribution;
import twinvm.workbench.machines.view.SymbolFormatter;
import twinvm.workbench.machines.view.VariableRange;

/** The tracer's view of byte-coded register code. The implicit register is not one of its cells. */
final class ByteCodedView implements CodeView {
    private final GuestMethod method;
    private final ByteCodedMetadata metadata;
    private final ByteCodedMethod code;
    private final TranslatedView translation;
    private final RegisterValueTypes types;
    private final List<InstructionView> instructions;

    ByteCodedView(GuestMethod method, ByteCodedMetadata metadata, TranslatedView translation) {
        this.method = method;
        this.metadata = metadata;
        this.code = metadata.getCode();
        this.translation = translation;
        types = metadata.verifyCode()
                .computeValueTypes(index -> translation.getTypeHint(index).replaceAll("[ZC]", "I"));
        instructions = IntStream.range(0, code.size())
                .mapToObj(this::describeInstruction)
                .toList();
    }

    private InstructionView describeInstruction(int index) {
        ByteCodedInstruction instruction = code.get(index);
        OpcodeDefinition opcode = instruction.opcode().definition();
        String comment = opcode.getCategory() == InstructionCategory.CONSTANT
                ? TranslatedView.formatFloatingPointComment(types.getResultType(index), instruction.literal())
                : "";
        return new InstructionView(
                opcode,
                ByteCodedDisassembler.formatOffset(code, index),
                ByteCodedDisassembler.formatInstruction(code, index, ByteCodedSymbols::formatShortReference) + comment,
                String.join(
                                ", ",
                                ByteCodedDisassembler.formatOtherOperands(
                                        code, index, ByteCodedSymbols::formatShortReference))
                        + comment,
                metadata.getSourcePositions(index).getLast().line(),
                translation.formatSite(index),
                instruction.reference() == null ? "" : ByteCodedSymbols.formatSymbol(instruction.reference()),
                Arrays.stream(code.getSources(index)).filter(this::isCell).toArray(),
                IntStream.of(code.getDestination(index)).filter(this::isCell).toArray());
    }

    private boolean isCell(int register) {
        return register != RegisterCode.NO_REGISTER && register < code.getRegisterCount();
    }

    @Override
    public int getLocalCount() {
        return code.getRegisterCount();
    }

    @Override
    public List<InstructionView> getInstructions() {
        return instructions;
    }

    @Override
    public List<VariableRange> getVariables() {
        return translation.getVariables();
    }

    @Override
    public PassAttribution getPassAttribution() {
        return translation.getPassAttribution(code.size());
    }

    @Override
    public List<String> formatExceptionTable() {
        return ByteCodedDisassembler.formatCatches(code, type -> SymbolFormatter.formatSimpleName(Type.getType(type)));
    }

    @Override
    public String getTypesBefore(int index) {
        StringBuilder cellTypes = new StringBuilder();
        for (int register = 0; register < getLocalCount(); register++) {
            cellTypes.append(types.getTypeBefore(index, register));
        }
        if (index == 0 && !hasBranchToEntry()) {
            CodeView.markNarrowParameters(cellTypes, method.getDescriptor(), method.getArgumentSlotCount());
        }
        return cellTypes.toString();
    }

    @Override
    public String getTypesWritten(int index) {
        if (!isCell(code.getDestination(index))) {
            return "";
        }
        char type = types.getResultType(index);
        String declaredType = type == 'I' ? findDeclaredType(index) : "";
        return declaredType.length() == 1 && CodeView.isNarrow(declaredType.charAt(0))
                ? declaredType
                : String.valueOf(type);
    }

    /** Returns the descriptor of an int result as the operation, the pool entry or the source bytecode gives it. */
    private String findDeclaredType(int index) {
        ByteCodedInstruction instruction = code.get(index);
        return switch (instruction.opcode().getOperation()) {
            case IS_INSTANCE -> "Z";
            case GET_ELEMENT_CHAR, INT_TO_CHAR -> "C";
            case LOAD_CONSTANT, GET_ELEMENT_BYTE, AND_INT, OR_INT, XOR_INT -> translation.getTypeHint(index);
            case MOVE -> isCell(code.getSources(index)[0]) ? "" : findDeclaredType(index - 1);
            default -> String.valueOf(PoolEntries.getValueType(instruction.reference()));
        };
    }

    @Override
    public boolean hasBranchToEntry() {
        return code.hasBranchToEntry();
    }
}
