package twinvm.runtime.hostio;

import java.io.IOException;
import java.io.InputStream;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Executes requests on the host. */
final class LiveHostIo implements HostIo {
    /** The interval at which a wait polls for cancellation. */
    private static final long POLL_INTERVAL_NANOS = 20_000_000;

    private final StandardInputReader input;
    private final FileDescriptorTable descriptors;
    private final boolean isRealTime;
    private final long startTime;
    private @Nullable SecureRandom secureRandom;

    /**
     * The guest's clock minus {@code System.nanoTime}. Unless {@code isRealTime}, a sleep adds its duration to this.
     */
    private long clockOffset;

    LiveHostIo(InputStream in, boolean isRealTime) {
        this(in, isRealTime, HostEnvironment.STANDARD_ERROR + 1);
    }

    LiveHostIo(InputStream in, boolean isRealTime, long firstDescriptor) {
        this.input = new StandardInputReader(in);
        this.descriptors = new FileDescriptorTable(firstDescriptor);
        this.isRealTime = isRealTime;
        Instant now = Instant.now();
        startTime = TimeUnit.SECONDS.toNanos(now.getEpochSecond()) + now.getNano();
        clockOffset = startTime - System.nanoTime();
    }

    @Override
    public long readClock() {
        return System.nanoTime() + clockOffset;
    }

    @Override
    public long computeDeadline(long nanos) {
        long now = readClock();
        return now + Math.min(nanos, NO_DEADLINE - now);
    }

    @Override
    public void awaitTime(long deadline, BooleanSupplier cancelled) {
        if (!isRealTime) {
            clockOffset += Math.max(0, deadline - readClock());
        }
        while (readClock() < deadline && !cancelled.getAsBoolean()) {
            LockSupport.parkNanos(Math.min(deadline - readClock(), POLL_INTERVAL_NANOS));
        }
    }

    @Override
    public boolean awaitInput(long deadline, BooleanSupplier cancelled) {
        do {
            if (input.await(Math.min(deadline - readClock(), POLL_INTERVAL_NANOS))) {
                return true;
            }
        } while (readClock() < deadline && !cancelled.getAsBoolean());
        return false;
    }

    @Override
    public @Nullable Object execute(HostRequest request) {
        try {
            Object response = dispatch(request);
            return response instanceof Boolean flag ? Long.valueOf(flag ? 1 : 0) : response;
        } catch (IOException
                | IllegalArgumentException
                | IllegalStateException
                | UnsupportedOperationException
                | ClassCastException e) {
            return HostFailure.of(e);
        }
    }

    private @Nullable Object dispatch(HostRequest request) throws IOException {
        HostOperation operation = request.operation();
        if (operation.opensFile()) {
            return descriptors.open(request);
        }
        if (operation.usesOpenFile()) {
            return descriptors.execute(request);
        }
        return switch (operation) {
            case GET_START_TIME -> startTime;
            case MEASURE -> request.getLong(0);
            case IS_TERMINAL -> input.isTerminal();
            case GENERATE_RANDOM_BYTES -> generateRandomBytes((int) request.getLong(0));
            case GENERATE_SEED -> ThreadLocalRandom.current().nextLong();
            case READ_INPUT -> input.read((int) request.getLong(0));
            case GET_AVAILABLE_INPUT -> (long) input.getAvailable();
            default ->
                IoFileOperations.OPERATIONS.contains(operation)
                        ? IoFileOperations.execute(request)
                        : NioFileOperations.execute(request);
        };
    }

    @Override
    public MappedRegion getMapping(long mappingId, long size) {
        return descriptors.takeMapping(mappingId);
    }

    private byte[] generateRandomBytes(int count) {
        if (secureRandom == null) {
            secureRandom = new SecureRandom();
        }
        byte[] bytes = new byte[count];
        secureRandom.nextBytes(bytes);
        return bytes;
    }

    @Override
    public void close() {
        descriptors.closeAll();
    }
}
