package twinvm.translator.backend.jvm;

import org.objectweb.asm.Opcodes;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;

/**
 * A bytecode instruction before locals are assigned.
 *
 * @param source the SSA instruction that it implements, or for which it moves a value
 * @param value the value that it loads, stores or increments; otherwise {@code source}
 * @param opcode of a shuffle; otherwise 0
 * @param popCount in slots, as is {@code pushCount}
 */
record StackInstruction(
        Form form, SsaInstruction source, SsaInstruction value, int opcode, int popCount, int pushCount) {
    /** What an instruction does. */
    enum Form {
        LOAD,
        CONSTANT,
        STORE,
        INCREMENT,
        /** A {@code dup}, {@code pop} or {@code swap}. */
        SHUFFLE,
        /** The operation of {@code source}. Some, such as a copy or a jump to the next block, have no encoding. */
        OPERATION,
        /** Starts the block of {@code source}, and pushes the exception or the phi that arrives on the stack. */
        BLOCK_START
    }

    static StackInstruction createLoad(SsaInstruction value, SsaInstruction user) {
        return new StackInstruction(Form.LOAD, user, value, 0, 0, value.kind.width);
    }

    static StackInstruction createConstant(SsaInstruction constant) {
        return new StackInstruction(Form.CONSTANT, constant, constant, 0, 0, constant.kind.width);
    }

    static StackInstruction createStore(SsaInstruction value, SsaInstruction source) {
        return new StackInstruction(Form.STORE, source, value, 0, value.kind.width, 0);
    }

    static StackInstruction create(Form form, SsaInstruction source, int popCount, int pushCount) {
        return new StackInstruction(form, source, source, 0, popCount, pushCount);
    }

    /** Copies the top {@code width} slots below the {@code depth} slots under them. */
    static StackInstruction createDup(SsaInstruction source, int width, int depth) {
        int opcode = (width == 1 ? Opcodes.DUP : Opcodes.DUP2) + depth;
        return new StackInstruction(Form.SHUFFLE, source, source, opcode, width + depth, 2 * width + depth);
    }

    static StackInstruction createSwap(SsaInstruction source) {
        return new StackInstruction(Form.SHUFFLE, source, source, Opcodes.SWAP, 2, 2);
    }

    static StackInstruction createPop(SsaInstruction source, int width) {
        return new StackInstruction(Form.SHUFFLE, source, source, Opcodes.POP + width - 1, width, 0);
    }

    /** Whether it pushes a value and has no other effect. */
    boolean isPush() {
        return form == Form.LOAD || form == Form.CONSTANT;
    }

    boolean loads(SsaInstruction other) {
        return form == Form.LOAD && value == other;
    }

    /** Whether the local of {@code other} may hold something else before this instruction. */
    boolean defines(SsaInstruction other) {
        return switch (form) {
            case STORE, INCREMENT -> value == other;
            case BLOCK_START -> other.op == Op.PHI && other.getBlock() == source.getBlock();
            default -> false;
        };
    }
}
