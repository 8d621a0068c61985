package twinvm.workbench;

/** The simulated predictors of the dispatch jump. Each has unlimited capacity, and starts empty. */
public enum Predictor {
    /** A branch target buffer with one jump for the whole switch: it predicts that the last opcode repeats. */
    SWITCH_BTB,
    /** A branch target buffer with a jump in each handler: it predicts the last successor of the last opcode. */
    THREADED_BTB,
    /** A table indexed by the last eight targets: it predicts the last successor of that sequence. */
    HISTORY
}
