package twinvm.workbench;

/** Receives each executed instruction of a run. Attach one with {@link Workbench#observe}. */
@FunctionalInterface
public interface Observer {
    /** Called once for each instruction that is counted, in library code too, when it has completed or thrown. */
    void executed(Step step);
}
