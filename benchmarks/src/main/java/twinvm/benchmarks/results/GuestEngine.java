package twinvm.benchmarks.results;

import java.util.Optional;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.text.EnumNames;

/** One of twinvm's machines, with its level and dispatch technique. */
public record GuestEngine(Configuration configuration) implements BenchmarkEngine {
    /** The baseline machine with {@code dispatch}. */
    public static GuestEngine ofBaseline(Dispatch dispatch) {
        return new GuestEngine(Machines.createBaselineConfiguration().with(dispatch));
    }

    @Override
    public String getLabel() {
        return configuration.label() + " " + EnumNames.toCamelCase(configuration.dispatch());
    }

    @Override
    public boolean canRun(OpenProgram program) {
        return Machines.get(configuration).canRun(program);
    }

    @Override
    public boolean usesHostJit() {
        return true;
    }

    @Override
    public Optional<BenchmarkEngine> findBaselineEngine() {
        GuestEngine baseline = ofBaseline(configuration.dispatch());
        return baseline.equals(this) ? Optional.empty() : Optional.of(baseline);
    }

    @Override
    public Key toKey() {
        return new Key(configuration.variant(), configuration.opt(), configuration.dispatch(), null);
    }
}
