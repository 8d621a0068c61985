package twinvm.runtime.trap;

import org.jspecify.annotations.Nullable;

/** Asks the VM to construct an exception in the guest and to throw it from the current instruction. */
public final class GuestFault extends Trap {
    private static final long serialVersionUID = 1L;

    private final Class<? extends Throwable> type;

    /** The guest's library is the host's, so a host class can name the guest class of the same name. */
    public GuestFault(Class<? extends Throwable> type, @Nullable String message) {
        super(message);
        this.type = type;
    }

    /** Has no message: the library computes the detailed message lazily, in {@code getMessage}. */
    public static GuestFault newNullPointer() {
        return new GuestFault(NullPointerException.class, null);
    }

    public Class<? extends Throwable> getType() {
        return type;
    }

    @Override
    public String toString() {
        return type.getName() + (getMessage() == null ? "" : ": " + getMessage());
    }
}
