package twinvm.translator.opt;

import java.util.function.Consumer;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.opt.escape.EscapeAnalysis;

/**
 * An optimization that users can switch on or off by name. The constants are the target-independent passes. A back end
 * chooses among them, and may define passes of its own. Passes are compared by identity.
 */
public final class Pass {
    /** The SSA builder performs this one, by creating no copies. */
    public static final Pass PROPAGATE_COPIES = withoutTransform("propagate-copies");

    public static final Pass USE_LITERALS = new Pass("use-literals", LiteralOperandFolding::run);
    public static final Pass REMOVE_DEAD_CODE = new Pass("remove-dead-code", DeadCodeElimination::run);
    public static final Pass FOLD_CONSTANTS = new Pass("fold-constants", ConstantFolding::run);
    public static final Pass SIMPLIFY_ALGEBRA = new Pass("simplify-algebra", AlgebraicSimplification::run);
    public static final Pass PRUNE_BRANCHES = new Pass("prune-branches", BranchPruning::run);
    public static final Pass NUMBER_VALUES = new Pass("number-values", ValueNumbering::run);
    public static final Pass REUSE_RECEIVERS = new Pass("reuse-receivers", ReceiverReuse::run);
    public static final Pass FILL_ARRAYS = new Pass("fill-arrays", ArrayInitializerFormation::run);
    public static final Pass THREAD_JUMPS = new Pass("thread-jumps", JumpThreading::run);
    public static final Pass ROTATE_LOOPS = new Pass("rotate-loops", LoopRotation::run);
    public static final Pass ELIMINATE_LOADS = new Pass("eliminate-loads", LoadElimination::run);
    public static final Pass HOIST_INVARIANTS = new Pass("hoist-invariants", CodeMotion::hoist);
    public static final Pass PEEL_LOOPS = new Pass("peel-loops", LoopPeeling::run);
    public static final Pass UNSWITCH_LOOPS = new Pass("unswitch-loops", LoopUnswitching::run);
    public static final Pass REMOVE_COUNTERS = new Pass("remove-counters", InductionVariableElimination::run);
    public static final Pass UNROLL_LOOPS = new Pass("unroll-loops", LoopUnrolling::run);
    public static final Pass SINK_CODE = new Pass("sink-code", CodeMotion::sink);
    public static final Pass COMPUTE_CHOICES = new Pass("compute-choices", IfConversion::run);
    public static final Pass FORM_SWITCHES = new Pass("form-switches", SwitchFormation::run);
    public static final Pass REUSE_TESTED_VALUES = new Pass("reuse-tested-values", TestedValueReuse::run);
    public static final Pass PLACE_CONSTANTS = new Pass("place-constants", ConstantPlacement::run);
    public static final Pass DELAY_INCREMENTS = new Pass("delay-increments", IncrementScheduling::run);

    // A back end performs these two, on machine blocks.
    public static final Pass LAY_OUT_BLOCKS = withoutTransform("lay-out-blocks");
    public static final Pass DUPLICATE_TAILS = withoutTransform("duplicate-tails");

    /** Runs only with {@code -XX:+DoEscapeAnalysis}. */
    public static final Pass REPLACE_OBJECTS = new Pass("replace-objects", Pass::replaceObjects);

    private final String name;
    private final Consumer<SsaMethod> transform;

    public Pass(String name, Consumer<SsaMethod> transform) {
        this.name = name;
        this.transform = transform;
    }

    /** A pass that is in no schedule, because the SSA builder or a code generator performs it when it is enabled. */
    public static Pass withoutTransform(String name) {
        return new Pass(name, _ -> {});
    }

    /** The name in {@code --passes}, {@code --ssa} and the waterfall. */
    public String getName() {
        return name;
    }

    /** Rewrites {@code method} in place. */
    public void run(SsaMethod method) {
        transform.accept(method);
    }

    private static void replaceObjects(SsaMethod method) {
        EscapeAnalysis.run(method);
        CfgSimplification.run(method); // inlining leaves chains of blocks
    }
}
