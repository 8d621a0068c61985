package twinvm.runtime.threads;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.trap.Trap;

/** Executes one instruction set. */
public interface ExecutionEngine {
    /** Decodes or translates {@code method}, if it has no code yet, and sets the fields that calls read. */
    CodeMetadata prepare(GuestMethod method);

    /** The code that holds the address {@code pc}. */
    CodeMetadata getCodeAt(int pc);

    /**
     * Runs from the thread's {@code fp} and {@code pc} until a frame that the VM pushed returns. A {@link Trap} ends it
     * sooner, with every frame in the thread's stack and {@code pc} at the instruction to restart. The trap is
     * returned, because throwing it costs the host about a microsecond for each of its frames.
     */
    @Nullable
    Trap run(GuestThread thread);

    /** Runs one instruction. It throws the trap that {@link #run} would return. */
    void step(GuestThread thread);

    /** The instruction at {@code pc}, which trapped, will not run again: it has ended with an exception. */
    void onInstructionAborted(int pc);
}
