package twinvm.runtime.natives;

/** The host implementation of a guest method. Its two other forms extend it, which saves a wrapper on every call. */
@FunctionalInterface
@SuppressWarnings("FunctionalInterfaceMethodChanged")
public interface NativeMethod {
    /** Does nothing, and returns zero, false or null. */
    NativeMethod NO_OP = new Constant(0);

    /** Returns the result as a frame holds it: an int or reference sign-extended, a float or double as its bits. */
    long invoke(NativeCall call);

    static NativeMethod ofConstant(long result) {
        return new Constant(result);
    }

    /** Lets a lambda without a result be a native. */
    static NativeMethod ofVoid(VoidNative body) {
        return body;
    }

    /** Lets a lambda with a boolean result be a native. */
    static NativeMethod ofBoolean(BooleanNative body) {
        return body;
    }

    /** A native that returns {@code void}. */
    @FunctionalInterface
    interface VoidNative extends NativeMethod {
        void run(NativeCall call);

        @Override
        default long invoke(NativeCall call) {
            run(call);
            return 0;
        }
    }

    /** A native that returns {@code boolean}. */
    @FunctionalInterface
    interface BooleanNative extends NativeMethod {
        boolean test(NativeCall call);

        @Override
        default long invoke(NativeCall call) {
            return test(call) ? 1 : 0;
        }
    }

    /** A native that always has the same result. */
    record Constant(long result) implements NativeMethod {
        @Override
        public long invoke(NativeCall call) {
            return result;
        }
    }
}
