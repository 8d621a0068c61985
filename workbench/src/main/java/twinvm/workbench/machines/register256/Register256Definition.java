package twinvm.workbench.machines.register256;

import java.util.List;
import java.util.Map;
import twinvm.regvm.bytecoded.ByteCodedInstructionSet;
import twinvm.regvm.register256.Register256Opcodes;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.mir.AssemblyCode;
import twinvm.translator.backend.register256.Register256Backend;
import twinvm.translator.backend.register256.Register256Target;
import twinvm.workbench.machines.bytecoded.ByteCodedMachineDefinition;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.spi.MachineParameter;

/** The three-address machine. {@link Register256Target} describes its parameters. */
public final class Register256Definition extends ByteCodedMachineDefinition {
    /** Fewer than 8 registers might not hold the operands of one instruction on longs. */
    private static final MachineParameter REGISTERS = MachineParameter.ofInt("registers", 256, 8, 256);

    private static final MachineParameter LITERALS = MachineParameter.ofBoolean("literals", true);
    private static final MachineParameter TWO_ADDRESS = MachineParameter.ofBoolean("two-address", false);
    private static final MachineParameter MOVE_RESULT = MachineParameter.ofBoolean("move-result", false);
    private static final MachineParameter MULTIPLY_ADD = MachineParameter.ofBoolean("multiply-add", false);

    /** {@code parameterValues} has those that differ from their defaults. */
    public Register256Definition(Map<String, String> parameterValues) {
        super(parameterValues);
    }

    @Override
    public String getName() {
        return "register256";
    }

    @Override
    public ByteCodedInstructionSet getInstructionSet() {
        return Register256Opcodes.INSTANCE;
    }

    @Override
    public List<MachineParameter> getParameters() {
        return List.of(REGISTERS, LITERALS, TWO_ADDRESS, MOVE_RESULT, MULTIPLY_ADD);
    }

    @Override
    public MachineDefinition withParameters(Map<String, String> values) {
        return new Register256Definition(values);
    }

    @Override
    protected Backend<AssemblyCode> createBackend(Map<String, String> parameters) {
        return new Register256Backend(new Register256Target(
                REGISTERS.getInt(parameters),
                LITERALS.getBoolean(parameters),
                TWO_ADDRESS.getBoolean(parameters),
                MOVE_RESULT.getBoolean(parameters),
                MULTIPLY_ADD.getBoolean(parameters)));
    }
}
