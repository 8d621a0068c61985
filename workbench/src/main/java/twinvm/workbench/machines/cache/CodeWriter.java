package twinvm.workbench.machines.cache;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.CodeBuilder;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionBuilder;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.dispatch.operations.ArrayData;
import twinvm.runtime.cache.ByteReader;
import twinvm.runtime.cache.ByteWriter;

/** Encodes each call of a decoder as a tag and its arguments, for {@link CodeReader} to repeat. */
final class CodeWriter implements CodeBuilder, InstructionBuilder {
    static final int START_INSTRUCTION = 0;
    static final int EMIT = 1;
    static final int EMIT_UNCOUNTED = 2;
    static final int EMIT_CALL = 3;
    static final int ADD_EXCEPTION_HANDLER = 4;
    static final int WITH_REFERENCE = 5;
    static final int WITH_CONSTANT = 6;
    static final int WITH_STACK_ARGUMENTS = 7;
    static final int WITH_ARGUMENTS = 8;
    static final int WITH_RESULT_SLOT = 9;
    static final int WITH_TARGET = 10;
    static final int WITH_CASES = 11;

    private final ByteWriter out = new ByteWriter();
    private @Nullable MethodMetadata metadata;
    private int resultSlot;
    private int index = -1;
    private boolean hasInlinedReferences;

    ByteReader toReader() {
        return out.toReader();
    }

    MethodMetadata getMetadata() {
        return Objects.requireNonNull(metadata, "the decoder has not called startMethod");
    }

    /** Whether a reference is linked on behalf of an inlined method, which the encoding does not record. */
    boolean hasInlinedReferences() {
        return hasInlinedReferences;
    }

    @Override
    public void startMethod(int localCount, int codeSize, MethodMetadata methodMetadata) {
        metadata = methodMetadata;
        resultSlot = localCount + 1;
        out.writeInt(localCount).writeInt(codeSize);
    }

    @Override
    public int getResultSlot() {
        return resultSlot;
    }

    @Override
    public void startInstruction(OpcodeDefinition opcode, int offset, int size) {
        index++;
        out.writeInt(START_INSTRUCTION)
                .writeInt(opcode.value())
                .writeInt(offset)
                .writeInt(size);
    }

    @Override
    public InstructionBuilder emit(Handler handler, int... operands) {
        out.writeInt(EMIT).writeInt(handler.getId()).writeInts(operands);
        return this;
    }

    @Override
    public InstructionBuilder emitUncounted(Handler handler, int... operands) {
        out.writeInt(EMIT_UNCOUNTED).writeInt(handler.getId()).writeInts(operands);
        return this;
    }

    @Override
    public InstructionBuilder emitCall(SymbolicReference target, int resultSize) {
        writeReference(EMIT_CALL, target);
        out.writeInt(resultSize);
        return this;
    }

    @Override
    public void addExceptionHandler(int start, int end, @Nullable String type, int handler) {
        out.writeInt(ADD_EXCEPTION_HANDLER).writeInt(start).writeInt(end).writeBoolean(type != null);
        if (type != null) {
            out.writeString(type);
        }
        out.writeInt(handler);
    }

    @Override
    public InstructionBuilder withReference(SymbolicReference reference) {
        writeReference(WITH_REFERENCE, reference);
        return this;
    }

    private void writeReference(int tag, SymbolicReference reference) {
        hasInlinedReferences |= getMetadata().findInlinedMethod(index) != null;
        ReferenceCodec.writeReference(out.writeInt(tag), reference);
    }

    @Override
    public InstructionBuilder withConstant(Object constant) {
        ((ArrayData) constant).writeTo(out.writeInt(WITH_CONSTANT));
        return this;
    }

    @Override
    public InstructionBuilder withStackArguments(int slotCount) {
        out.writeInt(WITH_STACK_ARGUMENTS).writeInt(slotCount);
        return this;
    }

    @Override
    public InstructionBuilder withArguments(int[] slots) {
        out.writeInt(WITH_ARGUMENTS).writeInts(slots);
        return this;
    }

    @Override
    public InstructionBuilder withResultSlot(int slot) {
        out.writeInt(WITH_RESULT_SLOT).writeInt(slot);
        return this;
    }

    @Override
    public InstructionBuilder withTarget(int targetIndex) {
        out.writeInt(WITH_TARGET).writeInt(targetIndex);
        return this;
    }

    @Override
    public InstructionBuilder withCases(int[] keys, int[] targetIndexes, int defaultIndex) {
        out.writeInt(WITH_CASES).writeInts(keys).writeInts(targetIndexes).writeInt(defaultIndex);
        return this;
    }
}
