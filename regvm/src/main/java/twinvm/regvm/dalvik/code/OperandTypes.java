package twinvm.regvm.dalvik.code;

import org.jf.dexlib2.Opcode;
import twinvm.regvm.flow.RegisterKinds;

/**
 * What an opcode writes and reads, one letter for each register operand. {@link DalvikOpcodes} has them as
 * {@code "I=JJ"}: writes an int, and reads two longs.
 *
 * <pre>
 *   I int     J long      N int or float      L reference
 *   F float   D double    W long or double    E int or reference    - nothing
 * </pre>
 *
 * Calls and {@code filled-new-array} read a list of registers, which their descriptor explains.
 */
public record OperandTypes(char writes, String reads) {
    public static final char NOTHING = '-';

    /** @throws InvalidCodeException for an opcode that only a device's own optimizer writes */
    public static OperandTypes of(Opcode opcode) {
        return DalvikOpcodes.INSTANCE.getOperandTypes(opcode);
    }

    /** Whether an operand with this letter, or a type whose descriptor starts with it, takes a register pair. */
    public static boolean isWide(char letter) {
        return RegisterKinds.isWide(letter);
    }
}
