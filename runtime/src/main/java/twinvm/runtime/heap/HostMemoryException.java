package twinvm.runtime.heap;

/** The host JVM cannot hold a guest heap that the guest's own limits allow. The message says which flag to change. */
public final class HostMemoryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    HostMemoryException(long bytes, OutOfMemoryError cause) {
        super("""
                the guest heap needs %d MB, which the host JVM (limited to %d MB) cannot provide.
                Lower the guest's -Xms, -Xmn or -Xmx, or raise the host's limit: TWINVM_OPTS=-Xmx%dm (or -Xmx before -jar)""".formatted(bytes >> 20, Runtime.getRuntime().maxMemory() >> 20, 256 + (3 * bytes >> 20)), cause);
    }
}
