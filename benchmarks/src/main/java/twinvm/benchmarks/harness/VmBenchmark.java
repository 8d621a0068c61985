package twinvm.benchmarks.harness;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;
import twinvm.runtime.Vm;
import twinvm.workbench.timing.GuestCall;
import twinvm.workbench.timing.SteadyState;

/** Times one call of a guest method on one of twinvm's VMs. The VM boots once for each fork. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 3, jvmArgsPrepend = "-Xss" + Vm.HOST_STACK_BYTES)
@SuppressWarnings("NullAway.Init") // JMH fills in the parameters and calls the set-up.
public class VmBenchmark {
    /** The name of any built-in program. */
    @Param({"Sieve", "Fibonacci", "VirtualCalls", "Trees", "Containers", "Arguments"})
    public String program;

    /** Also {@code register-copy} and {@code register-naive}. */
    @Param({"stack", "register-full"})
    public String vm;

    @Param({"switch", "super", "inline"})
    public String dispatch;

    /** The timeout for JIT steady state, in milliseconds. */
    @Param("30000")
    public long settle;

    private GuestCall guest;

    @Setup
    public void boot(BenchmarkParams parameters) throws Exception {
        if (parameters.getThreads() != 1) {
            throw new IllegalArgumentException("A VM runs on one host thread; omit -t");
        }
        guest = BenchmarkTask.fromParameter(program).openGuest(BenchmarkTask.parseConfiguration(vm, dispatch), false);
        guest.adoptCurrentThread();
        guest.call();
        SteadyState.await(guest::call, Duration.ofMillis(settle));
    }

    @Benchmark
    public long call(Overheads overheads) {
        return guest.call().value();
    }

    @TearDown
    public void shutDown() {
        guest.close();
    }

    /** Secondary results, which JMH sums over iterations and forks. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Overheads {
        static final String COLLECTION = "collectionMillis";
        static final String TRANSLATION = "translationMillis";
        static final double NANOS_PER_MILLI = 1e6;

        /** Spent collecting the guest heap during this iteration. */
        public double collectionMillis;

        /** Spent translating since the last measured iteration; the first includes the warm-up. */
        public double translationMillis;

        private long collectedBefore;
        private long translationReported;

        @Setup(Level.Iteration)
        public void start(VmBenchmark benchmark) {
            collectedBefore = benchmark.guest.getCollectionNanos();
        }

        @TearDown(Level.Iteration)
        public void finish(VmBenchmark benchmark, IterationParams iteration) {
            collectionMillis = (benchmark.guest.getCollectionNanos() - collectedBefore) / NANOS_PER_MILLI;
            if (iteration.getType() == IterationType.MEASUREMENT) {
                long translated = benchmark.guest.getTranslationNanos();
                translationMillis = (translated - translationReported) / NANOS_PER_MILLI;
                translationReported = translated;
            }
        }
    }
}
