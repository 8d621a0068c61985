package twinvm.translator.backend.mir;

import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.SsaInstruction;

/**
 * An instruction with assigned registers, for which the target has yet to choose an opcode and an encoding. Immutable,
 * because tail duplication shares it between blocks.
 *
 * @param resultKind the kind of the value that it writes to its first register; void if it writes none
 * @param registers the result's, if there is one, and then those of the operands
 * @param source the SSA instruction that it implements, or for which it moves a value
 * @param handlers null unless it can throw to a handler
 */
public record MachineInstruction(
        Role role,
        Kind resultKind,
        int[] registers,
        SsaInstruction source,
        @Nullable Handlers handlers) {
    /** What an instruction does for its source. */
    public enum Role {
        /** Performs its operation. */
        OPERATION,
        /** Copies the second register to the first. */
        MOVE,
        /** Loads its constant. */
        CONSTANT,
        /** Copies its result, or the exception that it catches, from where the machine delivers that. */
        RESULT,
        /** Is not encoded: see {@link Op#BIND}. */
        BINDING,
        /** Jumps to a block that does not follow. Only {@link LinearCode} has these. */
        GOTO
    }

    /** The catch types in matching order (null catches all), and the handler block of each. */
    public record Handlers(@Nullable String[] types, MachineBlock[] blocks) {
        /** Those of {@code instruction}, if it has any. {@code machineBlocks} is indexed by SSA block. */
        public static @Nullable Handlers findFor(SsaInstruction instruction, MachineBlock[] machineBlocks) {
            SsaInstruction guard = instruction.findGuard();
            if (guard == null) {
                return null;
            }
            int[] edges = guard.getHandlers().successors();
            MachineBlock[] handlers = new MachineBlock[edges.length];
            for (int i = 0; i < edges.length; i++) {
                handlers[i] = machineBlocks[guard.getBlock().successors.get(edges[i]).index];
            }
            return new Handlers(guard.getHandlers().types(), handlers);
        }
    }

    /** An instruction that cannot throw. */
    public MachineInstruction(Role role, Kind resultKind, SsaInstruction source, int... registers) {
        this(role, resultKind, registers, source, null);
    }

    public static MachineInstruction createMove(Kind kind, int to, int from, SsaInstruction source) {
        return new MachineInstruction(Role.MOVE, kind, source, to, from);
    }

    public static MachineInstruction createConstant(int register, SsaInstruction constant) {
        return new MachineInstruction(Role.CONSTANT, constant.kind, constant, register);
    }

    public boolean isBinding() {
        return role == Role.BINDING;
    }

    public boolean canThrow() {
        return role == Role.OPERATION && source.canThrow();
    }
}
