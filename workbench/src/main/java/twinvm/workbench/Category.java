package twinvm.workbench;

/** The kinds of instruction that counts are broken down by, the same for both instruction sets. */
public enum Category {
    /** Loads and stores of locals, stack shuffles, and register moves. */
    MOVE("moves, loads, stores"),
    /** Pushing or setting a constant. */
    CONSTANT("constants"),
    /** Arithmetic, comparisons that yield a value, and conversions. */
    ARITHMETIC("arithmetic"),
    /** Conditional branches, jumps and switches. */
    BRANCH("branches"),
    /** Reading and writing fields and array elements. */
    FIELD_OR_ARRAY("fields and arrays"),
    /** Calls and returns. */
    CALL("calls"),
    /** Allocation, type checks, monitors and throwing. */
    OTHER("other");

    private final String label;

    Category(String label) {
        this.label = label;
    }

    /** The name that reports use. */
    public String label() {
        return label;
    }
}
