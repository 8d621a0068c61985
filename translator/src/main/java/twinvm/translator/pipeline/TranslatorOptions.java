package twinvm.translator.pipeline;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import twinvm.translator.opt.Pass;

/**
 * The configuration of a {@link Pipeline}. Start from {@link #NAIVE}, {@link #COPY} or {@link #FULL}.
 *
 * @param full whether passes are enabled unless {@code switches} disables them. If false, they are disabled unless it
 *     enables them, and the locations of source variables are tracked
 * @param switches the passes that are enabled or disabled explicitly
 * @param verify whether to verify the SSA form after each pass
 * @param escapeAnalysis whether {@link Pass#REPLACE_OBJECTS} may run
 * @param keepAlive whether an object stays reachable as long as a slot of the JVM frame would hold it
 * @param explain whether to record optimization remarks
 * @param observer receives the SSA form after each stage
 */
public record TranslatorOptions(
        boolean full,
        Map<Pass, Boolean> switches,
        boolean verify,
        boolean escapeAnalysis,
        boolean keepAlive,
        boolean explain,
        @Nullable StageObserver observer) {
    /** No pass: each bytecode instruction is expanded on its own. */
    public static final TranslatorOptions NAIVE = new TranslatorOptions(false);

    /** The instruction set's own gain: copy propagation, immediate operands and register allocation. */
    public static final TranslatorOptions COPY =
            NAIVE.withPass(Pass.PROPAGATE_COPIES, true).withPass(Pass.USE_LITERALS, true);

    /** Every pass. */
    public static final TranslatorOptions FULL = new TranslatorOptions(true);

    private TranslatorOptions(boolean full) {
        this(full, Map.of(), false, false, false, false, null);
    }

    boolean isEnabled(Pass pass) {
        return switches.getOrDefault(pass, full) && (escapeAnalysis || pass != Pass.REPLACE_OBJECTS);
    }

    /** Equal for two sets of options only if they produce the same code with the same checks. */
    public String toCacheKey() {
        Map<String, Boolean> switchesByName = new TreeMap<>();
        switches.forEach((pass, enabled) -> switchesByName.put(pass.getName(), enabled));
        return List.of(full, switchesByName, verify, escapeAnalysis, keepAlive).toString();
    }

    public TranslatorOptions withPass(Pass pass, boolean enabled) {
        Map<Pass, Boolean> changed = new HashMap<>(switches);
        changed.put(pass, enabled);
        return new TranslatorOptions(full, Map.copyOf(changed), verify, escapeAnalysis, keepAlive, explain, observer);
    }

    public TranslatorOptions withVerify(boolean enabled) {
        return new TranslatorOptions(full, switches, enabled, escapeAnalysis, keepAlive, explain, observer);
    }

    public TranslatorOptions withEscapeAnalysis(boolean enabled) {
        return new TranslatorOptions(full, switches, verify, enabled, keepAlive, explain, observer);
    }

    public TranslatorOptions withKeepAlive(boolean enabled) {
        return new TranslatorOptions(full, switches, verify, escapeAnalysis, enabled, explain, observer);
    }

    public TranslatorOptions withExplain(boolean enabled) {
        return new TranslatorOptions(full, switches, verify, escapeAnalysis, keepAlive, enabled, observer);
    }

    public TranslatorOptions withObserver(StageObserver newObserver) {
        return new TranslatorOptions(full, switches, verify, escapeAnalysis, keepAlive, explain, newObserver);
    }
}
