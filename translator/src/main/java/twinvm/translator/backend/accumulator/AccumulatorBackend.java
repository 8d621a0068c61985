package twinvm.translator.backend.accumulator;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.mir.AssemblyCode;
import twinvm.translator.backend.mir.AssemblyInstruction;
import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.RegisterPasses;
import twinvm.translator.backend.register256.Register256Backend;
import twinvm.translator.backend.register256.Register256Forms;
import twinvm.translator.backend.register256.Register256Target;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.TargetInfo;
import twinvm.translator.opt.Pass;

/** Generates accumulator code from a method in SSA form. {@link #generateCode} is the outline of this package. */
public final class AccumulatorBackend implements Backend<AssemblyCode> {
    private final Register256Backend threeAddressBackend =
            new Register256Backend(new Register256Target(256, true, false, false, false));
    private final int shortRegisterCount;

    /** The registers below {@code shortRegisterCount} have one-byte loads and stores. */
    public AccumulatorBackend(int shortRegisterCount) {
        this.shortRegisterCount = shortRegisterCount;
    }

    @Override
    public TargetInfo getTargetInfo() {
        return threeAddressBackend.getTargetInfo();
    }

    @Override
    public List<Pass> getPasses() {
        return RegisterPasses.PASSES;
    }

    @Override
    public List<Pass> getLateSchedule() {
        return RegisterPasses.LATE_SCHEDULE;
    }

    @Override
    public AssemblyCode generateCode(SsaMethod method, Set<Pass> enabledPasses) {
        InstructionSelection selection = threeAddressBackend.selectInstructions(method, enabledPasses);
        List<MachineBlock> blocks =
                RegisterPasses.orderBlocks(method, selection.blocks, enabledPasses, Register256Forms::estimateSize);
        for (int index = 0; index < blocks.size(); index++) {
            blocks.get(index).index = index;
        }
        if (enabledPasses.contains(Pass.SINK_CODE)) {
            blocks.forEach(OperandScheduling::scheduleBlock);
        }
        // The register after the last one stands for the accumulator.
        int accumulator = selection.registers.limit;
        FormSelection.run(blocks, new MachineLiveness(blocks, selection), accumulator);
        RedundantLoadElimination.run(blocks, accumulator);
        new MachineLiveness(blocks, selection).removeDeadStores(accumulator);

        LinearCode code = new LinearCode(blocks);
        AccumulatorMnemonics mnemonics = new AccumulatorMnemonics(code, selection.registers, shortRegisterCount);
        List<AssemblyInstruction> instructions = new ArrayList<>(code.size());
        for (int index = 0; index < code.size(); index++) {
            instructions.add(mnemonics.createInstruction(index));
        }
        return new AssemblyCode(selection, code, instructions);
    }
}
