package twinvm.translator.ir;

/** How an {@link Op#INVOKE} selects its target. */
public enum CallKind implements InstructionDetail {
    STATIC,
    /** A constructor or a method of the caller's own class, without dispatch. */
    DIRECT,
    /** A method of a supertype, without dispatch. */
    SUPER,
    VIRTUAL,
    INTERFACE,
    /** A signature polymorphic method. The symbol has the descriptor of the call, not that of the declaration. */
    POLYMORPHIC,
    /** A {@link Symbol.CallSite} or a {@link Symbol.DynamicConstant}, which a bootstrap method links. */
    DYNAMIC;

    public boolean hasReceiver() {
        return this != STATIC && this != DYNAMIC;
    }
}
