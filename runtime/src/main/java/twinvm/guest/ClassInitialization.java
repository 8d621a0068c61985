package twinvm.guest;

import org.jspecify.annotations.Nullable;

/** Initializes a class (JVMS §5.5). Classes are passed by id, because this runs before {@code Class} is usable. */
final class ClassInitialization {
    private ClassInitialization() {}

    static void initialize(int classId) {
        if (!begin(classId)) {
            return;
        }
        Throwable failure = null;
        try {
            for (int i = 0; getPrerequisite(classId, i) != 0; i++) {
                initialize(getPrerequisite(classId, i));
            }
            runInitializer(classId);
        } catch (Throwable thrown) {
            failure = thrown;
            throw thrown instanceof Error error ? error : new ExceptionInInitializerError(thrown);
        } finally {
            end(classId, failure);
        }
    }

    /** The VM calls this for each later use of a class whose initializer threw {@code failure}. */
    static void reportFailure(String className, Throwable failure, String threadName) {
        String detail = failure.getMessage() == null ? "" : ": " + failure.getMessage();
        Error cause = new ExceptionInInitializerError(
                "Exception " + failure.getClass().getName() + detail + " [in thread \"" + threadName + "\"]");
        cause.setStackTrace(failure.getStackTrace());
        throw (Error) new NoClassDefFoundError("Could not initialize class " + className).initCause(cause);
    }

    /**
     * Acquires the initialization lock of the class, blocking if necessary. Returns false if no initialization is
     * needed.
     */
    private static native boolean begin(int classId);

    /** The id of supertype number {@code index} among those to initialize first; 0 after the last. */
    private static native int getPrerequisite(int classId, int index);

    private static native void runInitializer(int classId);

    private static native void end(int classId, @Nullable Throwable failure);
}
