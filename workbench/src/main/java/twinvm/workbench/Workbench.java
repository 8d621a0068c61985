package twinvm.workbench;

import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.compare.ComparisonOptions;
import twinvm.workbench.compare.ComparisonOptions.Phase;
import twinvm.workbench.compare.ComparisonRunner;
import twinvm.workbench.compare.RunConfiguration;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestFlags;
import twinvm.workbench.run.GuestStreams;
import twinvm.workbench.run.RunSettings;

/**
 * Runs and compares one program. Configure it with the chained methods, then call {@link #run} or {@link #compare} any
 * number of times; each run gets a fresh VM. Use one workbench from one thread at a time. Interrupting that thread
 * stops the guest, and the counts so far are returned.
 */
public final class Workbench {
    private final OpenProgram program;
    private List<String> arguments = List.of();
    private List<String> flags = List.of();
    private long maxInstructions = RunSettings.UNLIMITED;
    private @Nullable Duration timeout;
    private InputStream in = InputStream.nullInputStream();
    private OutputStream out = System.out;
    private OutputStream err = System.err;
    private boolean timed;
    private @Nullable Observer observer;

    /** A workbench for a program, which the caller still has to close. */
    public Workbench(Program program) {
        this.program = OpenProgram.of(program);
    }

    /** Sets the arguments of {@code main}. */
    public Workbench arguments(String... values) {
        arguments = List.of(values);
        return this;
    }

    /**
     * Sets the guest VM's flags, such as {@code -Xmx8m}, {@code -Dkey=value} or {@code -ea}.
     *
     * @throws InputException if one is unknown or invalid
     */
    public Workbench flags(String... values) {
        new GuestFlags(List.of(values));
        flags = List.of(values);
        return this;
    }

    /** Stops a run once it has executed this many instructions. */
    public Workbench maxInstructions(long limit) {
        if (limit <= 0) {
            throw new IllegalArgumentException("The instruction limit must be positive: " + limit);
        }
        maxInstructions = limit;
        return this;
    }

    /** Stops a run once {@code main} has taken this long. */
    public Workbench timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    /** Sets the guest's standard input, which is empty by default. */
    public Workbench input(InputStream stream) {
        in = stream;
        return this;
    }

    /** Sets where {@link #run} sends the guest's standard output and error; by default, to the host's. */
    public Workbench output(OutputStream standardOutput, OutputStream standardError) {
        out = standardOutput;
        err = standardError;
        return this;
    }

    /** Makes {@link #compare} also measure time, which takes a few seconds in a new host JVM for each column. */
    public Workbench timed(boolean measure) {
        timed = measure;
        return this;
    }

    /** Attaches an observer to every counted run. The VM then single-steps, as with switch dispatch. */
    public Workbench observe(Observer stepObserver) {
        observer = stepObserver;
        return this;
    }

    /** Runs the program once, with counters on. */
    public Run run(Configuration configuration) {
        return new Execution(configuration, createSettings(), new GuestStreams(in, out, err, out), true)
                .withUserCache()
                .addObserver(observer)
                .run(program);
    }

    /** Compares the stack VM with the register VM at {@code copy} and at {@code full}. */
    public Comparison compare() {
        return compare(Machines.createConfigurations(
                Machines.listDefaultVariants(), List.of(Optimisation.COPY, Optimisation.FULL), List.of()));
    }

    /**
     * Runs the program in each configuration, and compares the others with the first. All get the same input, clock
     * readings and seeds, and only the first changes files. A configuration that cannot run the program is omitted.
     */
    public Comparison compare(List<Configuration> configurations) {
        var options = new ComparisonOptions(timed ? Set.of(Phase.TIMING) : Set.of(), in, err, _ -> {}, observer, false);
        return ComparisonRunner.compare(RunConfiguration.of(program, configurations), createSettings(), options);
    }

    private RunSettings createSettings() {
        return new RunSettings(arguments, flags, maxInstructions, timeout);
    }
}
