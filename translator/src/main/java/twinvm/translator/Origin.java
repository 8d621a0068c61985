package twinvm.translator;

import org.jspecify.annotations.Nullable;

/**
 * The bytecode instruction from which an SSA or target instruction was generated.
 *
 * @param index its index among the instructions of {@code method}, not counting labels, line numbers and frames
 * @param line its source line, or -1
 * @param caller the call site at which {@code method} was inlined; null in the method being translated
 */
public record Origin(
        SourceMethod method, int index, int line, @Nullable Origin caller) {
    /** The bytecode offset in {@code method}. */
    public int getBytecodeOffset() {
        return method.getBytecodeOffset(index);
    }

    /** The origin in the translated method itself, at the end of the {@code caller} chain. */
    public Origin getOutermost() {
        return caller == null ? this : caller.getOutermost();
    }
}
