package twinvm.workbench.machines.spi;

import java.util.List;

/**
 * A method's code for one machine, as text.
 *
 * @param encoding the name of the instruction set in prose, such as {@code Dalvik}
 * @param instructions in layout order
 * @param handlers the exception table, one entry a line
 * @param frame the frame's size, such as {@code 3 registers}
 * @param remarks for translated code, the optimization remark on each bytecode instruction by index; otherwise empty
 * @param variables the locations of source variables, such as {@code x in v0}
 */
public record ListedCode(
        String encoding,
        List<Instruction> instructions,
        List<String> handlers,
        int codeBytes,
        String frame,
        List<String> remarks,
        List<String> variables) {
    /** The bytecode of a method whose input is not a class file. */
    public static final ListedCode ABSENT = new ListedCode("", List.of(), List.of(), 0, "", List.of(), List.of());

    /** The {@link Instruction#origin} of code that was not translated from bytecode. */
    public static final int NO_ORIGIN = -1;

    /**
     * One instruction.
     *
     * @param offset its key in {@link twinvm.workbench.MethodCounts#executions}
     * @param address {@code offset} in the notation of the instruction set
     * @param line its source line, or -1
     * @param origin the index of the bytecode instruction that it is or was translated from
     */
    public record Instruction(int offset, String address, String text, int line, int origin) {}
}
