package twinvm.runtime.hostio;

import java.util.Arrays;
import java.util.List;

/**
 * One request from a guest to the host.
 *
 * @param arguments each a {@code Long}, a {@code String} or a {@code byte[]}
 */
public record HostRequest(HostOperation operation, List<Object> arguments) {
    /** A position argument that selects the file's current position, and advances it. */
    public static final long CURRENT_POSITION = -1;

    /** The response to a transfer that involves a standard stream or a file of the JDK: {@code IOStatus.UNSUPPORTED_CASE}. */
    static final long TRANSFER_UNSUPPORTED = -6;

    public static HostRequest of(HostOperation operation, Object... arguments) {
        return new HostRequest(operation, List.of(arguments));
    }

    /**
     * Whether a restarted native is repeating {@code other}. Each attempt copies the bytes to write, so those are not
     * compared.
     */
    public boolean isRetryOf(HostRequest other) {
        return operation == other.operation && (operation == HostOperation.WRITE || arguments.equals(other.arguments));
    }

    public boolean readsStandardInput() {
        return operation == HostOperation.READ && getLong(0) == HostEnvironment.STANDARD_INPUT;
    }

    public boolean usesStandardStream() {
        return operation.usesOpenFile() && getLong(0) <= HostEnvironment.STANDARD_ERROR;
    }

    String getString(int index) {
        return (String) arguments.get(index);
    }

    long getLong(int index) {
        return (Long) arguments.get(index);
    }

    boolean getBoolean(int index) {
        return getLong(index) != 0;
    }

    byte[] getBytes(int index) {
        return (byte[]) arguments.get(index);
    }

    /**
     * Identifies the request in a replay log. The hash is the same in every process, and ignores measured values and
     * bytes to write.
     */
    int computeRequestHash() {
        if (operation == HostOperation.MEASURE) {
            return 0;
        }
        int hash = 0;
        for (Object argument : arguments) {
            hash = 31 * hash + (argument instanceof byte[] ? 0 : argument.hashCode());
        }
        return hash;
    }

    /** A checksum of the bytes to write; 0 for any other operation. */
    int computeContentHash() {
        return operation == HostOperation.WRITE ? Arrays.hashCode(getBytes(1)) : 0;
    }
}
