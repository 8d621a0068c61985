package twinvm.dispatch.jit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.codegen.HostAssembler;

/**
 * A guest frame as the compiler tracks it, from one instruction to the next. Each slot has a host local, its
 * <em>home</em>. But a push of a constant or of another slot generates no code: the slot becomes a <em>copy</em>, which
 * is stored only where control flow merges or leaves. So {@code iload; iload; iadd} is one host addition.
 */
final class VirtualFrame {
    /** The store that would make a slot's home current. */
    record DeferredStore(Value home, Value value) {
        void emit(HostAssembler code) {
            value.emitLoad(code, home.type());
            home.emitStore(code, home.type());
        }
    }

    final SlotUsage usage;

    /** The types of all host locals up to {@link #firstFreeLocal}, in the form of ASM's frames. */
    final Object[] localTypes;

    final int firstFreeLocal;

    private final CodeAssembler code;
    private final Facts facts;
    private final @Nullable Value[] homes;
    private final @Nullable Value[] copies;

    /** The copies whose home is stale. */
    private final BitSet deferred = new BitSet();

    /**
     * Assigns the host locals that follow {@code outerTypes}, from {@code firstLocal} on.
     *
     * @param arguments the values of an inlined callee's arguments, which become the homes of those that it never writes
     */
    VirtualFrame(
            CodeAssembler code, Facts facts, SlotUsage usage, Object[] outerTypes, int firstLocal, Value... arguments) {
        this.code = code;
        this.facts = facts;
        this.usage = usage;
        this.homes = new Value[usage.used.length()];
        this.copies = new Value[homes.length];
        List<Object> types = new ArrayList<>(Arrays.asList(outerTypes));
        int local = firstLocal;
        for (int slot = usage.used.nextSetBit(0); slot >= 0; slot = usage.used.nextSetBit(slot + 1)) {
            Type type = usage.getType(slot);
            if (slot < arguments.length && !usage.written.get(slot)) {
                homes[slot] = arguments[slot];
            } else {
                homes[slot] = Value.ofLocal(local, type);
                types.add(type.getSize() == 2 ? Opcodes.LONG : Opcodes.INTEGER);
                local += type.getSize();
            }
        }
        this.localTypes = types.toArray();
        this.firstFreeLocal = local;
    }

    Value getHome(int slot) {
        return Objects.requireNonNull(homes[slot]);
    }

    Value getValue(int slot) {
        Value copy = copies[slot];
        return copy != null ? copy : getHome(slot);
    }

    void load(int slot, Type as) {
        getValue(slot).emitLoad(code, as);
    }

    /** Stores the top of the host's operand stack, which has the type {@code from}, in {@code slot}. */
    void store(int slot, Type from, boolean isNonZero) {
        Value home = getHome(slot);
        discardCopy(slot);
        for (int other = 0; other < copies.length; other++) {
            Value copy = copies[other];
            if (copy != null && copy.local() == home.local()) {
                flushSlot(other);
                discardCopy(other);
            }
        }
        home.emitStore(code, from);
        facts.setNonZero(home, isNonZero);
    }

    void assign(int slot, Value value) {
        Type type = getHome(slot).type();
        value.emitLoad(code, type);
        store(slot, type, facts.isNonZero(value));
    }

    /** Makes {@code slot}, which has just been pushed, a copy of {@code value}. */
    void push(int slot, Value value) {
        copies[slot] = value;
        deferred.set(slot);
    }

    void clear(int slot) {
        assign(slot, Value.ofConstant(0, Type.INT_TYPE));
    }

    /** Discards the copies in the slots from {@code top} on, which have been popped. */
    void popTo(int top) {
        for (int slot = top; slot < copies.length; slot++) {
            discardCopy(slot);
        }
    }

    private void discardCopy(int slot) {
        copies[slot] = null;
        deferred.clear(slot);
    }

    /** Makes the homes of the slots below {@code top} current. */
    void flush(int top) {
        for (int slot = deferred.nextSetBit(0); slot >= 0 && slot < top; slot = deferred.nextSetBit(slot + 1)) {
            flushSlot(slot);
        }
    }

    private void flushSlot(int slot) {
        if (deferred.get(slot)) {
            new DeferredStore(getHome(slot), getValue(slot)).emit(code);
            facts.setNonZero(getHome(slot), facts.isNonZero(getValue(slot)));
            deferred.clear(slot);
        }
    }

    /** What {@link #flush} would generate for all slots, for an exit to generate instead. */
    List<DeferredStore> getDeferredStores() {
        List<DeferredStore> stores = new ArrayList<>();
        for (int slot = deferred.nextSetBit(0); slot >= 0; slot = deferred.nextSetBit(slot + 1)) {
            stores.add(new DeferredStore(getHome(slot), getValue(slot)));
        }
        return stores;
    }

    void emitShuffle(DecodedInstruction instruction) {
        int base = SlotUsage.getShuffleBase(instruction);
        int popCount = instruction.getHandler().getPopCount();
        int[] from = SlotUsage.getShuffleSources(instruction);
        int keptCount = 0;
        while (keptCount < from.length && from[keptCount] == base + keptCount) {
            keptCount++;
        }
        if (keptCount == popCount) {
            for (int i = keptCount; i < from.length; i++) {
                push(base + i, getValue(from[i]));
            }
            return;
        }
        for (int i = keptCount; i < from.length; i++) {
            load(from[i], usage.getType(base + i));
        }
        popTo(base + keptCount);
        for (int i = from.length - 1; i >= keptCount; i--) {
            store(base + i, usage.getType(base + i), false);
        }
    }
}
