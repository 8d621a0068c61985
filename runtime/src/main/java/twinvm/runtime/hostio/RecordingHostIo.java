package twinvm.runtime.hostio;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.ReplayLog.Section;

/** Forwards every call to a delegate, and appends each response that the guest can observe to a replay log. */
final class RecordingHostIo implements HostIo {
    private final HostIo delegate;
    private final ReplayLog log;
    private long lastTime;
    private @Nullable MappingLog mappingLog;

    RecordingHostIo(HostIo delegate, ReplayLog log) {
        this.delegate = delegate;
        this.log = log;
    }

    @Override
    public long readClock() {
        long delta = Math.max(0, delegate.readClock() - lastTime);
        Varints.write(log.getBuffer(Section.CLOCK), delta);
        lastTime += delta;
        return lastTime;
    }

    @Override
    public long computeDeadline(long nanos) {
        return delegate.computeDeadline(nanos);
    }

    @Override
    public void awaitTime(long deadline, BooleanSupplier cancelled) {
        delegate.awaitTime(deadline, cancelled);
    }

    @Override
    public boolean awaitInput(long deadline, BooleanSupplier cancelled) {
        boolean ready = delegate.awaitInput(deadline, cancelled);
        Varints.write(log.getBuffer(Section.INPUT_WAITS), ready ? 1 : 0);
        return ready;
    }

    @Override
    public @Nullable Object execute(HostRequest request) {
        Object response = delegate.execute(request);
        RecordedResponse entry = new RecordedResponse(
                request.operation(), request.computeRequestHash(), request.computeContentHash(), response);
        try {
            entry.write(new DataOutputStream(log.getBuffer(Section.of(request.operation()))));
        } catch (IOException e) {
            throw ReplayLog.wrapIoException(e);
        }
        return response;
    }

    @Override
    public MappedRegion getMapping(long mappingId, long size) {
        if (mappingLog == null) {
            mappingLog = new MappingLog(log.getBuffer(Section.MAPPINGS), false);
        }
        return mappingLog.newRegion(mappingId, size, delegate.getMapping(mappingId, size));
    }

    @Override
    public void close() {
        if (mappingLog != null) {
            mappingLog.finishRecording();
            mappingLog = null;
        }
        delegate.close();
    }
}
