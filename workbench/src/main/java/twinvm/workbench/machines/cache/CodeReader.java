package twinvm.workbench.machines.cache;

import static java.util.Objects.requireNonNull;

import twinvm.dispatch.isa.CodeBuilder;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionBuilder;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.dispatch.operations.ArrayData;
import twinvm.runtime.cache.ByteReader;

/** Repeats the calls that a {@link CodeWriter} has encoded. */
final class CodeReader {
    private final InstructionSet instructionSet;
    private final Handler[] handlers;

    CodeReader(InstructionSet instructionSet) {
        this.instructionSet = instructionSet;
        this.handlers = instructionSet.getHandlers().toArray(new Handler[0]);
    }

    void replay(ByteReader in, CodeBuilder builder, MethodMetadata metadata) {
        builder.startMethod(in.readInt(), in.readInt(), metadata);
        InstructionBuilder emitted = null;
        while (in.hasRemaining()) {
            int tag = in.readInt();
            switch (tag) {
                case CodeWriter.START_INSTRUCTION ->
                    builder.startInstruction(instructionSet.getOpcode(in.readInt()), in.readInt(), in.readInt());
                case CodeWriter.EMIT -> emitted = builder.emit(handlers[in.readInt()], in.readInts());
                case CodeWriter.EMIT_UNCOUNTED ->
                    emitted = builder.emitUncounted(handlers[in.readInt()], in.readInts());
                case CodeWriter.EMIT_CALL -> emitted = builder.emitCall(ReferenceCodec.readReference(in), in.readInt());
                case CodeWriter.ADD_EXCEPTION_HANDLER ->
                    builder.addExceptionHandler(
                            in.readInt(), in.readInt(), in.readBoolean() ? in.readString() : null, in.readInt());
                default -> replayInstructionPart(tag, in, requireNonNull(emitted));
            }
        }
    }

    private static void replayInstructionPart(int tag, ByteReader in, InstructionBuilder emitted) {
        switch (tag) {
            case CodeWriter.WITH_REFERENCE -> emitted.withReference(ReferenceCodec.readReference(in));
            case CodeWriter.WITH_CONSTANT -> emitted.withConstant(ArrayData.readFrom(in));
            case CodeWriter.WITH_STACK_ARGUMENTS -> emitted.withStackArguments(in.readInt());
            case CodeWriter.WITH_ARGUMENTS -> emitted.withArguments(in.readInts());
            case CodeWriter.WITH_RESULT_SLOT -> emitted.withResultSlot(in.readInt());
            case CodeWriter.WITH_TARGET -> emitted.withTarget(in.readInt());
            case CodeWriter.WITH_CASES -> emitted.withCases(in.readInts(), in.readInts(), in.readInt());
            default -> throw new IllegalStateException("unknown tag " + tag + " in cached code");
        }
    }
}
