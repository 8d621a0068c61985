package twinvm.translator.backend.dalvik;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.regalloc.Web;
import twinvm.translator.regalloc.Webs;

/**
 * Chooses the consecutive registers of each range call so that as many arguments as possible are computed directly into
 * them, or are parameters that arrive there. The other registers are reserved for moves just before the call.
 */
final class RangeCallAssignment {
    private record Call(SsaInstruction instruction, double frequency) implements Comparable<Call> {
        @Override
        public int compareTo(Call other) {
            return Double.compare(other.frequency, frequency);
        }
    }

    private static final int MAX_CONSTANT_USERS = 3;
    private static final int IMPOSSIBLE = Integer.MAX_VALUE;

    private final SsaMethod method;
    private final Webs webs;
    private final RegisterFrame registers;

    RangeCallAssignment(SsaMethod method, Webs webs, RegisterFrame registers) {
        this.method = method;
        this.webs = webs;
        this.registers = registers;
    }

    boolean assignAll(int lowest) {
        List<Call> calls = new ArrayList<>();
        for (SsaInstruction call : webs.rangeCalls) {
            calls.add(new Call(call, method.getFrequencies().getFrequency(call.getBlock())));
        }
        Collections.sort(calls);
        for (Call call : calls) {
            int first = findBestRange(call, lowest);
            if (first == Web.NONE) {
                return false;
            }
            countMoves(call, first, true);
            registers.setRangeStart(call.instruction, first);
        }
        return true;
    }

    private int findBestRange(Call call, int lowest) {
        int width = call.instruction.getOperandWidth();

        int best = Web.NONE;
        int minMoveCount = IMPOSSIBLE;
        for (int first = lowest; first + width <= registers.limit && minMoveCount > 0; first++) {
            int moves = countMoves(call, first, false);
            if (moves < minMoveCount) {
                best = first;
                minMoveCount = moves;
            }
            if (first >= RegisterLimits.FOUR_BIT && moves != IMPOSSIBLE && !registers.isUsed(first)) {
                first = Math.max(
                        first, registers.firstParameter - width); // the unused registers in between are equivalent
            }
        }
        return best;
    }

    /** Counts the moves that a range starting at {@code first} needs. With {@code commit}, assigns its registers. */
    private int countMoves(Call call, int first, boolean commit) {
        SsaInstruction instruction = call.instruction;
        int position = webs.liveness.getUsePosition(instruction);
        int moves = 0;
        int register = first;
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            Web web = webs.getWeb(instruction.getOperand(i));

            // A constant with many users would occupy the register during the other calls too.
            boolean shared = instruction.getOperand(i).isConstant()
                    && instruction.getOperand(i).getUsers().size() > MAX_CONSTANT_USERS;
            if (web.register == Web.NONE && !shared && canAssign(web, register, call) && isFirstUse(instruction, i)) {
                if (commit) {
                    registers.assign(web, register);
                }
            } else if (web.register != register) {
                if (!registers.isFree(register, web.width, position)) {
                    return IMPOSSIBLE;
                }
                moves++;
                if (commit) {
                    registers.reserve(register, web.width, position);
                }
            }
            register += web.width;
        }
        return moves;
    }

    private boolean canAssign(Web web, int register, Call call) {
        return (RegisterLimits.INSTANCE.isLow(web, register) || web.spillWeight < call.frequency)
                && registers.fits(web, register);
    }

    private boolean isFirstUse(SsaInstruction call, int index) {
        for (int i = 0; i < index; i++) {
            if (webs.getWeb(call.getOperand(i)) == webs.getWeb(call.getOperand(index))) {
                return false;
            }
        }
        return true;
    }
}
