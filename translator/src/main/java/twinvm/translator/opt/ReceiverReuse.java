package twinvm.translator.opt;

import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Replaces the result of {@code StringBuilder.append} by its receiver, so that the result needs no register. */
final class ReceiverReuse {
    private ReceiverReuse() {}

    static void run(SsaMethod method) {
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (current.op == Op.INVOKE && current.isUsed() && LibraryMethodEffects.returnsReceiver(current)) {
                    current.replaceUsesWith(current.getOperand(0));
                    method.remarks.add(current, "its result is its receiver");
                }
            }
        }
    }
}
