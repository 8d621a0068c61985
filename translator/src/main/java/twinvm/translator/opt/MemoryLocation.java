package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.CalleeEffects;
import twinvm.translator.ir.FieldAssumptions;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.Symbol;

/** A field, array element or array length, identified by its address operands; and its alias analysis. */
final class MemoryLocation {
    /** The loads and stores of this location, in reverse postorder. */
    final List<SsaInstruction> accesses = new ArrayList<>(2);

    final @Nullable SsaInstruction object;
    final @Nullable SsaInstruction index;
    /**
     * A field of another class might be volatile. Two loads of it can still merge if no other access separates them.
     */
    final boolean maybeVolatile;

    private final FieldAssumptions fieldAssumptions;
    private final CalleeEffects calleeEffects;
    private final SsaInstruction representative;
    private final Symbol.@Nullable FieldRef field;
    private final boolean isFinal;
    private final boolean assumesLibraryEffects;

    MemoryLocation(SsaMethod method, SsaInstruction access) {
        fieldAssumptions = method.fieldAssumptions;
        calleeEffects = method.calleeEffects;
        representative = access;
        object = DominatingConditions.findDereferencedOperand(access);
        field = isFieldAccess(access) ? access.getField() : null;
        index = field != null || access.op == Op.ARRAY_LENGTH ? null : access.getOperand(access.getOperandCount() - 1);
        maybeVolatile = field != null && !fieldAssumptions.isPlain(access);
        isFinal = field != null && fieldAssumptions.isFinal(access);
        assumesLibraryEffects = !method.source.owner().startsWith("java/lang/");
    }

    static boolean isAccess(SsaInstruction instruction) {
        return isLoad(instruction) || isStore(instruction);
    }

    static boolean isLoad(SsaInstruction instruction) {
        return instruction.op == Op.FIELD_LOAD || instruction.op == Op.ARRAY_LOAD || instruction.op == Op.ARRAY_LENGTH;
    }

    static boolean isStore(SsaInstruction instruction) {
        return instruction.op == Op.FIELD_STORE || instruction.op == Op.ARRAY_STORE;
    }

    private static boolean isFieldAccess(SsaInstruction instruction) {
        return instruction.op == Op.FIELD_LOAD || instruction.op == Op.FIELD_STORE;
    }

    /** Whether {@link #isChangedBy} can be true of it, for any location. */
    static boolean canChangeAny(SsaInstruction instruction) {
        return isAccess(instruction)
                || instruction.op == Op.INVOKE
                || instruction.op.isMonitor()
                || instruction.op == Op.NEW
                || instruction.op == Op.FILL_ARRAY;
    }

    boolean isElement() {
        return index != null;
    }

    boolean isMutable() {
        return !isFinal && representative.op != Op.ARRAY_LENGTH;
    }

    /** Whether {@code block} computes the address, so that the content on entry to it is undefined. */
    boolean isAddressDefinedIn(SsaBlock block) {
        return (object != null && object.getBlock() == block)
                || (index != null && !index.isConstant() && index.getBlock() == block);
    }

    /** The value that a load would read after {@code access}; null if a store narrows it or changes its static type. */
    @Nullable
    SsaInstruction findValueAfter(SsaInstruction access) {
        if (isLoad(access)) {
            return access;
        }
        SsaInstruction value = access.getOperand(0);
        Kind storedKind = access.operandKind;
        boolean isUnchanged = field == null
                ? storedKind != Kind.REFERENCE && storedKind == storedKind.toComputational()
                : value.kind != Kind.INT || IntRange.of(value).isWithin(IntRange.ofType(field.type()));
        return isUnchanged ? value : null;
    }

    /** Whether {@code other}, which is not one of {@link #accesses}, may modify this location. */
    boolean isChangedBy(SsaInstruction other) {
        if (representative.op == Op.ARRAY_LENGTH) {
            return false;
        }
        if (object == null && !isFinal && (other.op == Op.FIELD_STORE || other.op == Op.INVOKE)) {
            return true; // a possible thread switch: a race on a static field should resolve alike on both VMs
        }
        return switch (other.op) {
            case ARRAY_STORE -> index != null && mayAlias(other, index);
            case FILL_ARRAY -> index != null;
            case FIELD_STORE ->
                (field != null && field.name().equals(other.getField().name()))
                        || (!fieldAssumptions.isPlain(other)
                                && (maybeVolatile || (!isFinal && other.getOperandCount() == 1)));
            case FIELD_LOAD -> !isFinal && !fieldAssumptions.isPlain(other);
            case NEW -> !isFinal && !fieldAssumptions.isOwnType(other.getTypeDescriptor());
            case INVOKE -> isChangedByCall(other);
            case MONITOR_ENTER, MONITOR_EXIT -> !isFinal;
            default -> false;
        };
    }

    /** Unknown code can write even a final field, through reflection or {@code Unsafe}. */
    private boolean isChangedByCall(SsaInstruction call) {
        if (!(call.symbol instanceof Symbol.MethodRef callee)) {
            return true;
        }
        CalleeEffects.Writes writes = calleeEffects.findWrites(callee);
        if (writes != null) {
            return field == null ? writes.arrays() : writes.fields().contains(field.name());
        }
        return maybeVolatile || !assumesLibraryEffects || !LibraryMethodEffects.hasNoVisibleSideEffects(callee);
    }

    private boolean mayAlias(SsaInstruction store, SsaInstruction ownIndex) {
        SsaInstruction array = store.getOperand(1);
        boolean sameElementType = store.operandKind == representative.operandKind;
        boolean distinctArrays = array != object
                && isAllocation(array)
                && object != null
                && (isAllocation(object) || object.op == Op.PARAMETER);
        return sameElementType
                && !distinctArrays
                && !areDistinctIndexes(ownIndex, store.getOperand(2))
                && !areDistinctIndexes(store.getOperand(2), ownIndex);
    }

    private static boolean isAllocation(SsaInstruction array) {
        return array.op == Op.NEW_ARRAY;
    }

    /** Two constants, or {@code i + 1} and {@code i}. */
    private static boolean areDistinctIndexes(SsaInstruction a, SsaInstruction b) {
        if (a.isConstant() && b.isConstant()) {
            return a.literal != b.literal;
        }
        boolean isAdditive = a.isBinary(Operator.ADD, Kind.INT) || a.isBinary(Operator.SUB, Kind.INT);
        return isAdditive
                && a.getOperand(0) == b
                && a.getOperand(1).isConstant()
                && !a.getOperand(1).isConstant(0);
    }

    @Override
    public int hashCode() {
        return (object == null ? 0 : 31 * object.id)
                + (field != null ? field.name().hashCode() : index == null ? 0 : index.getValueHash());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MemoryLocation that
                && object == that.object
                && Objects.equals(field, that.field)
                && (index == null ? that.index == null : that.index != null && index.isSameValueAs(that.index));
    }
}
