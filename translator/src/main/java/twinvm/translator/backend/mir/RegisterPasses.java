package twinvm.translator.backend.mir;

import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.opt.Pass;

/** The passes that benefit a register machine. */
public final class RegisterPasses {
    /** See {@link twinvm.translator.backend.Backend#getPasses}. */
    public static final List<Pass> PASSES = List.of(
            Pass.PROPAGATE_COPIES,
            Pass.USE_LITERALS,
            Pass.REMOVE_DEAD_CODE,
            Pass.FOLD_CONSTANTS,
            Pass.SIMPLIFY_ALGEBRA,
            Pass.PRUNE_BRANCHES,
            Pass.NUMBER_VALUES,
            Pass.REUSE_RECEIVERS,
            Pass.FILL_ARRAYS,
            Pass.LAY_OUT_BLOCKS,
            Pass.THREAD_JUMPS,
            Pass.ROTATE_LOOPS,
            Pass.ELIMINATE_LOADS,
            Pass.HOIST_INVARIANTS,
            Pass.PEEL_LOOPS,
            Pass.UNSWITCH_LOOPS,
            Pass.REMOVE_COUNTERS,
            Pass.UNROLL_LOOPS,
            Pass.SINK_CODE,
            Pass.COMPUTE_CHOICES,
            Pass.FORM_SWITCHES,
            Pass.REUSE_TESTED_VALUES,
            Pass.PLACE_CONSTANTS,
            Pass.DELAY_INCREMENTS,
            Pass.DUPLICATE_TAILS,
            Pass.REPLACE_OBJECTS);

    /** See {@link twinvm.translator.backend.Backend#getLateSchedule}. */
    public static final List<Pass> LATE_SCHEDULE = List.of(
            Pass.USE_LITERALS, // late, because the earlier passes match constant operands, not immediates
            Pass.SINK_CODE, // before constants are placed for the instructions that it moves
            Pass.PLACE_CONSTANTS, // only those that did not become immediates
            Pass.DELAY_INCREMENTS); // last: it orders instructions within their final blocks

    private RegisterPasses() {}

    /** Runs the enabled passes that work on machine blocks. See {@link TailDuplication#run} for {@code sizeEstimator}. */
    public static List<MachineBlock> orderBlocks(
            SsaMethod method,
            List<MachineBlock> selected,
            Set<Pass> enabledPasses,
            ToIntFunction<MachineInstruction> sizeEstimator) {
        List<MachineBlock> blocks = selected;
        if (blocks.size() > 1 && enabledPasses.contains(Pass.LAY_OUT_BLOCKS)) {
            blocks = BlockPlacement.arrange(blocks);
        }
        if (blocks.size() > 1 && enabledPasses.contains(Pass.DUPLICATE_TAILS)) {
            blocks = TailDuplication.run(blocks, method.getReturnType(), sizeEstimator);
        }
        return blocks;
    }
}
