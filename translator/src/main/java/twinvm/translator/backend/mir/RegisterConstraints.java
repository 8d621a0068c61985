package twinvm.translator.backend.mir;

import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.regalloc.Web;

/** Which registers a target's operand fields can encode. A limit is the number of them; a move can name any. */
public interface RegisterConstraints {
    /** The number of <em>low</em> registers, which every field can encode. */
    int getLowRegisterCount();

    int getOperandLimit(SsaInstruction instruction);

    int getResultLimit(SsaInstruction instruction);

    /** Whether all registers of {@code web} are low if it starts at {@code register}. */
    default boolean isLow(Web web, int register) {
        return register + web.width <= getLowRegisterCount();
    }
}
