package twinvm.translator.desugar;

/** The oldest Android release that must run the output, and the features that it has. */
public record ApiLevel(int value) {
    /** Android 8, the first release with {@code invoke-custom} and {@code invoke-polymorphic}. */
    public static final ApiLevel DEFAULT = new ApiLevel(26);

    public ApiLevel {
        if (value < 1) {
            throw new IllegalArgumentException("the API level must be at least 1, not " + value);
        }
    }

    /** Whether the runtime is ART, which loads {@code classes2.dex} and its successors itself. */
    public boolean hasArt() {
        return value >= 21;
    }

    /** Dex 037: default, static and private methods in interfaces. */
    public boolean hasInterfaceMethods() {
        return value >= 24;
    }

    /** Dex 038: {@code invoke-custom}, {@code invoke-polymorphic} and {@code java.lang.invoke}. */
    public boolean hasMethodHandles() {
        return value >= 26;
    }

    /** Dex 040. */
    public boolean hasSpacesInNames() {
        return value >= 30;
    }
}
