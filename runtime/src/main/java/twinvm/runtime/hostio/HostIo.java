package twinvm.runtime.hostio;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Performs or replays the I/O of one run. Times are nanoseconds since the epoch, and never decrease. */
public interface HostIo extends AutoCloseable {
    /** The deadline of a wait without a timeout. */
    long NO_DEADLINE = Long.MAX_VALUE;

    /** Returns the current time, as the guest observes it. */
    long readClock();

    /**
     * Returns the time {@code nanos} from now, for the two waits below. The guest never observes it, so it is not
     * recorded.
     */
    long computeDeadline(long nanos);

    /** Blocks until the clock reaches {@code deadline} or {@code cancelled} returns true. */
    void awaitTime(long deadline, BooleanSupplier cancelled);

    /** Waits until standard input can be read without blocking. Returns false on timeout or cancellation. */
    boolean awaitInput(long deadline, BooleanSupplier cancelled);

    /**
     * Returns a {@code Long}, {@code String}, {@code byte[]}, {@code long[]}, {@code String[]}, {@link HostFailure} or null.
     * The next request may overwrite a {@code byte[]} of this one or of its response.
     */
    @Nullable
    Object execute(HostRequest request);

    /**
     * Returns the region of {@code size} bytes for which a {@link HostOperation#MAP} request returned
     * {@code mappingId}.
     */
    MappedRegion getMapping(long mappingId, long size);

    /** Describes the first divergence of a replay from its log; null if there is none. */
    default @Nullable String getDivergence() {
        return null;
    }

    /** Closes the files that the guest left open. */
    @Override
    void close();
}
