package twinvm.translator.backend.jvm;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.mir.KeptRegisters;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.backend.mir.RegisterPasses;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.TargetInfo;
import twinvm.translator.opt.Pass;
import twinvm.translator.regalloc.LandingPadSplitting;

/** Generates JVM bytecode from a method in SSA form. {@link #generateCode} is the outline of this package. */
public final class JvmBackend implements Backend<JvmCode> {
    /**
     * The register machines' passes, less those that cannot help: pushing a constant costs as much as loading a local,
     * a call's result is already on the stack, and no instruction fills an array.
     */
    private static final List<Pass> PASSES = RegisterPasses.PASSES.stream()
            .filter(pass -> !Set.of(
                            Pass.PLACE_CONSTANTS, Pass.REUSE_TESTED_VALUES, Pass.REUSE_RECEIVERS, Pass.FILL_ARRAYS)
                    .contains(pass))
            .toList();

    @Override
    public TargetInfo getTargetInfo() {
        return new JvmTarget();
    }

    @Override
    public List<Pass> getPasses() {
        return PASSES;
    }

    @Override
    public List<Pass> getLateSchedule() {
        return RegisterPasses.LATE_SCHEDULE;
    }

    /** With no pass enabled, or if a branch offset might not fit 16 bits, the method keeps its bytecode. */
    @Override
    public JvmCode generateCode(SsaMethod method, Set<Pass> enabledPasses) {
        if (enabledPasses.isEmpty()) {
            return new JvmCode(method.source);
        }
        LandingPadSplitting.split(method);
        splitPhiEdges(method);
        List<List<SsaBlock>> blockChains = BlockChains.listChains(method);
        LocalAllocation allocation = new LocalAllocation(method, blockChains);
        StackExpansion expansion = new StackExpansion(method, allocation);
        List<List<StackInstruction>> chains =
                blockChains.stream().map(expansion::expandChain).toList();
        for (List<StackInstruction> chain : chains) {
            StackScheduler.schedule(chain, expansion.loadCounts, allocation);
        }
        RegisterFrame locals = allocation.assignLocals(chains);
        MachineBlocks blocks = new MachineBlocks(method, allocation.webs, locals);
        LinearCode code = new LinearCode(blocks.convertChains(chains, enabledPasses), false);
        int[] keptLocals = allocation.webs.keepAliveIntervals.keySet().stream()
                .mapToInt(blocks::getLocal)
                .toArray();
        JvmCode result =
                new JvmCode(method, code, locals, new KeptRegisters(allocation.webs, keptLocals, code, code.size()));
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        requireNonNull(result.findGeneratedMethod()).instructions.accept(size);
        return size.getMaxSize() <= Short.MAX_VALUE ? result : new JvmCode(method.source);
    }

    /** Afterwards only a {@code goto} leads to a block with phis, so the copies can precede it. */
    private static void splitPhiEdges(SsaMethod method) {
        for (SsaBlock block : method.getBlocks()) {
            for (SsaBlock predecessor : List.copyOf(block.predecessors)) {
                if (!block.phis.isEmpty() && predecessor.getTerminator().op != Op.GOTO) {
                    method.splitEdge(predecessor, block);
                }
            }
        }
    }
}
