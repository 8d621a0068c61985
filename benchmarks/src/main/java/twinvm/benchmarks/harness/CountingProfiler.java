package twinvm.benchmarks.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.ScalarResult;
import twinvm.benchmarks.results.CallCounts;
import twinvm.workbench.Configuration;
import twinvm.workbench.Counts;
import twinvm.workbench.Dispatch;
import twinvm.workbench.timing.GuestCall;

/**
 * Adds the instructions and dispatches of one call to {@link VmBenchmark}'s results. As an external profiler it runs in
 * JMH's own process, after the fork has ended, on a VM of its own.
 */
public final class CountingProfiler implements ExternalProfiler {
    static final String INSTRUCTIONS = "instructions";
    static final String DISPATCHES = "dispatches";

    /** The template JIT removes dispatches as methods become hot; this limits the calls made for that. */
    private static final int MAX_WARMUP_CALLS = 10;

    /** The count is steady when a further call saves fewer dispatches than this fraction of the instructions. */
    private static final double STEADY_STATE_TOLERANCE = 0.005;

    /** The first call loads, links and initialises, so the second is the one that is counted. */
    static CallCounts countSteadyCall(BenchmarkTask task, Configuration configuration) {
        try (GuestCall guest = task.openGuest(configuration, true)) {
            guest.call();
            CallCounts second = countCall(guest);
            long dispatches = second.dispatches();
            for (int i = 0; configuration.dispatch() == Dispatch.INLINE && i < MAX_WARMUP_CALLS; i++) {
                long before = dispatches;
                dispatches = countCall(guest).dispatches();
                if (before - dispatches < STEADY_STATE_TOLERANCE * second.instructions()) {
                    break;
                }
            }
            return new CallCounts(second.instructions(), dispatches);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CallCounts countCall(GuestCall guest) {
        Counts before = guest.getCounts().total();
        guest.call();
        Counts after = guest.getCounts().total();
        return new CallCounts(after.instructions() - before.instructions(), after.dispatches() - before.dispatches());
    }

    @Override
    public Collection<ScalarResult> afterTrial(BenchmarkResult result, long pid, File out, File err) {
        BenchmarkParams parameters = result.getParams();
        if (parameters.getParam("vm") == null) {
            return List.of();
        }
        BenchmarkTask task = BenchmarkTask.fromParameter(parameters.getParam("program"));
        try {
            CallCounts counts = countSteadyCall(
                    task, BenchmarkTask.parseConfiguration(parameters.getParam("vm"), parameters.getParam("dispatch")));
            return List.of(
                    createResult(INSTRUCTIONS, counts.instructions()), createResult(DISPATCHES, counts.dispatches()));
        } finally {
            task.target().program().close();
        }
    }

    private static ScalarResult createResult(String label, long count) {
        return new ScalarResult(label, count, "#/op", AggregationPolicy.AVG);
    }

    @Override
    public String getDescription() {
        return "Exact guest instructions and dispatches, from a separate counted run";
    }

    @Override
    public Collection<String> addJVMInvokeOptions(BenchmarkParams parameters) {
        return List.of();
    }

    @Override
    public Collection<String> addJVMOptions(BenchmarkParams parameters) {
        return List.of();
    }

    @Override
    public void beforeTrial(BenchmarkParams parameters) {}

    @Override
    public boolean allowPrintOut() {
        return true;
    }

    @Override
    public boolean allowPrintErr() {
        return true;
    }
}
