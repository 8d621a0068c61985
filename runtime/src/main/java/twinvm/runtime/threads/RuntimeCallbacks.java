package twinvm.runtime.threads;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;

/** What running threads need from the layers above this package. */
public interface RuntimeCallbacks {

    /** The engine, which is created after the scheduler and before any thread runs. */
    ExecutionEngine getEngine();

    /** Returns if {@code thread} may use {@code type}, and otherwise traps to initialize it (JVMS §5.5). */
    void requireInitialized(GuestThread thread, GuestClass type);

    /** Called before the guest constructs an {@link OutOfMemoryError} with {@code message}. */
    void reportOutOfMemory(@Nullable String message);
}
