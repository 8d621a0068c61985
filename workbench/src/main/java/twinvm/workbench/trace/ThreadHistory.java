package twinvm.workbench.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.SwitchCause;

/**
 * A thread with at least one recorded step. Its steps give its frames while it runs, and {@code stateChanges}
 * otherwise.
 */
public record ThreadHistory(String name, List<StateChange> stateChanges) {

    /**
     * The thread's state from {@code position} until its next step or state change.
     *
     * @param frame the index of its top frame, or {@link TraceStep#NONE} if it is outside the recorded code
     * @param cause why the scheduler last stopped running the thread, or null if it only left the recorded code
     */
    public record StateChange(
            int position,
            GuestThread.State state,
            int frame,
            @Nullable SwitchCause cause) {}
}
