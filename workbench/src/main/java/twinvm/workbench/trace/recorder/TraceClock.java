package twinvm.workbench.trace.recorder;

import org.jspecify.annotations.Nullable;
import twinvm.workbench.trace.ObjectHistory;

/** The current time of a recording, for the heap and class recorders. */
interface TraceClock {
    /** Returns the first position at which a change that is made now is visible. */
    int getPosition();

    /** Returns the allocation record for an object that is allocated now, or null between recorded steps. */
    ObjectHistory.@Nullable Allocation getAllocation();
}
