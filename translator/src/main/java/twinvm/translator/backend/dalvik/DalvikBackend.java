package twinvm.translator.backend.dalvik;

import java.util.List;
import java.util.Set;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.RegisterPasses;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.TargetInfo;
import twinvm.translator.opt.Pass;
import twinvm.translator.regalloc.LandingPadSplitting;
import twinvm.translator.regalloc.LiveIntervalAnalysis;
import twinvm.translator.regalloc.Webs;

/** Generates Dalvik code from a method in SSA form. {@link #generateCode} is the outline of this package. */
public final class DalvikBackend implements Backend<TranslatedMethod> {
    private static final TargetInfo TARGET_INFO = new DalvikTargetInfo();

    @Override
    public TargetInfo getTargetInfo() {
        return TARGET_INFO;
    }

    @Override
    public List<Pass> getPasses() {
        return RegisterPasses.PASSES;
    }

    @Override
    public List<Pass> getLateSchedule() {
        return RegisterPasses.LATE_SCHEDULE;
    }

    /** With no pass enabled, each local and each stack slot gets a register. Any pass enables register allocation. */
    @Override
    public TranslatedMethod generateCode(SsaMethod method, Set<Pass> enabledPasses) {
        LandingPadSplitting.split(method);
        Webs webs = new Webs(method, new LiveIntervalAnalysis(method));
        InstructionSelection selection = enabledPasses.isEmpty()
                ? DalvikSelection.of(method, webs, NaiveAssignment.assign(method, webs))
                : FrameLayoutSearch.run(method, webs);
        List<MachineBlock> blocks =
                RegisterPasses.orderBlocks(method, selection.blocks, enabledPasses, OpcodeSelector::estimateSize);
        return new DalvikAssembler(selection, blocks).assemble();
    }
}
