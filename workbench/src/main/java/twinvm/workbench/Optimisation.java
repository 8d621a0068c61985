package twinvm.workbench;

/** The translator's optimization level. */
public enum Optimisation {
    /** Each stack instruction is expanded on its own. */
    NAIVE,
    /** The instruction set's own gain: copy propagation, literal forms and allocation, with no folding. */
    COPY,
    /** Every pass. */
    FULL
}
