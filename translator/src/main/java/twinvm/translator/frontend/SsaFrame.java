package twinvm.translator.frontend;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaInstruction;

/** The locals and then the operand stack, holding SSA values. The second slot of a long or double is empty. */
final class SsaFrame {
    private static final int SPARE_SLOTS = 8;

    private final int localSlots;
    private @Nullable SsaInstruction[] slots;
    private int top;

    SsaFrame(int localSlots) {
        this.localSlots = localSlots;
        this.slots = new SsaInstruction[localSlots + SPARE_SLOTS];
        this.top = localSlots;
    }

    /** The first free slot. */
    int getTop() {
        return top;
    }

    void setTop(int slot) {
        if (slot < localSlots) {
            throw new IllegalArgumentException("the operand stack underflows");
        }
        top = slot;
        if (top + SPARE_SLOTS > slots.length) {
            slots = Arrays.copyOf(slots, 2 * top + SPARE_SLOTS);
        }
    }

    @Nullable
    SsaInstruction peek(int slot) {
        return slots[slot];
    }

    SsaInstruction get(int slot) {
        SsaInstruction value = slots[slot];
        if (value == null) {
            throw new IllegalArgumentException("slot " + slot + " is read but holds no value");
        }
        return value;
    }

    void set(int slot, SsaInstruction value) {
        if (value.slot == SsaInstruction.NO_SLOT) {
            value.slot = slot;
        }
        slots[slot] = value;
        if (value.kind.width == 2) {
            slots[slot + 1] = null;
        }
    }

    void push(SsaInstruction value) {
        if (value.kind != Kind.VOID) {
            set(top, value);
            setTop(top + value.kind.width);
        }
    }

    SsaInstruction pop() {
        setTop(top - 1);
        if (slots[top] == null) {
            setTop(top - 1);
        }
        return get(top);
    }

    /** Pops {@code count} values and appends them to the operands of {@code user}, the deepest first. */
    SsaInstruction popOperands(SsaInstruction user, int count) {
        if (count > 0) {
            SsaInstruction last = pop();
            popOperands(user, count - 1).addOperand(last);
        }
        return user;
    }

    /** A copy of the slots in {@code liveLocals}, and of the operand stack if {@code withStack}. */
    @Nullable
    SsaInstruction[] save(BitSet liveLocals, boolean withStack) {
        @Nullable SsaInstruction[] state = new SsaInstruction[withStack ? top : localSlots];
        for (int slot = liveLocals.nextSetBit(0); slot >= 0; slot = liveLocals.nextSetBit(slot + 1)) {
            state[slot] = get(slot);
        }
        System.arraycopy(slots, localSlots, state, localSlots, state.length - localSlots);
        return state;
    }

    void restore(@Nullable SsaInstruction[] state) {
        setTop(state.length);
        System.arraycopy(state, 0, slots, 0, state.length);
    }
}
