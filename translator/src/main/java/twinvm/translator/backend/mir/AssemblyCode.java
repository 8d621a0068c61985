package twinvm.translator.backend.mir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method's code for a byte-coded machine, whose assembler is with its opcode table, outside the translator. */
public final class AssemblyCode extends AllocatedCode {
    private final List<AssemblyInstruction> instructions;
    private final List<ExceptionTableEntry> exceptionTable = new ArrayList<>();

    /** By instruction index. {@code end} is exclusive, and {@code type} is a descriptor, or null for a catch-all. */
    public record ExceptionTableEntry(
            int start, int end, @Nullable String type, int handler) {}

    /** {@code instructions} has an element for each instruction of {@code code}. */
    public AssemblyCode(InstructionSelection selection, LinearCode code, List<AssemblyInstruction> instructions) {
        super(selection, code, List.of());
        this.instructions = instructions;
        for (TryRange range : TryRange.listRanges(code, Integer.MAX_VALUE)) {
            MachineInstruction.Handlers handlers = range.handlers();
            for (int i = 0; i < handlers.blocks().length; i++) {
                exceptionTable.add(new ExceptionTableEntry(
                        range.start(), range.end(), handlers.types()[i], code.getStart(handlers.blocks()[i])));
            }
        }
    }

    public List<AssemblyInstruction> getInstructions() {
        return instructions;
    }

    /** In the order in which the entries are tried. */
    public List<ExceptionTableEntry> getExceptionTable() {
        return exceptionTable;
    }
}
