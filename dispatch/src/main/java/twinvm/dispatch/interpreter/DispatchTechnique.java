package twinvm.dispatch.interpreter;

/** How control gets from one instruction to the next. */
public enum DispatchTechnique {
    /** One dispatch through a switch for each instruction. */
    SWITCH,
    /** One dispatch for each superinstruction: a frequent sequence of instructions. */
    SUPER,
    /** A template JIT with on-stack replacement and deoptimization. Compiled code needs no dispatch. */
    INLINE
}
