package twinvm.workbench;

/** A virtual machine. All share one runtime, and differ only in their instruction set. */
public enum Machine {
    /** Executes JVM bytecode on an operand stack. */
    STACK,
    /** Executes JVM bytecode that the translator has optimized. */
    STACK_OPT,
    /** Executes Dalvik code on virtual registers. */
    REGISTER,
    /** Executes three-address code with one byte for the opcode and for each operand. */
    REGISTER256,
    /** Executes code whose instructions mostly name one register, and read and write an accumulator. */
    ACCUMULATOR
}
