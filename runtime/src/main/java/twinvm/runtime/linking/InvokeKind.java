package twinvm.runtime.linking;

/** The ways in which an instruction can name a method. */
public enum InvokeKind {
    STATIC,
    /** A constructor, a private method or a call through {@code super}. */
    SPECIAL,
    VIRTUAL,
    INTERFACE
}
