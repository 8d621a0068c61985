package twinvm.translator.ir;

import org.jspecify.annotations.Nullable;

/** What an instruction needs besides its operands, literal and symbol. Immutable, so that clones can share it. */
public sealed interface InstructionDetail
        permits BranchCondition,
                CallKind,
                InstructionDetail.SwitchCases,
                InstructionDetail.Handlers,
                InstructionDetail.ArrayElements {
    /** Of {@link Op#SWITCH}: the keys in ascending order, and for each the index of its successor. */
    record SwitchCases(int[] keys, int[] successors) implements InstructionDetail {
        /** Whether a table with an entry for each key in the span is at most twice as long as the list of keys. */
        public boolean isDense() {
            return (long) keys[keys.length - 1] - keys[0] < Math.min(2L * keys.length, Character.MAX_VALUE);
        }
    }

    /** Of {@link Op#TRY}: the catch types in matching order (null catches all), and the successor index of each. */
    record Handlers(SsaInstruction guarded, @Nullable String[] types, int[] successors) implements InstructionDetail {}

    /** Of {@link Op#FILL_ARRAY}: the size of an element in bytes, and the bits of each. */
    record ArrayElements(int elementSize, long[] values) implements InstructionDetail {}
}
