package twinvm.dispatch.isa;

/** Where execution continues after a handler. In all but {@link #NEXT}, the operation's result decides. */
public enum ControlFlow {
    /** At the next instruction. */
    NEXT(0),
    /** At the target in the first operand word, if the result is true or there is none. */
    JUMP(1),
    /** At the address that is the result. */
    SWITCH(0),
    /** In the method that is the result. */
    CALL(0),
    /** In the caller, which receives the result. The first operand word is the link slot. */
    RETURN(1),
    /** In the runtime's trap handler, which receives the result. */
    THROW(0);

    final int wordCount;

    ControlFlow(int wordCount) {
        this.wordCount = wordCount;
    }
}
