package twinvm.regvm.dalvik;

import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.ReferenceType;
import org.jf.dexlib2.iface.instruction.formats.ArrayPayload;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.CodeBuilder;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.dispatch.operations.ArrayData;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.dalvik.code.DalvikOpcodes;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.regvm.flow.CatchEntry;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;

/** Emits the handler and the operands of each instruction of one method, with registers renumbered as frame slots. */
final class DalvikDecoder {
    private final DalvikCode code;
    private final GuestClass owner;
    private final @Nullable DexBody dexBody;
    private final DalvikMetadata metadata;
    private final CodeBuilder builder;

    private DalvikDecoder(GuestMethod method, DalvikBody body, CodeBuilder builder) {
        this.code = body.getCode();
        this.owner = method.getOwner();
        this.dexBody = body instanceof DexBody dex ? dex : null;
        this.metadata = new DalvikMetadata(method, body);
        this.builder = builder;
    }

    static void decode(GuestMethod method, DalvikBody body, CodeBuilder builder) {
        new DalvikDecoder(method, body, builder).decodeMethod();
    }

    private static Handler getHandler(Opcode opcode) {
        return DalvikOpcodes.INSTANCE.getOpcode(opcode).getHandler();
    }

    private void decodeMethod() {
        builder.startMethod(code.getRegisterCount(), code.getCodeSize(), metadata);
        for (int index = 0; index < code.size(); index++) {
            DalvikInstruction instruction = code.get(index);
            builder.startInstruction(instruction.getDefinition(), instruction.offset(), 2 * instruction.getCodeUnits());
            decodeInstruction(instruction, index);
        }
        if (code.get(code.size() - 1).opcode().canContinue()) {
            // Unreachable, like the nop that aligns a payload. Every instruction that can continue needs a successor.
            builder.startInstruction(DalvikOpcodes.INSTANCE.getOpcode(Opcode.RETURN_VOID), code.getCodeSize() / 2, 0);
            builder.emit(getHandler(Opcode.RETURN_VOID));
        }
        for (CatchEntry entry : code.getCatches()) {
            String type = entry.type() == null ? null : DexDescriptors.toInternalName(entry.type());
            builder.addExceptionHandler(entry.start(), entry.end(), type, entry.handler());
        }
    }

    private void decodeInstruction(DalvikInstruction instruction, int index) {
        Opcode opcode = instruction.opcode();
        Handler handler = getHandler(opcode);
        if (opcode.referenceType != ReferenceType.NONE) {
            decodeWithReference(instruction, index, handler);
        } else if (instruction.isMoveResult() || opcode == Opcode.MOVE_EXCEPTION) {
            builder.emit(handler, metadata.getSlot(instruction.destination()), builder.getResultSlot());
        } else if (instruction.isJump()) {
            builder.emit(handler, getOperandSlots(instruction, 0)).withTarget(code.getTargets(instruction)[0]);
        } else if (instruction.isSwitch()) {
            builder.emit(handler, getOperandSlots(instruction, 0))
                    .withCases(code.getKeys(instruction), code.getTargets(instruction), index + 1);
        } else if (opcode == Opcode.FILL_ARRAY_DATA) {
            ArrayPayload data = code.getArrayData(instruction);
            builder.emit(handler, getOperandSlots(instruction, 0))
                    .withConstant(new ArrayData(data.getElementWidth(), data.getArrayElements()));
        } else if (instruction.hasLiteral()) {
            builder.emit(handler, getOperandsWithLiteral(instruction));
        } else {
            builder.emit(handler, getOperandSlots(instruction, 0));
        }
    }

    /** An instruction that names a constant, class, field or method. */
    private void decodeWithReference(DalvikInstruction instruction, int index, Handler handler) {
        SymbolicReference unlinkable = dexBody == null ? null : dexBody.findUnlinkableCall(index);
        SymbolicReference reference = unlinkable == null ? DalvikReferences.of(instruction, owner) : unlinkable;
        if (instruction.isCall()) {
            builder.emitCall(reference, DexDescriptors.countRegisters(instruction.getReturnType()))
                    .withArguments(getOperandSlots(instruction, 0))
                    .withResultSlot(builder.getResultSlot());
        } else if (reference instanceof SymbolicReference.Field field) {
            decodeFieldAccess(instruction, field);
        } else if (instruction.isFilledNewArray()) {
            builder.emit(handler, builder.getResultSlot())
                    .withArguments(getOperandSlots(instruction, 0))
                    .withReference(reference);
        } else if (reference instanceof SymbolicReference.ComputedConstant) {
            builder.emitCall(reference, 1);
            builder.emit(getHandler(Opcode.MOVE), metadata.getSlot(instruction.destination()), builder.getResultSlot());
        } else {
            builder.emit(handler, getOperandSlots(instruction, 0)).withReference(reference);
        }
    }

    /** A narrow store truncates its value. Every field fills a word here, and only translated code has truncated it. */
    private void decodeFieldAccess(DalvikInstruction instruction, SymbolicReference.Field field) {
        int[] operands = getOperandSlots(instruction, 1);
        Opcode narrowing = switch (instruction.opcode()) {
            case IPUT_BYTE, SPUT_BYTE -> Opcode.INT_TO_BYTE;
            case IPUT_CHAR, SPUT_CHAR -> Opcode.INT_TO_CHAR;
            case IPUT_SHORT, SPUT_SHORT -> Opcode.INT_TO_SHORT;
            default -> null;
        };
        if (narrowing != null && dexBody != null) {
            int value = instruction.sources().length - 1;
            builder.emitUncounted(getHandler(narrowing), builder.getResultSlot(), operands[value]);
            operands[value] = builder.getResultSlot();
        }
        builder.emit(getHandler(instruction.opcode()), operands).withReference(field);
    }

    /** The slots written and read, in the order of the handler's operands, followed by {@code extraWordCount} zeros. */
    private int[] getOperandSlots(DalvikInstruction instruction, int extraWordCount) {
        int[] sources = instruction.sources();
        int first = instruction.destination() == DalvikInstruction.NO_REGISTER ? 0 : 1;
        int[] words = new int[first + sources.length + extraWordCount];
        if (first == 1) {
            words[0] = metadata.getSlot(instruction.destination());
        }
        // Dalvik names the value of a store first; the operation takes it last.
        int rotation = instruction.isStore() ? 1 : 0;
        for (int i = 0; i < sources.length; i++) {
            words[first + i] = metadata.getSlot(sources[(i + rotation) % sources.length]);
        }
        return words;
    }

    private int[] getOperandsWithLiteral(DalvikInstruction instruction) {
        long literal = instruction.getLiteral();
        boolean wide = instruction.opcode().setsWideRegister();
        int[] words = getOperandSlots(instruction, wide ? 2 : 1);
        words[1 + instruction.sources().length] = (int) literal;
        if (wide) {
            words[2] = (int) (literal >> Integer.SIZE);
        }
        return words;
    }
}
