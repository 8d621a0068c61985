package twinvm.guest.invoke;

import org.jspecify.annotations.Nullable;
import twinvm.guest.linking.ClassLoading;

/** A reference that is resolved once: all threads get the first outcome, even if it is an error (JVMS §5.4.3). */
abstract class Resolution {
    private boolean resolved;
    private @Nullable Object value;
    private @Nullable LinkageError failure;

    /** The VM generates this method for each reference. */
    public abstract @Nullable Object resolve();

    final @Nullable Object get() {
        return resolved ? value : resolveSlowPath();
    }

    private @Nullable Object resolveSlowPath() {
        if (failure == null) {
            try {
                publishOutcome(resolve(), null);
            } catch (LinkageError error) {
                publishOutcome(null, error);
                if (failure == error) {
                    throw error;
                }
            }
        }
        if (failure != null) {
            ClassLoading.rethrow(failure);
        }
        return value;
    }

    private synchronized void publishOutcome(@Nullable Object result, @Nullable LinkageError error) {
        if (!resolved && failure == null) {
            value = result;
            failure = error;
            resolved = error == null;
        }
    }
}
