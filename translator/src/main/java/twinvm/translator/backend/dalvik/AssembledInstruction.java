package twinvm.translator.backend.dalvik;

import java.util.List;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction10t;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction20t;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction21t;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction22t;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction30t;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction31t;
import org.jspecify.annotations.Nullable;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.ir.SsaInstruction;

/** An instruction at its final index. One that has an offset is encoded last, after branch relaxation. */
final class AssembledInstruction {

    final SsaInstruction source;
    Opcode opcode;
    int[] registers = {};
    int address;

    @Nullable
    ImmutableInstruction encoded;

    /** The target of a {@code goto} or an {@code if}, or the targets of a switch. */
    List<MachineBlock> targets = List.of();

    AssembledInstruction(Opcode opcode, SsaInstruction source) {
        this.opcode = opcode;
        this.source = source;
    }

    int getCodeUnits() {
        return encoded != null ? encoded.getCodeUnits() : opcode.format.size / 2;
    }

    boolean isGoto() {
        return opcode == Opcode.GOTO || opcode == Opcode.GOTO_16 || opcode == Opcode.GOTO_32;
    }

    /** Widens a {@code goto} to encode {@code offset}, and returns whether it grew. Only {@code goto/32} allows 0. */
    boolean relaxGoto(int offset) {
        Opcode required = offset == 0 || offset != (short) offset
                ? Opcode.GOTO_32
                : offset == (byte) offset ? Opcode.GOTO : Opcode.GOTO_16;
        boolean grows = required.compareTo(opcode) > 0;
        if (grows) {
            opcode = required;
        }
        return grows;
    }

    void encodeOffset(int offset) {
        encoded = switch (opcode.format) {
            case Format10t -> new ImmutableInstruction10t(opcode, offset);
            case Format20t -> new ImmutableInstruction20t(opcode, offset);
            case Format30t -> new ImmutableInstruction30t(opcode, offset);
            case Format21t -> new ImmutableInstruction21t(opcode, registers[0], offset);
            case Format22t -> new ImmutableInstruction22t(opcode, registers[0], registers[1], offset);
            default -> new ImmutableInstruction31t(opcode, registers[0], offset);
        };
    }
}
