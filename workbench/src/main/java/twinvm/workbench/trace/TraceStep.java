package twinvm.workbench.trace;

/**
 * One execution of an instruction, including all library code that ran before the next recorded instruction.
 *
 * @param thread an index into {@link MachineTrace#threads}
 * @param frame the index in {@link MachineTrace#frames} of the top frame before the step
 * @param callee the index in {@link MachineTrace#methods} of the method that a call selected, or {@link #NONE}
 * @param libraryInstructions the number of library instructions executed during the step
 * @param thrown the exception, as a value, that the instruction or the library code threw; 0 if there is none
 * @param afterGap whether instructions outside the window ran since the previous step
 * @param writtenValues the values of the cells that the instruction writes; empty unless {@code outcome} is {@link
 *     Outcome#DONE}
 */
@SuppressWarnings("ArrayRecordComponent")
public record TraceStep(
        int thread,
        int frame,
        Outcome outcome,
        int callee,
        long libraryInstructions,
        int thrown,
        boolean afterGap,
        int[] writtenValues) {

    /** The value of an absent index. */
    public static final int NONE = -1;

    /** The state of the instruction when the next step began. */
    public enum Outcome {
        DONE,
        /** The callee is still running. */
        CALLING,
        THREW,
        /** The VM runs other code first, such as a class initializer. The instruction will restart. */
        INTERRUPTED,
        /** The VM runs other code first, which throws. The instruction throws too, and does not restart. */
        ABORTED,
        /** The thread was preempted or blocked. The instruction will restart. */
        WAITING
    }

    /** Returns a copy with {@code newOutcome}. */
    public TraceStep withOutcome(Outcome newOutcome) {
        return new TraceStep(thread, frame, newOutcome, callee, libraryInstructions, thrown, afterGap, writtenValues);
    }

    /** Whether the step counts as a dispatch. An instruction that restarts counts only once. */
    public boolean isCounted() {
        return outcome != Outcome.INTERRUPTED && outcome != Outcome.WAITING;
    }
}
