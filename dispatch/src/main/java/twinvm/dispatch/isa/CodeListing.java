package twinvm.dispatch.isa;

/** The disassembled code of one method. */
@FunctionalInterface
public interface CodeListing {
    /** The mnemonic and operands of the encoded instruction at {@code index}. */
    String formatInstruction(int index);
}
