package twinvm.runtime.invoke;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.objects.GuestObjects;

/**
 * Numbers the kinds of variable handle, so that a site finds its code for a handle in a table. A substitution gives
 * {@code VarHandle} a field for the number, which is 0 until the handle is first used.
 */
final class VarHandleKinds {
    /**
     * Handles of one kind run the same code.
     *
     * @param implementation the class that has a static method for each access mode
     * @param holder for the handle of an instance field, the class of the objects that it accepts
     */
    record Kind(
            GuestClass implementation,
            boolean isExact,
            @Nullable GuestClass holder,
            @Nullable GuestField field) {}

    /** Wraps the handle of a static field whose class is not yet initialized. */
    private static final String LAZY_HANDLE = "java/lang/invoke/LazyInitializingVarHandle";

    final int numberOffset;

    private final GuestObjects objects;
    private final List<@Nullable Kind> kinds = new ArrayList<>();
    private final Map<List<Object>, Integer> numbers = new HashMap<>();
    private final BitSet freeNumbers = new BitSet();

    VarHandleKinds(GuestObjects objects, GuestClass varHandle) {
        this.objects = objects;
        this.numberOffset = varHandle.getFieldOffset("kindInVm");
    }

    Kind getKind(int number) {
        return Objects.requireNonNull(kinds.get(number - 1));
    }

    /** Frees the numbers of the kinds whose holder class has been unloaded, and returns all free numbers. */
    BitSet removeUnloadedKinds() {
        for (int index = 0; index < kinds.size(); index++) {
            Kind kind = kinds.get(index);
            if (kind != null && kind.holder() != null && kind.holder().isUnloaded()) {
                kinds.set(index, null);
                freeNumbers.set(index + 1);
            }
        }
        numbers.values().removeIf(freeNumbers::get);
        return freeNumbers;
    }

    int getKindNumber(int[] memory, int handle) {
        if (memory[handle + numberOffset] == 0) {
            memory[handle + numberOffset] = classify(memory, handle);
        }
        return memory[handle + numberOffset];
    }

    private int classify(int[] memory, int handle) {

        GuestClass type = objects.getMethodArea().getClassOf(memory, handle);
        if (type.getName().equals(LAZY_HANDLE)) {
            return getKindNumber(memory, objects.getInt(handle, "target"));
        }
        boolean isExact = objects.getInt(handle, "exact") != 0;
        boolean isOfField = type.getName().contains("$FieldInstance");
        GuestClass holder =
                isOfField ? objects.getMirrors().getMirroredClass(objects.getInt(handle, "receiverType")) : null;
        long offset = isOfField ? objects.getLong(handle, "fieldOffset") : 0;
        List<Object> key = Arrays.asList(type, isExact, holder, offset);
        Integer number = numbers.get(key);
        if (number == null) {
            if (freeNumbers.isEmpty()) {
                kinds.add(null);
                freeNumbers.set(kinds.size());
            }
            number = freeNumbers.nextSetBit(0);
            freeNumbers.clear(number);
            kinds.set(number - 1, new Kind(type, isExact, holder, findFieldAt(holder, offset)));
            numbers.put(key, number);
        }
        return number;
    }

    private static @Nullable GuestField findFieldAt(@Nullable GuestClass type, long offset) {
        if (type == null) {
            return null;
        }
        for (GuestField field : type.getLayout().getFields()) {
            if (!field.hasAnyFlag(Opcodes.ACC_STATIC) && field.getUnsafeOffset() == offset) {
                return field;
            }
        }
        return findFieldAt(type.getSuperclass(), offset);
    }
}
