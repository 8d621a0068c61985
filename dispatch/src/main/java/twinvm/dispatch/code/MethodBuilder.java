package twinvm.dispatch.code;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.CodeBuilder;
import twinvm.dispatch.isa.CodeListing;
import twinvm.dispatch.isa.ControlFlow;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.dispatch.operations.Operation;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.threads.SourcePosition;

/** Builds a {@link DecodedMethod} from what a machine's decoder emits. */
public final class MethodBuilder implements CodeBuilder {
    private final InstructionSet instructionSet;
    private final GuestMethod guestMethod;
    private @Nullable DecodedMethod method;

    // The current encoded instruction.
    private @Nullable OpcodeDefinition opcode;
    private int index = DecodedInstruction.PROLOGUE;
    private int offset;
    private int uncountedSize;

    private MethodBuilder(InstructionSet instructionSet, GuestMethod guestMethod) {
        this.instructionSet = instructionSet;
        this.guestMethod = guestMethod;
    }

    /** Decodes {@code method} with the decoder of {@code machine}, which may trap. */
    public static DecodedMethod decode(MachineDescriptor machine, GuestMethod method) {
        MethodBuilder builder = new MethodBuilder(machine.instructionSet(), method);
        machine.decoder().decode(method, builder);
        return builder.build();
    }

    /** A method that runs {@code code} and returns its result, so that a native method has an ordinary frame. */
    public static DecodedMethod createNativeStub(InstructionSet set, GuestMethod method, NativeMethod code) {
        MethodBuilder stub = new MethodBuilder(set, method);
        stub.startMethod(method.getArgumentSlotCount(), 0, new NativeMetadata(method));
        int result = stub.getResultSlot();
        stub.emit(set.getCommonHandler(Operation.RUN_NATIVE), result).withConstant(code);
        switch (method.getResultKind()) {
            case VOID -> stub.emit(set.getCommonHandler(Operation.RETURN_VOID));
            case WIDE -> stub.emit(set.getCommonHandler(Operation.RETURN_WIDE), result);
            case NARROW, REFERENCE -> stub.emit(set.getCommonHandler(Operation.RETURN_VALUE), result);
        }
        return stub.build();
    }

    @Override
    public void startMethod(int localCount, int codeSize, MethodMetadata metadata) {
        method = new DecodedMethod(instructionSet, guestMethod, localCount, codeSize, metadata);
    }

    private DecodedMethod getMethod() {
        return Objects.requireNonNull(method, "the decoder has not called startMethod");
    }

    @Override
    public int getResultSlot() {
        return getMethod().linkSlot + 1;
    }

    @Override
    public void startInstruction(OpcodeDefinition opcode, int offset, int size) {
        this.opcode = opcode;
        this.offset = offset;
        index++;
        uncountedSize = size;
    }

    @Override
    public DecodedInstruction emit(Handler handler, int... operands) {
        DecodedInstruction instruction = addInstruction(handler, operands, uncountedSize);
        uncountedSize = 0;
        return instruction;
    }

    @Override
    public DecodedInstruction emitUncounted(Handler handler, int... operands) {
        return addInstruction(handler, operands, 0);
    }

    @Override
    public DecodedInstruction emitCall(SymbolicReference target, int resultSize) {
        DecodedInstruction call = emit(instructionSet.getCommonHandler(Operation.CALL_STATIC));
        call.resultSize = resultSize;
        return call.withReference(target);
    }

    private DecodedInstruction addInstruction(Handler handler, int[] decodedOperands, int size) {
        DecodedMethod owner = getMethod();
        ControlFlow controlFlow = handler.getControlFlow();
        int[] operands = decodedOperands;
        if (decodedOperands.length != handler.getOperandWordCount()) {
            operands = new int[handler.getOperandWordCount()];
            int firstDecoded = controlFlow == ControlFlow.JUMP || controlFlow == ControlFlow.RETURN ? 1 : 0;
            System.arraycopy(decodedOperands, 0, operands, firstDecoded, decodedOperands.length);
        }
        if (controlFlow == ControlFlow.RETURN) {
            operands[0] = owner.linkSlot;
        }
        DecodedInstruction instruction = new DecodedInstruction(owner, opcode, handler, operands, index, offset, size);
        owner.instructions.add(instruction);
        if (index == owner.firstByIndex.size()) {
            owner.firstByIndex.add(instruction);
        }
        return instruction;
    }

    @Override
    public void addExceptionHandler(int start, int end, @Nullable String type, int handler) {
        getMethod().exceptionTable.add(new DecodedMethod.ExceptionTableEntry(start, end, type, handler));
    }

    private DecodedMethod build() {
        DecodedMethod built = getMethod();
        List<DecodedInstruction> instructions = built.instructions;
        boolean jumpsToEntry = false;
        for (DecodedInstruction instruction : instructions) {
            if (instruction.targetIndexes.length > 0) {
                instruction.targets = new DecodedInstruction[instruction.targetIndexes.length];
                for (int i = 0; i < instruction.targets.length; i++) {
                    instruction.targets[i] = built.firstByIndex.get(instruction.targetIndexes[i]);
                    jumpsToEntry |= instruction.targets[i] == instructions.getFirst();
                }
            }
        }
        if (jumpsToEntry) {
            // The JIT needs separate entry points for a call of the method and for a loop at its start.
            Handler nop = instructionSet.getCommonHandler(Operation.NOP);
            instructions.addFirst(
                    new DecodedInstruction(built, null, nop, new int[0], DecodedInstruction.PROLOGUE, 0, 0));
        }
        for (int i = 0; i < instructions.size(); i++) {
            instructions.get(i).ordinal = i;
        }
        FrameSizeAnalysis.computeFrameSize(built);
        return built;
    }

    private record NativeMetadata(GuestMethod method) implements MethodMetadata {
        @Override
        public BitSet getReferenceMap(int index) {
            return method.getArgumentReferenceSlots();
        }

        @Override
        public List<SourcePosition> getSourcePositions(int index) {
            return List.of(new SourcePosition(method, -1, SourcePosition.NATIVE_LINE));
        }

        @Override
        public int getSlot(int cell) {
            return cell;
        }

        @Override
        public CodeListing disassemble() {
            return _ -> "native";
        }
    }
}
