package twinvm.runtime.hostio;

/** Reuses a large array for successive transfers of one length. Allocating it costs more than the system call. */
public final class ScratchBytes {
    private static final int MIN_REUSED_LENGTH = 4096;
    private static final int MAX_REUSED_LENGTH = 1 << 24;

    private byte[] reused = {};

    /** Returns an array of {@code length} undefined bytes, which is valid until the next call. */
    public byte[] getArray(int length) {
        if (length < MIN_REUSED_LENGTH || length > MAX_REUSED_LENGTH) {
            return new byte[length];
        }
        if (reused.length != length) {
            reused = new byte[length];
        }
        return reused;
    }
}
