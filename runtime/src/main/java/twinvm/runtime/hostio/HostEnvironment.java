package twinvm.runtime.hostio;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The host as one run observes it. It routes each request to the run's output streams or to a {@link HostIo}, and
 * collects the run's {@link NondeterminismSource}s.
 */
public final class HostEnvironment implements AutoCloseable {
    public static final int STANDARD_INPUT = 0;
    public static final int STANDARD_OUTPUT = 1;
    public static final int STANDARD_ERROR = 2;

    /** The device paths of the standard streams, indexed by descriptor. */
    private static final List<String> STANDARD_DEVICES = List.of("/dev/stdin", "/dev/stdout", "/dev/stderr");

    private static final long FIRST_JDK_DESCRIPTOR = 1 << 30;

    /** Serves the JDK's own data files, which the library loads lazily. They never change, so they are not recorded. */
    private final HostIo jdkFileIo = new LiveHostIo(InputStream.nullInputStream(), false, FIRST_JDK_DESCRIPTOR);

    private final String jdkDirectory = System.getProperty("java.home") + File.separator;
    private final OutputStream out;
    private final OutputStream err;
    private final Set<NondeterminismSource> nondeterminismSources = EnumSet.noneOf(NondeterminismSource.class);
    private final HostIo io;
    private boolean fileChangesForbidden;

    private HostEnvironment(HostIo io, OutputStream out, OutputStream err) {
        this.io = io;
        this.out = out;
        this.err = err;
    }

    /** Executes every request on the host, and sleeps in real time. */
    public static HostEnvironment newLive(InputStream in, OutputStream out, OutputStream err) {
        return new HostEnvironment(new LiveHostIo(in, true), out, err);
    }

    /**
     * Executes every request on the host and records it in the empty {@code log}. A sleep advances the clock without
     * blocking.
     */
    public static HostEnvironment newRecording(ReplayLog log, InputStream in, OutputStream out, OutputStream err) {
        return new HostEnvironment(new RecordingHostIo(new LiveHostIo(in, false), log), out, err);
    }

    /** Replays {@code log}. No request blocks, and no file changes. */
    public static HostEnvironment newReplaying(ReplayLog log, OutputStream out, OutputStream err) {
        return new HostEnvironment(new ReplayingHostIo(log), out, err);
    }

    /** From now on, a request to change a file throws a {@link FileChangeException}. */
    public void forbidFileChanges() {
        fileChangesForbidden = true;
    }

    /** Restarts a replay, for another call in the same VM. Has no effect on a live or recording environment. */
    public void rewindReplay() {
        if (io instanceof ReplayingHostIo replay) {
            replay.rewind();
        }
    }

    /** Whether a sleep blocks for its duration. */
    public boolean isRealTime() {
        return io instanceof LiveHostIo;
    }

    /** See {@link HostIo#readClock}. */
    public long readClock() {
        recordNondeterminism(NondeterminismSource.CLOCK);
        return io.readClock();
    }

    /**
     * The start of the current UTC day, in milliseconds. It is too coarse to be recorded or to count as nondeterminism.
     */
    public static long getMidnightMillis() {
        return TimeUnit.DAYS.toMillis(TimeUnit.MILLISECONDS.toDays(System.currentTimeMillis()));
    }

    /** The time at which the run started. */
    public long getStartTime() {
        recordNondeterminism(NondeterminismSource.CLOCK);
        return (Long) Objects.requireNonNull(io.execute(HostRequest.of(HostOperation.GET_START_TIME)));
    }

    /** Returns {@code value}, which was measured on the host, or in a replay the recorded run's value. */
    public long recordMeasurement(long value) {
        recordNondeterminism(NondeterminismSource.CLOCK);
        return (Long) Objects.requireNonNull(io.execute(HostRequest.of(HostOperation.MEASURE, value)));
    }

    /** See {@link HostIo#getMapping}. */
    public MappedRegion getMapping(long mappingId, long size) {
        return (mappingId >= FIRST_JDK_DESCRIPTOR ? jdkFileIo : io).getMapping(mappingId, size);
    }

    /** See {@link HostIo#computeDeadline}. */
    public long computeDeadline(long nanos) {
        return io.computeDeadline(nanos);
    }

    /** See {@link HostIo#awaitTime}. */
    public void awaitTime(long deadline, BooleanSupplier cancelled) {
        io.awaitTime(deadline, cancelled);
    }

    /** See {@link HostIo#awaitInput}. */
    public boolean awaitInput(long deadline, BooleanSupplier cancelled) {
        return io.awaitInput(deadline, cancelled);
    }

    /** See {@link HostIo#execute}. Writes to standard output and error are neither recorded nor replayed. */
    public @Nullable Object execute(HostRequest request) {
        HostOperation operation = request.operation();
        if (request.usesStandardStream()) {
            return executeOnStandardStream(request);
        }
        if (operation.opensFile() && STANDARD_DEVICES.contains(request.getString(0))) {
            return (long) STANDARD_DEVICES.indexOf(request.getString(0));
        }
        if (isJdkFileRequest(request)) {
            return jdkFileIo.execute(request);
        }
        if (operation.getKind() == HostOperation.Kind.ENTROPY
                || (operation.opensFile() && isRandomDevice(request.getString(0)))) {
            recordNondeterminism(NondeterminismSource.ENTROPY);
        } else if (operation.getKind() == HostOperation.Kind.CHANGE) {
            recordNondeterminism(NondeterminismSource.FILE_CHANGES);
            if (fileChangesForbidden) {
                throw new FileChangeException();
            }
        }
        return io.execute(request);
    }

    private boolean isJdkFileRequest(HostRequest request) {
        if (request.operation().usesOpenFile()) {
            return request.getLong(0) >= FIRST_JDK_DESCRIPTOR;
        }
        return request.operation().getKind() == HostOperation.Kind.QUERY
                && !request.arguments().isEmpty()
                && request.getString(0).startsWith(jdkDirectory);
    }

    private static boolean isRandomDevice(String path) {
        return path.equals("/dev/random") || path.equals("/dev/urandom");
    }

    /** The standard streams behave as pipes do. */
    private @Nullable Object executeOnStandardStream(HostRequest request) {
        boolean isInput = request.getLong(0) == STANDARD_INPUT;
        HostOperation operation = request.operation();
        if (isInput && (operation == HostOperation.READ || operation == HostOperation.GET_AVAILABLE)) {
            recordNondeterminism(NondeterminismSource.STANDARD_INPUT);
            return io.execute(
                    operation == HostOperation.READ
                            ? HostRequest.of(HostOperation.READ_INPUT, request.getLong(1))
                            : HostRequest.of(HostOperation.GET_AVAILABLE_INPUT));
        }
        return switch (operation) {
            case WRITE -> isInput ? createFailure("Bad file descriptor") : write(request);
            case READ -> createFailure("Bad file descriptor");
            case SEEK, RESIZE, LOCK, MAP -> createFailure("Illegal seek");
            case IS_OTHER -> 1L;
            case TRANSFER_TO, TRANSFER_FROM -> HostRequest.TRANSFER_UNSUPPORTED;
            default -> 0L;
        };
    }

    private static HostFailure createFailure(String message) {
        return HostFailure.of(new IOException(message));
    }

    private Object write(HostRequest request) {
        OutputStream stream = request.getLong(0) == STANDARD_OUTPUT ? out : err;
        try {
            stream.write(request.getBytes(1));
            stream.flush();
            return 0L;
        } catch (IOException e) {
            return HostFailure.of(e);
        }
    }

    public void recordNondeterminism(NondeterminismSource source) {
        nondeterminismSources.add(source);
    }

    public Set<NondeterminismSource> getNondeterminismSources() {
        return Collections.unmodifiableSet(nondeterminismSources);
    }

    /** See {@link HostIo#getDivergence}. It is final only after {@link #close}. */
    public @Nullable String getDivergence() {
        return io.getDivergence();
    }

    /** Closes the files that the guest left open, but not the standard streams. */
    @Override
    public void close() {
        io.close();
        jdkFileIo.close();
    }
}
