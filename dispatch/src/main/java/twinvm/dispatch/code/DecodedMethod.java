package twinvm.dispatch.code;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.CallingConvention;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.CodeMetadata;
import twinvm.runtime.threads.SourcePosition;

/** A method's decoded instructions. It maps an address among them to the metadata that the runtime needs. */
public final class DecodedMethod implements CodeMetadata {
    /** An entry of the exception table, by instruction index. The end is exclusive. */
    record ExceptionTableEntry(int start, int end, @Nullable String type, int handler) {}

    final InstructionSet instructionSet;
    final CallingConvention convention;
    final List<DecodedInstruction> instructions = new ArrayList<>();
    final List<ExceptionTableEntry> exceptionTable = new ArrayList<>();

    /** For each encoded instruction, the first of the decoded instructions that execute it. */
    final List<DecodedInstruction> firstByIndex = new ArrayList<>();

    final int linkSlot;
    int frameSlots;

    @Nullable
    CodeSpace codeSpace;

    private final GuestMethod method;
    private final int codeSize;
    private final MethodMetadata metadata;

    DecodedMethod(
            InstructionSet instructionSet, GuestMethod method, int linkSlot, int codeSize, MethodMetadata metadata) {
        this.instructionSet = instructionSet;
        this.convention = instructionSet.getCallingConvention();
        this.codeSize = codeSize;
        this.method = method;
        this.linkSlot = linkSlot;
        this.metadata = metadata;
    }

    @Override
    public GuestMethod getMethod() {
        return method;
    }

    public InstructionSet getInstructionSet() {
        return instructionSet;
    }

    public CallingConvention getCallingConvention() {
        return convention;
    }

    /** Whether the method's class has been unloaded, after which its addresses may belong to other methods. */
    public boolean isUnloaded() {
        return method.getOwner().isUnloaded();
    }

    public MethodMetadata getMetadata() {
        return metadata;
    }

    /** In order of address. */
    public List<DecodedInstruction> getInstructions() {
        return instructions;
    }

    /** The encoded size in bytes; 0 for a native method. */
    public int getCodeSize() {
        return codeSize;
    }

    /** The instruction that contains the word at address {@code pc}. */
    public DecodedInstruction getInstructionAt(int pc) {
        return Objects.requireNonNull(codeSpace).getInstructionAt(pc);
    }

    @Override
    public BitSet getReferenceSlots(int pc) {
        DecodedInstruction instruction = getInstructionAt(pc);
        if (instruction.index == DecodedInstruction.PROLOGUE) {
            return method.getArgumentReferenceSlots();
        }
        return pc == instruction.address
                ? metadata.getReferenceMap(instruction.index)
                : metadata.getReferenceMapDuringCall(instruction.index);
    }

    @Override
    public List<SourcePosition> getSourcePositions(int pc) {
        return metadata.getSourcePositions(Math.max(0, getInstructionAt(pc).index));
    }

    @Override
    public List<ExceptionHandler> getExceptionHandlers(int pc) {
        if (exceptionTable.isEmpty()) {
            return List.of();
        }
        int index = getInstructionAt(pc).index;
        List<ExceptionHandler> covering = new ArrayList<>();
        for (ExceptionTableEntry entry : exceptionTable) {
            if (entry.start <= index && index < entry.end) {
                covering.add(new ExceptionHandler(entry.type, firstByIndex.get(entry.handler).address));
            }
        }
        return covering;
    }

    @Override
    public boolean holdsMonitorAt(int pc) {
        return metadata.holdsMonitor() && getInstructionAt(pc).index != DecodedInstruction.PROLOGUE;
    }

    @Override
    public int getNextPc(int pc) {
        return getInstructionAt(pc).getEndAddress();
    }
}
