package twinvm.runtime.threads;

import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.trap.Trap;

/** Asks the VM to call guest code. No guest code ever runs on top of a native, so this is the only way. */
public final class Upcall extends Trap {
    private static final long serialVersionUID = 1L;

    private final transient GuestMethod method;
    private final long[] arguments;
    private final boolean tailCall;

    private Upcall(GuestMethod method, long[] arguments, boolean tailCall) {
        super(null);
        this.method = method;
        this.arguments = arguments;
        this.tailCall = tailCall;
    }

    /**
     * Calls {@code method} and then runs the current instruction again. If the method throws, so does the instruction.
     *
     * @param arguments one for each slot, so a long or double is followed by a filler
     */
    public static Upcall withRestart(GuestMethod method, long... arguments) {
        return new Upcall(method, arguments, false);
    }

    /** From a native: calls {@code method}, whose result becomes the native's. Their result kinds must agree. */
    public static Upcall asTailCall(GuestMethod method, long... arguments) {
        return new Upcall(method, arguments, true);
    }

    GuestMethod getMethod() {
        return method;
    }

    long[] getArguments() {
        return arguments;
    }

    boolean isTailCall() {
        return tailCall;
    }
}
