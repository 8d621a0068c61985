package twinvm.dispatch.profiling;

import twinvm.dispatch.code.DecodedInstruction;
import twinvm.runtime.threads.GuestThread;

/** Observes each instruction. While a probe is attached, the interpreter single-steps under every technique. */
@FunctionalInterface
public interface Probe {
    /**
     * Called before the linked {@code instruction} runs, when all frames are readable. If it traps and is restarted, as
     * after a collection, this is called again. An exception thrown from here ends the run.
     */
    void beforeInstruction(GuestThread thread, DecodedInstruction instruction);

    /** Called before {@code instruction} is linked, which may run guest code or fail. */
    default void beforeLinking(GuestThread thread, DecodedInstruction instruction) {}

    /** Called when {@code instruction} has completed without a trap. The thread is at its successor. */
    default void afterInstruction(GuestThread thread, DecodedInstruction instruction) {}

    /** Called when {@code instruction} has thrown a guest exception, and will not be restarted. */
    default void afterException(DecodedInstruction instruction) {}
}
