package twinvm.runtime.trap;

/** The guest has stopped the VM, with {@code System.exit} or {@code Runtime.halt}. No guest code runs after it. */
public final class HaltException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public HaltException(int status) {
        super(null, null, false, false);
        this.status = status;
    }

    public int getStatus() {
        return status;
    }
}
