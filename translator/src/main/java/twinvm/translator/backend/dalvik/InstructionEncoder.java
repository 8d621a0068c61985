package twinvm.translator.backend.dalvik;

import java.util.Arrays;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.iface.reference.Reference;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction10x;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction11n;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction11x;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction12x;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction21c;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction21ih;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction21lh;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction21s;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction22b;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction22c;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction22s;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction22x;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction23x;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction31i;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction32x;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction35c;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction3rc;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction45cc;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction4rcc;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction51l;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.Symbol;

/** Chooses the shortest encoding of an instruction that has no branch or payload offset. */
final class InstructionEncoder {
    private static final int HIGH16_INT_SHIFT = 16;
    private static final int HIGH16_LONG_SHIFT = 48;

    private InstructionEncoder() {}

    /** {@code registers} holds the final numbers of the instruction's registers. */
    static ImmutableInstruction encode(Opcode opcode, SsaInstruction source, int[] registers) {
        return switch (opcode) {
            case MOVE -> encodeMove(opcode, Opcode.MOVE_FROM16, Opcode.MOVE_16, registers[0], registers[1]);
            case MOVE_WIDE ->
                encodeMove(opcode, Opcode.MOVE_WIDE_FROM16, Opcode.MOVE_WIDE_16, registers[0], registers[1]);
            case MOVE_OBJECT ->
                encodeMove(opcode, Opcode.MOVE_OBJECT_FROM16, Opcode.MOVE_OBJECT_16, registers[0], registers[1]);
            case CONST -> encodeConstant(registers[0], (int) source.literal);
            case CONST_WIDE -> encodeWideConstant(registers[0], source.literal);
            default ->
                switch (opcode.format) {
                    case Format10x -> new ImmutableInstruction10x(opcode);
                    case Format11x -> new ImmutableInstruction11x(opcode, registers[0]);
                    case Format12x -> new ImmutableInstruction12x(opcode, registers[0], registers[1]);
                    case Format21c ->
                        new ImmutableInstruction21c(opcode, registers[0], DexReferences.toReference(source));
                    case Format22b ->
                        new ImmutableInstruction22b(opcode, registers[0], registers[1], (int) source.literal);
                    case Format22s ->
                        new ImmutableInstruction22s(opcode, registers[0], registers[1], (int) source.literal);
                    case Format22c ->
                        new ImmutableInstruction22c(
                                opcode, registers[0], registers[1], DexReferences.toReference(source));
                    case Format23x -> encodeThreeAddress(opcode, source, registers[0], registers[1], registers[2]);
                    default -> encodeCall(opcode, registers, source);
                };
        };
    }

    private static ImmutableInstruction encodeMove(Opcode shortest, Opcode from16, Opcode both16, int to, int from) {
        if (to >= RegisterLimits.EIGHT_BIT) {
            return new ImmutableInstruction32x(both16, to, from);
        }
        return Math.max(to, from) < RegisterLimits.FOUR_BIT
                ? new ImmutableInstruction12x(shortest, to, from)
                : new ImmutableInstruction22x(from16, to, from);
    }

    private static ImmutableInstruction encodeConstant(int register, int value) {
        if (register < RegisterLimits.FOUR_BIT && value >= -8 && value < 8) {
            return new ImmutableInstruction11n(Opcode.CONST_4, register, value);
        } else if (value == (short) value) {
            return new ImmutableInstruction21s(Opcode.CONST_16, register, value);
        } else if (Integer.numberOfTrailingZeros(value) >= HIGH16_INT_SHIFT) {
            return new ImmutableInstruction21ih(Opcode.CONST_HIGH16, register, value);
        }
        return new ImmutableInstruction31i(Opcode.CONST, register, value);
    }

    private static ImmutableInstruction encodeWideConstant(int register, long value) {
        if (value == (short) value) {
            return new ImmutableInstruction21s(Opcode.CONST_WIDE_16, register, (int) value);
        } else if (Long.numberOfTrailingZeros(value) >= HIGH16_LONG_SHIFT) {
            return new ImmutableInstruction21lh(Opcode.CONST_WIDE_HIGH16, register, value);
        } else if (value == (int) value) {
            return new ImmutableInstruction31i(Opcode.CONST_WIDE_32, register, (int) value);
        }
        return new ImmutableInstruction51l(Opcode.CONST_WIDE, register, value);
    }

    private static ImmutableInstruction encodeThreeAddress(Opcode opcode, SsaInstruction source, int a, int b, int c) {
        if (source.op == Op.BINARY && !source.operator.isComparison() && Math.max(b, c) < RegisterLimits.FOUR_BIT) {
            Opcode twoAddress = OpcodeSelector.toTwoAddressForm(opcode);
            if (a == b || (a == c && source.isCommutative())) {
                return new ImmutableInstruction12x(twoAddress, a, a == b ? c : b);
            }
        }
        return new ImmutableInstruction23x(opcode, a, b, c);
    }

    private static ImmutableInstruction encodeCall(Opcode opcode, int[] words, SsaInstruction call) {
        Reference target = DexReferences.toReference(call);
        boolean fitsList = words.length <= DalvikTargetInfo.MAX_LISTED_REGISTERS;
        for (int word : words) {
            fitsList &= word < RegisterLimits.FOUR_BIT;
        }
        int[] registers = Arrays.copyOf(words, DalvikTargetInfo.MAX_LISTED_REGISTERS);
        if (call.detail == CallKind.POLYMORPHIC && call.symbol instanceof Symbol.MethodRef method) {
            Reference prototype = DexReferences.createPrototype(method.descriptor());
            return fitsList
                    ? new ImmutableInstruction45cc(
                            opcode,
                            words.length,
                            registers[0],
                            registers[1],
                            registers[2],
                            registers[3],
                            registers[4],
                            target,
                            prototype)
                    : new ImmutableInstruction4rcc(
                            OpcodeSelector.toRangeForm(opcode), registers[0], words.length, target, prototype);
        }
        if (fitsList) {
            return new ImmutableInstruction35c(
                    opcode, words.length, registers[0], registers[1], registers[2], registers[3], registers[4], target);
        }
        return new ImmutableInstruction3rc(OpcodeSelector.toRangeForm(opcode), registers[0], words.length, target);
    }
}
