package twinvm.dispatch.isa;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.operations.InstructionCategory;
import twinvm.dispatch.operations.Operation;

/**
 * One row of an opcode table.
 *
 * @param value the opcode's byte
 * @param effect its meaning in one line, in the notation of the instruction set's specification
 * @param handlers the handlers that it can be decoded to, the usual one first; empty for a prefix
 */
public record OpcodeDefinition(
        int value, String mnemonic, InstructionFormat format, String effect, List<Handler> handlers) {

    /** The usual handler. */
    public Handler getHandler() {
        return handlers.getFirst();
    }

    /** The handler for {@code operation}, of an opcode whose operation depends on its operand. */
    public Handler getHandler(Operation operation) {
        for (Handler handler : handlers) {
            if (handler.getOperation() == operation) {
                return handler;
            }
        }
        throw new IllegalArgumentException("opcode " + mnemonic + " has no handler for " + operation);
    }

    /** The operation of the usual handler; null for a prefix. */
    public @Nullable Operation getOperation() {
        return handlers.isEmpty() ? null : getHandler().getOperation();
    }

    /** The category of its operation, which is therefore the same on every machine. */
    public InstructionCategory getCategory() {
        return handlers.isEmpty()
                ? InstructionCategory.OTHER
                : getHandler().getTemplate().getCategory();
    }

    @Override
    public String toString() {
        return mnemonic;
    }
}
