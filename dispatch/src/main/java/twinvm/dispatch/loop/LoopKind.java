package twinvm.dispatch.loop;

/** What a main loop is for. Each kind is a host class of its own, which the host profiles and compiles separately. */
public enum LoopKind {
    SWITCH("Switch"),
    /** The loop with superinstructions. */
    SUPER("Super"),
    /** The same cases as {@link #SWITCH}, for the code that the template JIT has not compiled. */
    COLD("Cold");

    /** The part of the class name by which host flags can select the kind. */
    final String infix;

    LoopKind(String infix) {
        this.infix = infix;
    }

    CountingMode selectCountingMode(boolean counting) {
        if (!counting) {
            return CountingMode.NONE;
        }
        return this == SWITCH ? CountingMode.INSTRUCTIONS : CountingMode.INSTRUCTIONS_AND_DISPATCHES;
    }
}
