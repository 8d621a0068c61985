package twinvm.runtime.linking;

import twinvm.runtime.classes.GuestMethod;

/** How a resolved call finds the method to run. */
public sealed interface CallTarget {
    /** Always this method, with no receiver to check. */
    record Static(GuestMethod method) implements CallTarget {}

    /** Always this method, once the receiver is known not to be null. */
    record Direct(GuestMethod method) implements CallTarget {}

    /** The receiver's entry in its virtual table. */
    record Virtual(GuestMethod method) implements CallTarget {}

    /** The receiver's entry in its interface table. */
    record Interface(GuestMethod method) implements CallTarget {}

    /**
     * Selected from the call's arguments, as for the method handle intrinsics. The callee may ignore the last argument.
     */
    non-sealed interface Computed extends CallTarget {
        GuestMethod select(int[] memory, int firstArgument, int lastArgument);
    }
}
