package twinvm.runtime.management.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.gc.HeapOptions;
import twinvm.runtime.logging.LogConfiguration;

/** The sizes of a VM's data areas, in bytes, and what to report of them. A new instance holds the defaults. */
public final class MemoryOptions {
    public static final long UNLIMITED = Long.MAX_VALUE;

    public static final long DEFAULT_STACK_BYTES = 1 << 20;

    public HeapOptions heap = new HeapOptions(CollectorRegistry.createDefaultConfiguration(), false, false);

    /** {@code -Xss}: the size of one thread's stack. */
    public long stackBytes = DEFAULT_STACK_BYTES;

    /** {@code --max-stack-memory}: the stacks of all threads together, each counted at its full size. */
    public long maxStackMemory = 16L << 30;

    /** Whether the method area is Java 7's permanent generation rather than Metaspace. */
    public boolean permGen;

    /** {@code -XX:MetaspaceSize}: the size of the method area at which classes are first unloaded. */
    public long metaspaceBytes = 21L << 20;

    public long maxMetaspaceBytes = UNLIMITED;

    /** {@code -XX:MaxDirectMemorySize}; negative for the default, which is the heap's maximum. */
    public long maxDirectBytes = -1;

    public boolean explicitGc = true;

    public boolean classUnloading = true;

    /** {@code -XX:+ExitOnOutOfMemoryError}. */
    public boolean exitOnOutOfMemoryError;

    /** {@code --memory}: report every area at exit and at the first {@code OutOfMemoryError}. */
    public boolean printMemoryReport;

    /** Where to dump the heap at the first {@code OutOfMemoryError}: a file or a directory. */
    public @Nullable Path heapDumpPath;

    public final List<LogConfiguration> logs = new ArrayList<>();

    /** The lines that {@code -XX:+PrintFlagsFinal} and related flags print at start-up. */
    public final List<String> flagReport = new ArrayList<>();

    /** Log messages about sizes that had to be adjusted. */
    public final List<String> warnings = new ArrayList<>();
}
