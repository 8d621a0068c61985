package twinvm.benchmarks.results;

import java.util.List;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;

/** Synthetic results with round values. */
public final class ResultFixtures {
    public static final BenchmarkEngine STACK = GuestEngine.ofBaseline(Dispatch.SWITCH);
    public static final BenchmarkEngine REGISTER = new GuestEngine(Configuration.register(Optimisation.FULL));
    public static final BenchmarkEngine OLD_XINT = new PeerEngine(PeerEngine.Mode.XINT, "17");
    public static final BenchmarkEngine NEW_XINT = new PeerEngine(PeerEngine.Mode.XINT, "25");

    private ResultFixtures() {}

    /** Registers are twice as fast on Loop and no faster on Calls. Each JDK is the faster on one program. */
    public static BenchmarkRun createResults() {
        return of(
                createResult("Loop", STACK, 40, new CallCounts(10_000_000, 10_000_000)),
                createResult("Loop", REGISTER, 20, new CallCounts(4_000_000, 4_000_000)),
                createResult("Loop", OLD_XINT, 10, null),
                createResult("Loop", NEW_XINT, 12, null),
                createResult("Calls", STACK, 80, new CallCounts(10_000_000, 10_000_000)),
                createResult("Calls", REGISTER, 80, new CallCounts(9_000_000, 9_000_000)),
                createResult("Calls", OLD_XINT, 60, null),
                createResult("Calls", NEW_XINT, 20, null));
    }

    public static BenchmarkRun of(TargetResult... results) {
        HostInfo host = new HostInfo("Abacus", 2, "Plan 9", "OpenJDK 17", List.of());
        return new BenchmarkRun(
                "2030-01-01T00:00:00Z", host, MeasurementOptions.THOROUGH, List.of(), List.of(), List.of(results));
    }

    /** Three forks within 1% of the time, a tenth of which is collection. */
    public static TargetResult createResult(String program, BenchmarkEngine engine, double millis, CallCounts counts) {
        TargetResult result = TargetResult.newEmpty(program, engine);
        for (double factor : new double[] {0.99, 1, 1.01}) {
            double nanos = millis * 1e6 * factor;
            result = result.withFork(new ForkSamples(List.of(nanos, nanos), nanos / 10, 5e6), counts);
        }
        return result;
    }
}
