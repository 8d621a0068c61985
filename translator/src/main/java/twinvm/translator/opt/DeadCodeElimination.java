package twinvm.translator.opt;

import java.util.List;
import twinvm.translator.ir.KeepAlive;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Removes every value that no instruction with a side effect depends on, by marking and sweeping. */
final class DeadCodeElimination {
    private DeadCodeElimination() {}

    static void run(SsaMethod method) {
        KeepAlive.removeRedundant(method);
        List<SsaBlock> blocks = method.getBlocks();
        boolean[] live = new boolean[method.getIdLimit()];
        SsaInstruction[] pending = new SsaInstruction[method.getIdLimit()];
        int count = 0;
        for (SsaBlock block : blocks) {
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (!isRemovableIfUnused(method, current)) {
                    live[current.id] = true;
                    pending[count++] = current;
                }
            }
        }
        while (count > 0) {
            SsaInstruction user = pending[--count];
            for (int i = 0; i < user.getOperandCount(); i++) {
                if (!live[user.getOperand(i).id]) {
                    live[user.getOperand(i).id] = true;
                    pending[count++] = user.getOperand(i);
                }
            }
        }
        for (int b = blocks.size() - 1; b >= 0; b--) {
            sweep(method, blocks.get(b), live);
        }
    }

    private static void sweep(SsaMethod method, SsaBlock block, boolean[] live) {
        for (SsaInstruction current = block.getTerminator(); current != null; ) {
            SsaInstruction previous = current.getPrevious();
            if (!live[current.id]) {
                method.remarks.addIfAbsent(current, "its result is never used");
                method.remove(current);
            }
            current = previous;
        }
        for (int i = block.phis.size() - 1; i >= 0; i--) {
            if (!live[block.phis.get(i).id]) {
                block.phis.get(i).remove();
            }
        }
    }

    private static boolean isRemovableIfUnused(SsaMethod method, SsaInstruction instruction) {
        return switch (instruction.op) {
            case ARRAY_LENGTH -> method.isNeverNull(instruction.getOperand(0));
            case FIELD_LOAD ->
                method.fieldAssumptions.isPlain(instruction)
                        && (instruction.getOperandCount() == 0 || method.isNeverNull(instruction.getOperand(0)));
            default -> instruction.isPure();
        };
    }
}
