package twinvm.runtime;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.linking.BytecodeAnalysis;
import twinvm.runtime.management.options.MemoryOptions;

/** The configuration of a {@link Vm}. Set the fields before constructing it: later changes have no defined effect. */
public final class VmOptions {
    public MemoryOptions memory = new MemoryOptions();

    /** {@code -D}: system properties, with {@code java.class.path} for finding resources. */
    public final Map<String, String> properties = new LinkedHashMap<>();

    /** The assertion flags, such as {@code -ea} and {@code -da}, in command-line order. */
    public final List<String> assertions = new ArrayList<>();

    /** The flags that a real JVM would have been given, for {@code RuntimeMXBean.getInputArguments}. */
    public final List<String> flags = new ArrayList<>();

    /**
     * The number of calls and field stores in one time slice. It is prime, so that a loop is not always preempted at
     * the same instruction.
     */
    public int timeSlice = 9_973;

    /** Varies the order and the length of time slices, in the same way for the same seed. Null for round robin. */
    public @Nullable Long seed;

    /** {@code -XX:ActiveProcessorCount}. The default is fixed, so that counts are the same on every machine. */
    public int processorCount = 4;

    /** {@code -XX:MaxJavaStackTraceDepth}. */
    public int maxStackTraceDepth = 1024;

    /** {@code -XX:+ShowCodeDetailsInExceptionMessages}: a {@link NullPointerException} says what was null. */
    public boolean detailedNullMessages = true;

    /** The clock, entropy, files and standard streams. The caller that supplies an environment closes it. */
    public HostEnvironment hostEnvironment = HostEnvironment.newLive(System.in, System.out, System.err);

    /** Verifies the application's class files, and explains a {@link NullPointerException}. */
    public BytecodeAnalysis bytecodeAnalysis = BytecodeAnalysis.NONE;

    /** The destination of the VM's own logs. */
    public PrintStream log = System.out;

    /** The destination of logs that a flag redirects to {@code stderr}. */
    public PrintStream errorLog = System.err;
}
