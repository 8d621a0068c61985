package twinvm.benchmarks.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import twinvm.workbench.timing.ChecksumOutput;
import twinvm.workbench.timing.SteadyState;

/** Times the same call on the fork's own JVM. Which peer that is depends on the fork's options. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 3, jvmArgsPrepend = "-Xint")
@SuppressWarnings("NullAway.Init") // JMH fills in the parameter and calls the set-up.
public class HostBenchmark {
    /** The name of any built-in program. */
    @Param({"Sieve", "Fibonacci", "VirtualCalls", "Trees", "Containers", "Arguments"})
    public String program;

    /** The timeout for JIT steady state, in milliseconds. */
    @Param("30000")
    public long settle;

    private HostCall host;
    private final InputStream in = System.in;
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;

    /** Gives the program what a guest gets: no input, and output that is encoded and then discarded. */
    @Setup
    public void load() throws Exception {
        System.setIn(InputStream.nullInputStream());
        BenchmarkTask task = BenchmarkTask.fromParameter(program);
        ChecksumOutput output = new ChecksumOutput();
        System.setOut(new PrintStream(
                output, false, task.target().settings().parseFlags().getOutputCharset()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        host = new HostCall(task, output);
        host.call();
        SteadyState.await(host::call, Duration.ofMillis(settle));
    }

    @Benchmark
    public @Nullable Object call() throws ReflectiveOperationException {
        return host.call();
    }

    @TearDown
    public void unload() throws IOException {
        System.setIn(in);
        System.setOut(out);
        System.setErr(err);
        host.close();
    }
}
