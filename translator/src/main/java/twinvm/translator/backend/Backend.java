package twinvm.translator.backend;

import java.util.List;
import java.util.Set;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.TargetInfo;
import twinvm.translator.opt.Pass;

/**
 * Everything that the pipeline needs to generate code for one instruction set. An implementation has no mutable state.
 *
 * @param <C> the generated code of one method
 */
public interface Backend<C> {
    TargetInfo getTargetInfo();

    /** The passes that benefit this target, its own included, in the order in which the waterfall adds them. */
    List<Pass> getPasses();

    /** The passes that run, in this order, after the target-independent schedule and before code generation. */
    List<Pass> getLateSchedule();

    /** Consumes {@code method}. {@code enabledPasses} is the subset of {@link #getPasses()} that the options select. */
    C generateCode(SsaMethod method, Set<Pass> enabledPasses);
}
