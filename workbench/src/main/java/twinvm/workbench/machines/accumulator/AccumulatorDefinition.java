package twinvm.workbench.machines.accumulator;

import java.util.Map;
import twinvm.regvm.accumulator.AccumulatorOpcodes;
import twinvm.regvm.bytecoded.ByteCodedInstructionSet;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.accumulator.AccumulatorBackend;
import twinvm.translator.backend.mir.AssemblyCode;
import twinvm.workbench.machines.bytecoded.ByteCodedMachineDefinition;

/** The machine with registers and one implicit accumulator. */
public final class AccumulatorDefinition extends ByteCodedMachineDefinition {
    public AccumulatorDefinition() {
        super(Map.of());
    }

    @Override
    public String getName() {
        return "accumulator";
    }

    @Override
    public ByteCodedInstructionSet getInstructionSet() {
        return AccumulatorOpcodes.INSTANCE;
    }

    @Override
    protected Backend<AssemblyCode> createBackend(Map<String, String> parameters) {
        return new AccumulatorBackend(AccumulatorOpcodes.SHORT_REGISTER_COUNT);
    }
}
