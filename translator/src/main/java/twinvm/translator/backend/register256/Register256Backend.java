package twinvm.translator.backend.register256;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.mir.AssemblyCode;
import twinvm.translator.backend.mir.AssemblyInstruction;
import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.RegisterAssignment;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.backend.mir.RegisterPasses;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.TargetInfo;
import twinvm.translator.opt.Pass;
import twinvm.translator.regalloc.LandingPadSplitting;
import twinvm.translator.regalloc.LiveIntervalAnalysis;
import twinvm.translator.regalloc.RegisterCoalescer;
import twinvm.translator.regalloc.Webs;

/** Generates three-address code from a method in SSA form. {@link #generateCode} is the outline of this package. */
public final class Register256Backend implements Backend<AssemblyCode> {
    private final Register256Target target;

    public Register256Backend(Register256Target target) {
        this.target = target;
    }

    @Override
    public TargetInfo getTargetInfo() {
        return target;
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
    public AssemblyCode generateCode(SsaMethod method, Set<Pass> enabledPasses) {
        InstructionSelection selection = selectInstructions(method, enabledPasses);
        if (target.hasMultiplyAdd()) {
            MultiplyAddFusion.run(selection.blocks);
        }
        LinearCode code = new LinearCode(
                RegisterPasses.orderBlocks(method, selection.blocks, enabledPasses, Register256Forms::estimateSize));
        List<AssemblyInstruction> instructions = new ArrayList<>(code.size());
        for (int index = 0; index < code.size(); index++) {
            instructions.add(Register256Forms.selectForm(target, code, index, selection.registers));
        }
        return new AssemblyCode(selection, code, instructions);
    }

    /** The three-address instructions of {@code method}, with their registers, in blocks that are not yet ordered. */
    public InstructionSelection selectInstructions(SsaMethod method, Set<Pass> enabledPasses) {
        LandingPadSplitting.split(method);
        Webs webs = new Webs(method, new LiveIntervalAnalysis(method));
        return allocateRegisters(method, webs, enabledPasses.isEmpty());
    }

    /** A method that does not fit the machine's registers gets a larger frame, and spills to the high ones. */
    private InstructionSelection allocateRegisters(SsaMethod method, Webs webs, boolean isNaive) {
        if (!isNaive) {
            RegisterCoalescer.mergeCasts(webs);
            RegisterCoalescer.run(method, webs);
        }
        for (int limit = target.registerCount(); ; limit = Math.min(4 * limit, Register256Target.MAX_FRAME_SIZE)) {
            RegisterFrame registers =
                    new RegisterFrame(limit, 0, method.getParameterWidth(), webs.liveness.getPositionCount());
            boolean fits = isNaive
                    ? assignSlots(method, webs, registers)
                    : new RegisterAssignment(method, webs, registers, target).assignAll(() -> true);
            if (fits) {
                InstructionSelection selection = Register256Selection.of(method, webs, registers, target);
                if (!registers.hasOverflowed()) {
                    return selection;
                }
            }
            if (limit == Register256Target.MAX_FRAME_SIZE) {
                throw new IllegalArgumentException("the method needs more than 65,535 registers");
            }
        }
    }

    /** The mapping of Shi et al.: the locals, and then the slots of the operand stack. Returns whether they fit. */
    private static boolean assignSlots(SsaMethod method, Webs webs, RegisterFrame registers) {
        for (SsaInstruction value : webs.values) {
            if (value.slot + value.kind.width > registers.limit) {
                return false;
            }
            registers.assign(webs.getWeb(value), value.slot);
        }
        return method.getParameterWidth() <= registers.limit;
    }
}
