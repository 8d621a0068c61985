package twinvm.regvm.bytecoded;

import com.google.common.primitives.Longs;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.CodeBuilder;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionBuilder;
import twinvm.dispatch.isa.OperandSource;
import twinvm.dispatch.isa.StandardSource;
import twinvm.dispatch.operations.ArrayData;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.RegisterKinds;

/** Emits the handler and the operands of each instruction of one method. */
public final class ByteCodedDecoder {
    private final ByteCodedMetadata metadata;
    private final ByteCodedMethod code;
    private final CodeBuilder builder;

    private ByteCodedDecoder(ByteCodedMetadata metadata, CodeBuilder builder) {
        this.metadata = metadata;
        this.code = metadata.getCode();
        this.builder = builder;
    }

    public static void decode(ByteCodedMetadata metadata, CodeBuilder builder) {
        new ByteCodedDecoder(metadata, builder).decodeMethod();
    }

    private void decodeMethod() {
        builder.startMethod(code.getRegisterCount(), code.getCodeSize(), metadata);
        for (int index = 0; index < code.size(); index++) {
            ByteCodedInstruction instruction = code.get(index);
            int offset = code.getOffset(index);
            builder.startInstruction(instruction.opcode().definition(), offset, code.getOffset(index + 1) - offset);
            if (instruction.opcode().getHandler().isCall()) {
                decodeCall(instruction, index);
            } else {
                decodeOperation(instruction, index);
            }
        }
        for (CatchEntry entry : code.getCatches()) {
            String type =
                    entry.type() == null ? null : Type.getType(entry.type()).getInternalName();
            builder.addExceptionHandler(entry.start(), entry.end(), type, entry.handler());
        }
    }

    private void decodeCall(ByteCodedInstruction call, int index) {
        int resultSize = code.getResultType(index) == 'V' ? 0 : code.writesPair(index) ? 2 : 1;
        builder.emitCall(call.getReference(), resultSize)
                .withArguments(listArgumentSlots(index))
                .withResultSlot(metadata.getSlot(code.getDestination(index)));
    }

    private void decodeOperation(ByteCodedInstruction instruction, int index) {
        Handler handler = instruction.opcode().getHandler();
        InstructionBuilder emitted = builder.emit(handler, listOperandWords(instruction, index));
        if (handler.takesArguments()) {
            emitted.withArguments(listArgumentSlots(index));
        }
        for (OperandField field : instruction.opcode().fields()) {
            switch (field) {
                case POOL_INDEX -> emitted.withReference(instruction.getReference());
                case TARGET -> emitted.withTarget(instruction.targets()[0]);
                case DENSE_TABLE, SPARSE_TABLE ->
                    emitted.withCases(
                            Arrays.stream(instruction.table())
                                    .mapToInt(key -> (int) key)
                                    .toArray(),
                            instruction.targets(),
                            index + 1);
                case ARRAY_TABLE ->
                    emitted.withConstant(new ArrayData(
                            (int) instruction.literal(), List.<Number>copyOf(Longs.asList(instruction.table()))));
                default -> {}
            }
        }
    }

    /** The words of the handler's sink and sources. A literal that the instruction lacks is one that the linker sets. */
    private int[] listOperandWords(ByteCodedInstruction instruction, int index) {
        Handler handler = instruction.opcode().getHandler();
        int[] words = new int[handler.getOperandWordCount()];
        int count = 0;
        if (handler.getSink().countWords() > 0) {
            words[count++] = metadata.getSlot(code.getDestination(index));
        }
        for (int parameter = 0, nextSource = 0;
                parameter < handler.getTemplate().getParameterCount();
                parameter++) {
            OperandSource source = handler.getSource(parameter);
            if (source == null) {
                continue;
            }
            long value = source == StandardSource.LITERAL
                    ? instruction.literal()
                    : metadata.getSlot(code.getSources(index)[nextSource++]);
            for (int word = 0; word < source.countWords(handler.getTemplate().getParameterType(parameter)); word++) {
                words[count++] = (int) (value >> (Integer.SIZE * word));
            }
        }
        return Arrays.copyOf(words, count);
    }

    /** A long or a double lists both slots of its pair. */
    private int[] listArgumentSlots(int index) {
        int[] sources = code.getSources(index);
        String types = code.getSourceTypes(index);
        int[] slots = new int[2 * sources.length];
        int count = 0;
        for (int i = 0; i < sources.length; i++) {
            slots[count++] = metadata.getSlot(sources[i]);
            if (RegisterKinds.isWide(types.charAt(i))) {
                slots[count++] = metadata.getSlot(sources[i]) + 1;
            }
        }
        return Arrays.copyOf(slots, count);
    }
}
