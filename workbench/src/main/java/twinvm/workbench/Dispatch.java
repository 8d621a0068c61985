package twinvm.workbench;

/** How a VM gets from one instruction to the next. It changes dispatch counts and time, never instruction counts. */
public enum Dispatch {
    /** One iteration of a {@code switch} loop for each instruction. */
    SWITCH,
    /** Frequent sequences run as one superinstruction. */
    SUPER,
    /** A template JIT compiles hot methods to host methods, with no dispatch between instructions. The fastest. */
    INLINE
}
