package twinvm.workbench;

import java.util.List;

/**
 * The reason and the thread states of a run that did not terminate normally.
 *
 * @param reason what ended it
 * @param stack the lines of a thread dump: each thread, and under it its frames
 */
public record Stop(Reason reason, List<String> stack) {

    /** What can end a run early. */
    public enum Reason {
        /** The run reached its instruction limit. */
        INSTRUCTION_LIMIT(124),
        /** The run reached its timeout. */
        TIMEOUT(124),
        /** The host thread was interrupted, as by Ctrl-C. */
        INTERRUPT(130),
        /** No thread could ever run again. */
        DEADLOCK(125);

        private final int exitStatus;

        Reason(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        /** The exit status of such a run, following {@code timeout(1)} and the shells. */
        public int exitStatus() {
            return exitStatus;
        }
    }
}
