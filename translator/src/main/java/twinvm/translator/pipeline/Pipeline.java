package twinvm.translator.pipeline;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import twinvm.translator.ClassLookup;
import twinvm.translator.SourceMethod;
import twinvm.translator.TranslationException;
import twinvm.translator.backend.Backend;
import twinvm.translator.frontend.SsaBuilder;
import twinvm.translator.ir.RemarkLog;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaPrinter;
import twinvm.translator.ir.SsaVerifier;
import twinvm.translator.opt.CfgSimplification;
import twinvm.translator.opt.Pass;

/**
 * Takes a method from bytecode, through SSA and the enabled passes, to the code of one back end. It keeps no state
 * between methods, so threads may share one.
 *
 * @param <C> the generated code of one method
 */
public final class Pipeline<C> {
    /** The target-independent schedule. The back end's {@linkplain Backend#getLateSchedule late one} follows it. */
    private static final List<Pass> SCHEDULE = List.of(
            // Simplify straight-line code, so that the size limits of the passes that clone blocks see its real size.
            Pass.REPLACE_OBJECTS, // first: all later passes benefit from the inlined code and the promoted fields
            Pass.REUSE_RECEIVERS, // makes a chain of appends one value for the later passes
            Pass.FOLD_CONSTANTS,
            Pass.SIMPLIFY_ALGEBRA, // matches the operands that folding made constant
            Pass.FILL_ARRAYS, // needs folded lengths, indexes and elements
            Pass.REMOVE_DEAD_CODE, // the passes above leave unused operands
            Pass.THREAD_JUMPS, // before rotation, so that a loop's condition is a test in its header
            Pass.NUMBER_VALUES, // equal addresses become one value...
            Pass.ELIMINATE_LOADS, // ...by which this identifies a location; it also shrinks loop headers

            // Restructure loops.
            Pass.ROTATE_LOOPS, // creates a preheader that runs only if the body does
            Pass.NUMBER_VALUES, // the cloned header now dominates the loop, and has computed its invariants
            Pass.HOIST_INVARIANTS, // into that preheader
            Pass.ELIMINATE_LOADS, // hoisted addresses make more loads invariant
            Pass.PEEL_LOOPS, // for the invariant instructions that remain because they can throw
            Pass.HOIST_INVARIANTS, // arithmetic on the loads that the last two passes moved out
            Pass.UNSWITCH_LOOPS, // needs the operands of its tests hoisted

            // Remove what the cloning made redundant.
            Pass.FOLD_CONSTANTS, // cloned headers and peeled iterations see initial values
            Pass.SIMPLIFY_ALGEBRA,
            Pass.NUMBER_VALUES, // repeated tests get identical operands...
            Pass.PRUNE_BRANCHES, // ...so that this removes them, as it does the tests that unswitching left
            Pass.THREAD_JUMPS, // for the branches that only some predecessors decide
            Pass.COMPUTE_CHOICES, // after threading, which needs the branches that this turns into arithmetic
            Pass.REMOVE_DEAD_CODE, // the next two count uses and instructions

            // Optimize counted loops, which are recognized in their rotated form.
            Pass.REMOVE_COUNTERS,
            Pass.UNROLL_LOOPS, // after it, because an unrolled loop no longer steps by 1
            Pass.FOLD_CONSTANTS, // the limits and trip counts that those two compute
            Pass.SIMPLIFY_ALGEBRA,
            Pass.PRUNE_BRANCHES, // the parity test of a constant trip count

            // These hide information from the passes above.
            Pass.FORM_SWITCHES, // only an if, not a switch, constrains its operand
            Pass.REUSE_TESTED_VALUES, // replaces constants by variables
            Pass.REMOVE_DEAD_CODE); // last: the others leave unused values

    private final Backend<C> backend;
    private final TranslatorOptions options;
    private final ClassLookup classes;
    private final Set<Pass> enabledPasses;
    private final List<Pass> enabledSchedule;

    public Pipeline(Backend<C> backend, TranslatorOptions options, ClassLookup classes) {
        this.backend = backend;
        this.options = options;
        this.classes = classes;
        enabledPasses = new HashSet<>(backend.getPasses());
        enabledPasses.removeIf(pass -> !options.isEnabled(pass));
        enabledSchedule = new ArrayList<>(SCHEDULE);
        enabledSchedule.addAll(backend.getLateSchedule());
        enabledSchedule.retainAll(enabledPasses);
    }

    private Pipeline(Pipeline<C> original, ClassLookup classes) {
        this.backend = original.backend;
        this.options = original.options;
        this.classes = classes;
        this.enabledPasses = original.enabledPasses;
        this.enabledSchedule = original.enabledSchedule;
    }

    /** This pipeline with another view of classes. It is cheaper than a new one. */
    public Pipeline<C> withClasses(ClassLookup otherClasses) {
        return new Pipeline<>(this, otherClasses);
    }

    /**
     * Translates a method that has code.
     *
     * @throws TranslationException if {@code source} is malformed or exceeds a limit of the target
     */
    public C translate(SourceMethod source) {
        try {
            SsaMethod method = buildSsa(source);
            runPasses(method);
            return backend.generateCode(method, enabledPasses);
        } catch (RuntimeException e) {
            throw new TranslationException(source, e);
        }
    }

    private void runPasses(SsaMethod method) {
        for (Pass pass : enabledSchedule) {
            method.remarks.enterPass(pass.getName());
            pass.run(method);
            method.remarks.attributeNewInstructions(method, pass.getName());
            completeStage(pass.getName(), method);
        }
    }

    /** The builder propagates copies by not creating them, so only an observer needs both forms to be built. */
    private SsaMethod buildSsa(SourceMethod source) {
        boolean propagatesCopies = enabledPasses.contains(Pass.PROPAGATE_COPIES);
        if (propagatesCopies && options.observer() != null) {
            buildSsa(source, true);
        }
        return buildSsa(source, !propagatesCopies);
    }

    private SsaMethod buildSsa(SourceMethod source, boolean createsCopies) {
        String stage = createsCopies ? StageObserver.BUILD_SSA : Pass.PROPAGATE_COPIES.getName();
        SsaMethod method = new SsaMethod(source, classes, backend.getTargetInfo(), new RemarkLog(options.explain()));
        boolean tracksVariables = !options.full();
        List<?> locals = source.node().localVariables;
        method.bindsVariables = tracksVariables && locals != null && !locals.isEmpty();
        method.keepsAlive = options.keepAlive();
        method.remarks.enterPass(createsCopies ? "" : stage);
        boolean literalIncrements = !enabledPasses.contains(Pass.USE_LITERALS);
        SsaBuilder.build(method, new SsaBuilder.Options(createsCopies, tracksVariables, literalIncrements));
        if (!tracksVariables && enabledPasses.contains(Pass.REMOVE_DEAD_CODE)) {
            CfgSimplification.run(method);
        }
        method.remarks.attributeNewInstructions(method, "");
        completeStage(stage, method);
        return method;
    }

    private void completeStage(String stage, SsaMethod method) {
        StageObserver observer = options.observer();
        if (observer != null) {
            observer.onStageCompleted(stage, new SsaPrinter(method)); // first, so that an invalid method is shown too
        }
        if (options.verify()) {
            SsaVerifier.verify(method, stage);
        }
    }
}
