package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.SwitchCause;
import twinvm.workbench.trace.ThreadHistory;
import twinvm.workbench.trace.ThreadHistory.StateChange;
import twinvm.workbench.trace.TraceStep;

/** The recorder's state for one guest thread. */
final class ThreadRecorder {
    private static final int NO_SELECTED_FRAME = Integer.MAX_VALUE;

    final GuestThread guest;
    final ShadowStack stack;

    private final List<ThreadHistory> table;
    private final ObjectReader reader;
    private final List<StateChange> stateChanges = new ArrayList<>();
    private int index = TraceStep.NONE;

    /** The frame pointer of the outermost method that the window selects. */
    private int selectedFp = NO_SELECTED_FRAME;

    private int lastFp;
    private int lastPc;
    private boolean isInTracedFrame;

    /** The thread is appended to {@code table}, the trace's thread table, at its first step. */
    ThreadRecorder(GuestThread guest, ShadowStack stack, List<ThreadHistory> table, ObjectReader reader) {
        this.guest = guest;
        this.stack = stack;
        this.table = table;
        this.reader = reader;
    }

    /** Called for each instruction of the thread. Returns whether a selected method is on its stack. */
    boolean updateSelection(TracedMethodTable.Entry executingMethod) {
        if (guest.fp < selectedFp || (guest.fp == selectedFp && !executingMethod.isSelected)) {
            selectedFp = executingMethod.isSelected ? guest.fp : NO_SELECTED_FRAME;
        }
        return selectedFp != NO_SELECTED_FRAME;
    }

    /** Returns whether {@code fp} and {@code pc} are unchanged since the last call, as when an instruction restarts. */
    boolean checkRepeatedInstruction() {
        boolean isRepeated = guest.fp == lastFp && guest.pc == lastPc;
        lastFp = guest.fp;
        lastPc = guest.pc;
        return isRepeated;
    }

    /** Called for each traced instruction of the thread. */
    void observeRole(AlignmentRole role) {
        isInTracedFrame = role != AlignmentRole.RETURN;
    }

    /** Whether the exception that has just unwound the thread reached or popped the frame of its last traced instruction. */
    boolean hasUnwoundTracedFrame() {
        return isInTracedFrame && guest.fp <= lastFp;
    }

    int getIndex() {
        if (index == TraceStep.NONE) {
            index = table.size();
            int object = guest.getObject().ref;
            table.add(new ThreadHistory(object == 0 ? "main" : reader.readStringField(object, "name"), stateChanges));
        }
        return index;
    }

    /** Records the thread's state and frames at {@code position}, where it stops taking steps. */
    void recordSuspension(int position) {
        stateChanges.add(new StateChange(position, getState(), stack.takeSnapshot(), guest.getSwitchCause()));
    }

    /** Records any state change of the suspended thread, and returns whether the thread is alive. */
    boolean pollState(int position) {
        StateChange lastChange = stateChanges.getLast();
        // A thread that has left the recorded code keeps running, so its cause is known only later.
        SwitchCause cause = guest.getSwitchCause();
        if (lastChange.state() != getState() || (lastChange.cause() == null && cause != null)) {
            stateChanges.add(new StateChange(
                    position, getState(), guest.hasFrames() ? lastChange.frame() : TraceStep.NONE, cause));
        }
        return guest.hasFrames();
    }

    private GuestThread.State getState() {
        return guest.hasFrames() ? guest.getState() : GuestThread.State.TERMINATED;
    }
}
