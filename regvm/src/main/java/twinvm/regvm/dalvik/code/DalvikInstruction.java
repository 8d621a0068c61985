package twinvm.regvm.dalvik.code;

import java.util.Arrays;
import java.util.List;
import org.jf.dexlib2.Format;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.iface.instruction.DualReferenceInstruction;
import org.jf.dexlib2.iface.instruction.FiveRegisterInstruction;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.iface.instruction.OneRegisterInstruction;
import org.jf.dexlib2.iface.instruction.ReferenceInstruction;
import org.jf.dexlib2.iface.instruction.RegisterRangeInstruction;
import org.jf.dexlib2.iface.instruction.ThreeRegisterInstruction;
import org.jf.dexlib2.iface.instruction.TwoRegisterInstruction;
import org.jf.dexlib2.iface.instruction.WideLiteralInstruction;
import org.jf.dexlib2.iface.reference.CallSiteReference;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodProtoReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jf.dexlib2.iface.reference.Reference;
import org.jf.dexlib2.iface.reference.TypeReference;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.flow.RegisterCode;

/**
 * One Dalvik instruction, independent of its format: {@code add-int v0, v0, v1} and {@code add-int/2addr v0, v1} have
 * the same destination and sources, and a range call lists its registers like any other call.
 *
 * @param offset in 16-bit code units
 * @param destination the register written, or {@link #NO_REGISTER}
 * @param sources the registers read, in the order of the {@link OperandTypes}; a call lists both halves of a pair
 */
public record DalvikInstruction(Instruction encoded, Opcode opcode, int offset, int destination, int[] sources) {
    public static final int NO_REGISTER = RegisterCode.NO_REGISTER;

    static DalvikInstruction decode(Instruction encoded, int offset) {
        Opcode opcode = encoded.getOpcode();
        OperandTypes operandTypes = OperandTypes.of(opcode);
        int[] registers = getEncodedRegisters(encoded);
        if (operandTypes.writes() == OperandTypes.NOTHING) {
            return new DalvikInstruction(encoded, opcode, offset, NO_REGISTER, registers);
        }
        boolean twoAddress = operandTypes.reads().length() == registers.length;
        int[] sources = twoAddress ? registers : Arrays.copyOfRange(registers, 1, registers.length);
        return new DalvikInstruction(encoded, opcode, offset, registers[0], sources);
    }

    /** The register operands in encoding order. */
    static int[] getEncodedRegisters(Instruction encoded) {
        if (encoded instanceof ThreeRegisterInstruction three) {
            return new int[] {three.getRegisterA(), three.getRegisterB(), three.getRegisterC()};
        }
        if (encoded instanceof TwoRegisterInstruction two) {
            return new int[] {two.getRegisterA(), two.getRegisterB()};
        }
        if (encoded instanceof OneRegisterInstruction one) {
            return new int[] {one.getRegisterA()};
        }
        if (encoded instanceof FiveRegisterInstruction list) {
            int[] all = {
                list.getRegisterC(), list.getRegisterD(), list.getRegisterE(), list.getRegisterF(), list.getRegisterG()
            };
            if (list.getRegisterCount() > all.length) {
                throw new InvalidCodeException("a register list holds at most five registers");
            }
            return Arrays.copyOf(all, list.getRegisterCount());
        }
        if (encoded instanceof RegisterRangeInstruction range) {
            int[] registers = new int[range.getRegisterCount()];
            for (int i = 0; i < registers.length; i++) {
                registers[i] = range.getStartRegister() + i;
            }
            return registers;
        }
        return new int[0];
    }

    /** Its row in {@link DalvikOpcodes}. */
    public OpcodeDefinition getDefinition() {
        return DalvikOpcodes.INSTANCE.getOpcode(opcode);
    }

    public OperandTypes getOperandTypes() {
        return OperandTypes.of(opcode);
    }

    public int getCodeUnits() {
        return encoded.getCodeUnits();
    }

    /** Already shifted, for the {@code /high16} forms. */
    public long getLiteral() {
        return ((WideLiteralInstruction) encoded).getWideLiteral();
    }

    public Reference getReference() {
        return ((ReferenceInstruction) encoded).getReference();
    }

    /** The descriptor of the type that the instruction names. */
    public String getType() {
        return ((TypeReference) getReference()).getType();
    }

    public FieldReference getField() {
        return (FieldReference) getReference();
    }

    public MethodReference getMethod() {
        return (MethodReference) getReference();
    }

    /** The types that this call passes, without its receiver. */
    public List<? extends CharSequence> getParameterTypes() {
        MethodProtoReference prototype = findCallSitePrototype();
        return prototype == null ? getMethod().getParameterTypes() : prototype.getParameterTypes();
    }

    /** The return type at this call site. */
    public String getReturnType() {
        MethodProtoReference prototype = findCallSitePrototype();
        return prototype == null ? getMethod().getReturnType() : prototype.getReturnType();
    }

    /** Null if the call has the types of the method that it names. */
    private @Nullable MethodProtoReference findCallSitePrototype() {
        if (encoded instanceof DualReferenceInstruction polymorphic) {
            return (MethodProtoReference) polymorphic.getReference2();
        }
        return getReference() instanceof CallSiteReference site ? site.getMethodProto() : null;
    }

    public boolean hasLiteral() {
        return encoded instanceof WideLiteralInstruction;
    }

    public boolean isMoveResult() {
        return isBetween(Opcode.MOVE_RESULT, Opcode.MOVE_RESULT_OBJECT);
    }

    /** Whether it copies one register to another. */
    public boolean isMove() {
        return isBetween(Opcode.MOVE, Opcode.MOVE_OBJECT_16);
    }

    public boolean accessesElement() {
        return isBetween(Opcode.AGET, Opcode.APUT_SHORT);
    }

    /** Whether it writes a field or an array element. */
    public boolean isStore() {
        return destination == NO_REGISTER && isBetween(Opcode.AGET, Opcode.SPUT_SHORT);
    }

    private boolean isBetween(Opcode first, Opcode last) {
        return opcode.ordinal() >= first.ordinal() && opcode.ordinal() <= last.ordinal();
    }

    public boolean isCall() {
        return opcode.setsResult() && !isFilledNewArray();
    }

    public boolean isSuperCall() {
        return opcode == Opcode.INVOKE_SUPER || opcode == Opcode.INVOKE_SUPER_RANGE;
    }

    public boolean isFilledNewArray() {
        return opcode == Opcode.FILLED_NEW_ARRAY || opcode == Opcode.FILLED_NEW_ARRAY_RANGE;
    }

    /** For a call: whether its first register is the receiver. */
    public boolean hasReceiver() {
        return opcode != Opcode.INVOKE_STATIC
                && opcode != Opcode.INVOKE_STATIC_RANGE
                && opcode != Opcode.INVOKE_CUSTOM
                && opcode != Opcode.INVOKE_CUSTOM_RANGE;
    }

    public boolean isSwitch() {
        return opcode == Opcode.PACKED_SWITCH || opcode == Opcode.SPARSE_SWITCH;
    }

    /** A {@code goto} or an {@code if}. */
    public boolean isJump() {
        Format format = opcode.format;
        return format == Format.Format10t
                || format == Format.Format20t
                || format == Format.Format30t
                || format == Format.Format21t
                || format == Format.Format22t;
    }

    public boolean canThrow() {
        return opcode.canThrow() || opcode == Opcode.FILL_ARRAY_DATA; // dexlib2's table omits it
    }
}
