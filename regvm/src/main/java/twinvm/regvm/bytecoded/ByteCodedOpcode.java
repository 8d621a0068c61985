package twinvm.regvm.bytecoded;

import java.util.List;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.operations.Operation;

/**
 * A row of a {@link ByteCodedInstructionSet}.
 *
 * @param fields in the order of the encoding
 * @param writes the type letter of its result
 * @param reads a type letter for each source that is not in a list
 */
public record ByteCodedOpcode(OpcodeDefinition definition, List<OperandField> fields, char writes, String reads) {
    public Handler getHandler() {
        return definition.getHandler();
    }

    public Operation getOperation() {
        return getHandler().getOperation();
    }

    /** The register that a short form such as {@code lda_3} implies. */
    int getImpliedRegister() {
        String mnemonic = definition.mnemonic();
        return Integer.parseInt(mnemonic.substring(mnemonic.lastIndexOf('_') + 1));
    }

    public boolean hasField(OperandField field) {
        return fields.contains(field);
    }
}
