package twinvm.stackvm.opcodes;

import twinvm.dispatch.isa.InstructionFormat;

/** The encodings of JVM instructions. In a layout, {@code u2} is two unsigned bytes and {@code s1} one signed byte. */
final class JvmFormat {
    static final InstructionFormat NONE = new InstructionFormat("none", "op", 1);
    static final InstructionFormat BYTE = new InstructionFormat("byte", "op literal:s1", 2);
    static final InstructionFormat SHORT = new InstructionFormat("short", "op literal:s2", 3);
    static final InstructionFormat LOCAL = new InstructionFormat("local", "op n:u1", 2);
    static final InstructionFormat INCREMENT = new InstructionFormat("increment", "op n:u1 literal:s1", 3);
    static final InstructionFormat SHORT_POOL = new InstructionFormat("pool8", "op index:u1", 2);
    static final InstructionFormat POOL = new InstructionFormat("pool", "op index:u2", 3);
    static final InstructionFormat INTERFACE = new InstructionFormat("interface", "op index:u2 count:u1 0", 5);
    static final InstructionFormat DYNAMIC = new InstructionFormat("dynamic", "op index:u2 0 0", 5);
    static final InstructionFormat ARRAY_TYPE = new InstructionFormat("array type", "op type:u1", 2);
    static final InstructionFormat DIMENSIONS = new InstructionFormat("dimensions", "op index:u2 dimensions:u1", 4);
    static final InstructionFormat BRANCH = new InstructionFormat("branch", "op target:s2", 3);
    static final InstructionFormat WIDE_BRANCH = new InstructionFormat("branch32", "op target:s4", 5);
    static final InstructionFormat TABLE_SWITCH = new InstructionFormat(
            "table switch", "op padding default:s4 low:s4 high:s4 target:s4 ...", InstructionFormat.VARIABLE_SIZE);
    static final InstructionFormat LOOKUP_SWITCH = new InstructionFormat(
            "lookup switch", "op padding default:s4 count:s4 (key:s4 target:s4) ...", InstructionFormat.VARIABLE_SIZE);
    static final InstructionFormat WIDE =
            new InstructionFormat("wide", "op op n:u2 [literal:s2]", InstructionFormat.VARIABLE_SIZE);

    private JvmFormat() {}
}
