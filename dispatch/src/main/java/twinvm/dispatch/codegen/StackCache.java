package twinvm.dispatch.codegen;

import static twinvm.dispatch.codegen.LoopAssembler.STACK;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Type;

/**
 * The operand stack within one case of the switch loop. A value that the case both pushes and pops stays in a host
 * local, and {@code sp} is updated once. A position is a distance in slots from the top at the start of the case.
 */
public final class StackCache {
    private static final int SP = LoopAssembler.BASE;

    private record CachedValue(int local, Type bits) {}

    private final HostAssembler code;
    private final Map<Integer, CachedValue> cached = new HashMap<>();
    private final Set<Integer> dirtyPositions = new TreeSet<>();
    private int top;
    private int spPosition;
    private int lowestPopped;
    private int nextLocal = LoopAssembler.FIRST_TEMPORARY;

    public StackCache(HostAssembler code) {
        this.code = code;
    }

    /** The popped slots stay readable through {@link #loadPopped} until the next push. */
    public void pop(int slotCount) {
        for (int i = 0; i < slotCount; i++) {
            dirtyPositions.remove(top--);
        }
        lowestPopped = top + 1;
    }

    /** Loads the value at {@code distance} slots above the lowest popped slot. */
    public void loadPopped(int distance, Type type) {
        load(lowestPopped + distance, type);
    }

    private void load(int position, Type type) {
        CachedValue value = cached.get(position);
        if (value != null) {
            code.load(value.local, value.bits);
            code.reinterpret(value.bits, type);
        } else {
            loadSlotAddress(position);
            code.loadSlot(type);
        }
    }

    /** Pushes the value that {@code emitValue} generates. With {@code endsCase}, it is stored directly in the frame. */
    public void push(Type type, Runnable emitValue, boolean endsCase) {
        int position = top + 1;
        top += type.getSize();
        if (endsCase) {
            synchronize();
            loadSlotAddress(position);
            emitValue.run();
            code.storeSlot(type);
        } else {
            emitValue.run();
            Type bits = HostAssembler.getBitsType(type);
            code.reinterpret(type, bits);
            cacheValue(position, storeInLocal(bits));
            cached.remove(position + 1);
        }
    }

    /** Replaces the top slots, one for each letter of {@code before}, by those that {@code after} names. */
    public void shuffle(String before, String after) {
        int base = top + 1 - before.length();
        Map<Character, CachedValue> values = new HashMap<>();
        for (int i = 0; i < before.length() && !after.isEmpty(); i++) {
            if (!cached.containsKey(base + i)) {
                load(base + i, Type.LONG_TYPE);
                cached.put(base + i, storeInLocal(Type.LONG_TYPE));
            }
            values.put(before.charAt(i), cached.get(base + i));
        }
        pop(after.startsWith(before) ? 0 : before.length());
        while (top + 1 < base + after.length()) {
            top++;
            cacheValue(top, Objects.requireNonNull(values.get(after.charAt(top - base))));
        }
    }

    /** Reserves a host local for a value of {@code type} until the end of the case. */
    public int allocateLocal(Type type) {
        nextLocal += type.getSize();
        return nextLocal - type.getSize();
    }

    /** The first host local that is not reserved. */
    public int getFirstFreeLocal() {
        return nextLocal;
    }

    /** Whether every value on the operand stack is in the frame. */
    public boolean isFlushed() {
        return dirtyPositions.isEmpty();
    }

    /** Writes the cached values to the frame. */
    public void flush() {
        for (int position : dirtyPositions) {
            loadSlotAddress(position);
            load(position, Type.LONG_TYPE);
            code.storeSlot(Type.LONG_TYPE);
        }
        dirtyPositions.clear();
    }

    /** Updates {@code sp} and the frame, before control leaves the case. */
    public void synchronize() {
        if (spPosition != top) {
            code.iinc(SP, top - spPosition);
            spPosition = top;
        }
        flush();
    }

    private CachedValue storeInLocal(Type bits) {
        CachedValue value = new CachedValue(allocateLocal(bits), bits);
        code.store(value.local, bits);
        return value;
    }

    private void cacheValue(int position, CachedValue value) {
        cached.put(position, value);
        dirtyPositions.add(position);
    }

    private void loadSlotAddress(int position) {
        code.loadObject(STACK);
        code.loadSum(SP, position - spPosition);
    }
}
