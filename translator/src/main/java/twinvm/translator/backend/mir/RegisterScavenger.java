package twinvm.translator.backend.mir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.regalloc.Web;
import twinvm.translator.regalloc.Webs;

/**
 * Finds a low register for the duration of one instruction, evicting the cheapest web to a high register if none is
 * free.
 */
final class RegisterScavenger {
    private record ScavengedRegister(SsaInstruction value, int register, int position) {}

    private static final int MAX_TRACKED_REGISTERS = 8;

    private final Webs webs;
    private final RegisterFrame registers;
    private final int lowRegisterCount;
    /** The registers that the current instruction already uses. */
    private final BitSet claimed = new BitSet();

    /** The most recently scavenged registers, oldest first, which may still hold their values. */
    private final List<ScavengedRegister> scavenged = new ArrayList<>();

    private boolean evicted;

    RegisterScavenger(Webs webs, RegisterFrame registers, int lowRegisterCount) {
        this.lowRegisterCount = lowRegisterCount;
        this.webs = webs;
        this.registers = registers;
    }

    /** Whether any web was reassigned, which invalidates the instructions selected so far. */
    boolean hasEvicted() {
        return evicted;
    }

    void startInstruction() {
        claimed.clear();
    }

    void claim(int register, int width) {
        claimed.set(register, register + width);
    }

    /** Call at the start of a block that has a predecessor other than the preceding block. */
    void invalidateContents() {
        scavenged.clear();
    }

    /** A scavenged register below {@code registerLimit} that still holds {@code value}, or {@link Web#NONE}. */
    int findRegisterHolding(SsaInstruction value, int position, int registerLimit) {
        int width = value.kind.width;
        for (ScavengedRegister entry : scavenged) {
            if (entry.value == value
                    && entry.register + width <= registerLimit
                    && registers.isFree(entry.register, width, entry.position, position + 1)) {
                claim(entry.register, width);
                return entry.register;
            }
        }
        return Web.NONE;
    }

    int scavenge(SsaInstruction value, int position, int registerLimit) {
        int width = value.kind.width;
        int found = findFree(width, position, registerLimit);
        while (found == Web.NONE && evictOne(position, registerLimit)) {
            found = findFree(width, position, registerLimit);
        }
        if (found == Web.NONE) {
            return registers.recordOverflow();
        }
        registers.markUsed(found, width);
        claim(found, width);
        for (int i = scavenged.size() - 1; i >= 0; i--) {
            ScavengedRegister entry = scavenged.get(i);
            boolean overwritten = entry.register < found + width && found < entry.register + entry.value.kind.width;
            if (overwritten || (i == 0 && scavenged.size() == MAX_TRACKED_REGISTERS)) {
                scavenged.remove(i);
            }
        }
        scavenged.add(new ScavengedRegister(value, found, position));
        return found;
    }

    private int findFree(int width, int position, int registerLimit) {
        // Webs are assigned from the lowest register, so the highest keeps its value longest.
        for (int i = 0; i + width <= Math.min(registerLimit, registers.limit); i++) {
            int register = registerLimit == lowRegisterCount ? Math.min(registerLimit, registers.limit) - width - i : i;
            if (isUnclaimed(register, width) && registers.isFree(register, width, position)) {
                return register;
            }
        }
        return Web.NONE;
    }

    private boolean isUnclaimed(int register, int width) {
        return !claimed.get(register) && !claimed.get(register + width - 1);
    }

    private boolean evictOne(int position, int registerLimit) {
        Web cheapest = null;
        for (SsaInstruction value : webs.values) {
            Web web = webs.getWeb(value);
            boolean candidate = web.register < registerLimit
                    && (cheapest == null || web.spillWeight < cheapest.spillWeight)
                    && web.interval.overlaps(position, position + 1)
                    && isUnclaimed(web.register, web.width);
            if (candidate) {
                cheapest = web;
            }
        }
        int spillRegister = cheapest == null ? Web.NONE : findSpillRegister(cheapest, registerLimit);
        if (cheapest == null || spillRegister == Web.NONE) {
            return false;
        }
        int vacated = cheapest.register;
        registers.release(cheapest);
        reserveRangeRegisters(cheapest, vacated);
        registers.assign(cheapest, spillRegister);
        evicted = true;
        return true;
    }

    /**
     * A range call that used {@code web} in {@code vacated} will now move it there, so that register stays reserved.
     */
    private void reserveRangeRegisters(Web web, int vacated) {
        for (SsaInstruction call : webs.rangeCalls) {
            int position = webs.liveness.getUsePosition(call);
            int offset = vacated - registers.getRangeStart(call);
            if (offset >= 0 && offset < call.getOperandWidth() && web.interval.overlaps(position, position + 1)) {
                registers.reserve(vacated, web.width, position);
            }
        }
    }

    private int findSpillRegister(Web web, int registerLimit) {
        int incomingRegister = registers.firstParameter + web.parameterOffset;
        boolean usesIncomingRegister = web.parameterOffset != Web.NONE
                && incomingRegister >= registerLimit
                && registers.fits(web, incomingRegister);
        return usesIncomingRegister ? incomingRegister : registers.findFirstFit(web, registerLimit);
    }
}
