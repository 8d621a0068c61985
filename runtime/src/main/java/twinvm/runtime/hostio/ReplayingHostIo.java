package twinvm.runtime.hostio;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.ReplayLog.Section;

/**
 * Returns the responses in a replay log. A run may diverge from the log, for example after it measures free memory. An
 * unrecorded query is then executed on the host. An unrecorded file change is not, and is reported as a divergence.
 */
final class ReplayingHostIo implements HostIo {
    /** The descriptors of files that only this run opens start here, above any in the log. */
    private static final long FIRST_UNRECORDED_DESCRIPTOR = 1 << 29;

    /** The clock advances by this much on each read after the recorded ones are exhausted. */
    private static final long UNRECORDED_CLOCK_DELTA_NANOS = 1_000;

    private final ReplayLog log;
    private final Map<Section, LogCursor> cursors = new EnumMap<>(Section.class);
    private final Map<Object, String> pathsByDescriptor = new HashMap<>();
    private final HostIo readOnlyIo = new LiveHostIo(InputStream.nullInputStream(), false, FIRST_UNRECORDED_DESCRIPTOR);

    private InputStream clockDeltas;
    private InputStream inputWaits;
    private @Nullable MappingLog mappingLog;
    private boolean isAtFirstDelta;
    private long lastTime;
    private long sleepDeadline;
    private @Nullable String divergence;

    ReplayingHostIo(ReplayLog log) {
        this.log = log;
        rewind();
    }

    /** Restarts the replay from the beginning of the log. The clock continues from its last value. */
    void rewind() {
        clockDeltas = new BufferedInputStream(log.getBuffer(Section.CLOCK).openInputStream());
        inputWaits = new BufferedInputStream(log.getBuffer(Section.INPUT_WAITS).openInputStream());
        mappingLog = null;
        isAtFirstDelta = true;
        for (Section section : List.of(Section.ENTROPY, Section.MEASUREMENTS, Section.INPUT, Section.FILES)) {
            cursors.put(section, new LogCursor(log.getBuffer(section)));
        }
    }

    @Override
    public long readClock() {
        long delta = Varints.read(clockDeltas);
        if (delta != Varints.END) {
            // The first delta is relative to the epoch, so it must not be added again after a rewind.
            lastTime = isAtFirstDelta ? Math.max(lastTime, delta) : lastTime + delta;
            isAtFirstDelta = false;
        } else if (lastTime == 0) {
            lastTime = readOnlyIo.readClock();
        } else {
            lastTime = Math.max(lastTime + UNRECORDED_CLOCK_DELTA_NANOS, sleepDeadline);
        }
        return lastTime;
    }

    @Override
    public long computeDeadline(long nanos) {
        long now = Math.max(lastTime, sleepDeadline);
        return now + Math.min(nanos, NO_DEADLINE - now);
    }

    @Override
    public void awaitTime(long deadline, BooleanSupplier cancelled) {
        sleepDeadline = Math.max(sleepDeadline, deadline);
    }

    /** Past the end of the log the input is at its end, which can be read without blocking. */
    @Override
    public boolean awaitInput(long deadline, BooleanSupplier cancelled) {
        return Varints.read(inputWaits) != 0;
    }

    @Override
    public @Nullable Object execute(HostRequest request) {
        HostOperation operation = request.operation();
        if (operation.usesOpenFile() && request.getLong(0) >= FIRST_UNRECORDED_DESCRIPTOR) {
            return readOnlyIo.execute(request);
        }
        RecordedResponse entry = getCursor(Section.of(operation)).takeResponse(request);
        if (entry == null) {
            return executeUnrecorded(request);
        }
        if (entry.contentHash() != request.computeContentHash()) {
            recordDivergence("wrote different bytes to " + formatTarget(request));
        }
        if (operation.opensFile() && entry.value() instanceof Long descriptor) {
            pathsByDescriptor.put(descriptor, request.getString(0));
        } else if (operation == HostOperation.CLOSE) {
            pathsByDescriptor.remove(request.getLong(0));
        }
        return entry.value();
    }

    @Override
    public MappedRegion getMapping(long mappingId, long size) {
        if (mappingId >= FIRST_UNRECORDED_DESCRIPTOR) {
            return readOnlyIo.getMapping(mappingId, size);
        }
        if (mappingLog == null) {
            mappingLog = new MappingLog(log.getBuffer(Section.MAPPINGS), true);
        }
        return mappingLog.newRegion(mappingId, size, null);
    }

    private LogCursor getCursor(Section section) {
        return Objects.requireNonNull(cursors.get(section));
    }

    private @Nullable Object executeUnrecorded(HostRequest request) {
        HostOperation operation = request.operation();
        if (operation.getKind() != HostOperation.Kind.CHANGE && !operation.usesOpenFile()) {
            return readOnlyIo.execute(request);
        }
        if (operation == HostOperation.CLOSE || operation == HostOperation.FORCE) {
            return 0L;
        }
        recordDivergence("made a request that the first run did not: " + operation.toDisplayName() + " "
                + formatTarget(request));
        // java.io.File reports a failure as false, and a write is discarded without an exception.
        boolean returnsZero = operation == HostOperation.WRITE || IoFileOperations.OPERATIONS.contains(operation);
        return returnsZero ? (Object) 0L : HostFailure.of(new IOException("twinvm does not repeat this in a re-run"));
    }

    private String formatTarget(HostRequest request) {
        Object target = request.arguments().get(0);
        return pathsByDescriptor.getOrDefault(target, target.toString());
    }

    private void recordDivergence(String description) {
        if (divergence == null) {
            divergence = description;
        }
    }

    @Override
    public @Nullable String getDivergence() {
        return divergence;
    }

    @Override
    public void close() {
        readOnlyIo.close();
        if (mappingLog != null && !mappingLog.matchesRecording()) {
            recordDivergence("read or wrote different bytes of a mapped file");
        }
        mappingLog = null;
        HostOperation skipped = getCursor(Section.FILES).finish();
        if (skipped != null) {
            recordDivergence("left out a change that the first run made to a file: " + skipped.toDisplayName());
        }
    }
}
