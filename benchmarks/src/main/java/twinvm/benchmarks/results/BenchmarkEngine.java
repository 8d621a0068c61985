package twinvm.benchmarks.results;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.program.OpenProgram;

/** Executes benchmark targets: a configuration of twinvm, or a JDK's own VM as a peer. */
public sealed interface BenchmarkEngine extends Serializable permits GuestEngine, PeerEngine {
    /** Such as {@code stack switch}, {@code register full inline} or {@code java -Xint 25.0.1}. */
    String getLabel();

    boolean canRun(OpenProgram program);

    /** Whether the host's JIT compiles during a fork, so that the fork must wait for JIT steady state. */
    boolean usesHostJit();

    /** The baseline machine with this engine's dispatch technique; empty for that machine itself, and for a peer. */
    Optional<BenchmarkEngine> findBaselineEngine();

    @JsonValue
    Key toKey();

    default boolean isPeer() {
        return this instanceof PeerEngine;
    }

    /** Throws an {@link IllegalArgumentException} if the components of {@code key} are inconsistent. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static BenchmarkEngine fromKey(Key key) {
        if (key.jdk() == null && key.dispatch() != null) {
            MachineVariant variant = MachineVariant.parse(key.vm());
            return new GuestEngine(new Configuration(
                    variant.machine(), key.opt(), key.dispatch(), List.of(), null, variant.parameters()));
        }
        if (key.jdk() == null || key.opt() != null || key.dispatch() != null) {
            throw new IllegalArgumentException("An engine has either a dispatch or only a jdk: " + key);
        }
        return new PeerEngine(PeerEngine.Mode.valueOf(key.vm().toUpperCase(Locale.ROOT)), key.jdk());
    }

    /**
     * An engine as JSON and CSV identify it.
     *
     * @param vm the name of a machine with its parameters, or of a peer's mode
     * @param opt the level, if the machine takes one
     * @param dispatch the technique; null for a peer
     * @param jdk a peer's JDK version; otherwise null
     */
    record Key(
            String vm,
            @Nullable Optimisation opt,
            @Nullable Dispatch dispatch,
            @Nullable String jdk) {}
}
