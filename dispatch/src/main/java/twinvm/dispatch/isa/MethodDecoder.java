package twinvm.dispatch.isa;

import twinvm.runtime.classes.GuestMethod;

/** Supplies the code of methods in one instruction set. */
@FunctionalInterface
public interface MethodDecoder {
    /**
     * Decodes {@code method}, which is neither abstract nor native, into {@code builder}. If it traps, it is called
     * again with a new builder.
     */
    void decode(GuestMethod method, CodeBuilder builder);
}
