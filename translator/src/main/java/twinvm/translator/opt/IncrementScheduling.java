package twinvm.translator.opt;

import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Moves {@code i + 1} after the block's last use of the old {@code i}, as in {@code a[i++] = x}. The two values can
 * then share a register, and the loop needs no move.
 */
final class IncrementScheduling {
    private static final int MAX_DISTANCE = 32;

    private IncrementScheduling() {}

    static void run(SsaMethod method) {
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction current = block.getTerminator(); current != null; ) {
                SsaInstruction previous = current.getPrevious();
                if (CodeMotion.isMovable(current) && feedsPhi(current, 2)) {
                    delay(current);
                }
                current = previous;
            }
        }
    }

    private static boolean feedsPhi(SsaInstruction value, int depth) {
        for (SsaInstruction user : value.getUsers()) {
            boolean isIncrement = depth > 0 && user.op == Op.LITERAL && user.kind == value.kind;
            if (user.op == Op.PHI || (isIncrement && feedsPhi(user, depth - 1))) {
                return true;
            }
        }
        return false;
    }

    private static void delay(SsaInstruction increment) {
        SsaInstruction lastUse = null;
        SsaInstruction current = increment.getNext();
        for (int distance = 0;
                distance < MAX_DISTANCE && current != null && !current.op.isTerminator() && !current.uses(increment);
                distance++) {
            if (current.uses(increment.getOperand(0))) {
                lastUse = current;
            }
            current = current.getNext();
        }
        if (lastUse != null) {
            lastUse.insertAfter(increment);
        }
    }
}
