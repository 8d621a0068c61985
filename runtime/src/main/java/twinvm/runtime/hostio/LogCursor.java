package twinvm.runtime.hostio;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Reads one section of a replay log. A lookahead window lets requests arrive in another order than they were recorded.
 */
final class LogCursor {
    // The limits of the lookahead window. Entries that a request skips stay in it for later requests.
    private static final int WINDOW_ENTRIES = 1024;
    private static final long WINDOW_BYTES = 8 << 20;

    private final DataInputStream input;
    private final Deque<RecordedResponse> window = new ArrayDeque<>();
    private long bytesInWindow;
    private @Nullable HostOperation skippedChange;

    LogCursor(SpillBuffer input) {
        this.input = new DataInputStream(new BufferedInputStream(input.openInputStream()));
    }

    /** Removes and returns the earliest entry that matches {@code request}; null if the window holds none. */
    @Nullable
    RecordedResponse takeResponse(HostRequest request) {
        int skippedCount = 0;
        for (Iterator<RecordedResponse> entries = window.iterator(); entries.hasNext(); skippedCount++) {
            RecordedResponse entry = entries.next();
            if (entry.matches(request)) {
                entries.remove();
                bytesInWindow -= entry.getByteCount();
                evictOldest(skippedCount);
                return entry;
            }
        }
        for (RecordedResponse entry;
                window.size() < WINDOW_ENTRIES && bytesInWindow < WINDOW_BYTES && (entry = readNext()) != null; ) {
            if (entry.matches(request)) {
                evictOldest(window.size());
                return entry;
            }
            window.add(entry);
            bytesInWindow += entry.getByteCount();
        }
        return null;
    }

    /** Evicts up to {@code skippedCount} entries, because entries that are never requested would fill the window. */
    private void evictOldest(int skippedCount) {
        for (int i = 0;
                i < skippedCount && (window.size() > WINDOW_ENTRIES / 2 || bytesInWindow > WINDOW_BYTES / 2);
                i++) {
            RecordedResponse oldest = window.removeFirst();
            bytesInWindow -= oldest.getByteCount();
            markSkipped(oldest);
        }
    }

    private void markSkipped(RecordedResponse entry) {
        if (skippedChange == null && entry.operation().getKind() == HostOperation.Kind.CHANGE) {
            skippedChange = entry.operation();
        }
    }

    /** Reads the remaining entries, and returns the first recorded file change that was not requested, or null. */
    @Nullable
    HostOperation finish() {
        for (RecordedResponse entry : window) {
            markSkipped(entry);
        }
        for (RecordedResponse entry; skippedChange == null && (entry = readNext()) != null; ) {
            markSkipped(entry);
        }
        return skippedChange;
    }

    private @Nullable RecordedResponse readNext() {
        try {
            return RecordedResponse.read(input);
        } catch (IOException e) {
            throw ReplayLog.wrapIoException(e);
        }
    }
}
