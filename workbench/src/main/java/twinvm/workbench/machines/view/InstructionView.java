package twinvm.workbench.machines.view;

import twinvm.dispatch.isa.OpcodeDefinition;

/**
 * One encoded instruction of any machine.
 *
 * @param address its offset, in the notation of the instruction set
 * @param operand the part of {@code text} after the mnemonic and any register operands
 * @param line its source line, or -1
 * @param site identifies the source bytecode instruction that it implements, and is equal on all machines
 * @param symbol the symbolic reference that it uses, in the format of {@link SymbolFormatter}, or the empty string
 * @param reads the cells that it reads, in the order of its operation's parameters; a long or a double is listed once
 * @param writes the cells that it writes; a long or a double is listed once
 */
@SuppressWarnings("ArrayRecordComponent")
public record InstructionView(
        OpcodeDefinition opcode,
        String address,
        String text,
        String operand,
        int line,
        String site,
        String symbol,
        int[] reads,
        int[] writes) {
    /** Returns the {@link #site} of the instruction at {@code index} in the method with the qualified {@code methodName}. */
    public static String formatSite(String methodName, int index) {
        return methodName + "@" + index;
    }

    /** Returns a copy at the source line {@code newLine}. */
    public InstructionView withLine(int newLine) {
        return new InstructionView(opcode, address, text, operand, newLine, site, symbol, reads, writes);
    }

    public String getMnemonic() {
        return opcode.mnemonic();
    }
}
