package twinvm.guest.linking;

import org.jspecify.annotations.Nullable;

/** Calls user-defined class loaders, and defines the classes that they supply (JVMS §5.3.2). */
public final class ClassLoading {
    /** The classes that are being loaded or defined, newest first. */
    private static @Nullable Request pending;

    private ClassLoading() {}

    /**
     * The VM calls this for a {@code name} in the code of the class with the id {@code referrerId}.
     *
     * @param loader a user-defined loader, or null if the VM has already failed to find the class
     * @param elementName {@code name} itself, or the element class of an array
     * @param message of the error, if {@code loader} is null
     */
    static void resolve(@Nullable ClassLoader loader, String name, String elementName, int referrerId, String message) {
        try {
            if (loader == null) {
                reportMissing(message, elementName.replace('/', '.'));
            } else {
                load(loader, elementName, name);
            }
        } catch (LinkageError error) {
            recordFailure(referrerId, name, error);
            throw error;
        }
    }

    /** The VM calls this for a class whose absence is not an error, such as a nest host. */
    static void tryResolve(ClassLoader loader, String name, int referrerId) {
        try {
            load(loader, name);
        } catch (LinkageError error) {
            recordFailure(referrerId, name, error);
        }
    }

    /** Repeats a failed resolution as HotSpot does, with new exceptions of the same classes and messages. */
    public static void rethrow(LinkageError error) {
        Throwable copy = copy(error);
        if (copy != error && error.getCause() != null) {
            try {
                copy.initCause(copy(error.getCause()));
            } catch (IllegalStateException _) {
                // The constructor has already set the cause.
            }
        }
        throw (LinkageError) copy;
    }

    private static Throwable copy(Throwable original) {
        try {
            return original.getClass().getConstructor(String.class).newInstance(original.getMessage());
        } catch (ReflectiveOperationException _) {
            return original;
        }
    }

    private static native void recordFailure(int referrerId, String internalName, LinkageError error);

    /** The VM calls this for any other class that it needs from a user's loader. */
    static void load(ClassLoader loader, String internalName) {
        load(loader, internalName, internalName);
    }

    private static void load(ClassLoader loader, String internalName, String message) {
        String name = internalName.replace('/', '.');
        if (isPending(loader, name)) {
            throw new ClassCircularityError(internalName);
        }
        Request request = beginRequest(loader, name);
        try {
            invokeLoadClass(loader, name);
        } catch (ClassNotFoundException cause) {
            throw (Error) new NoClassDefFoundError(message).initCause(cause);
        } finally {
            endRequest(request);
        }
    }

    /** The VM calls this for a name that it could not find itself. */
    static void reportMissing(String message, String binaryName) {
        throw (Error) new NoClassDefFoundError(message).initCause(new ClassNotFoundException(binaryName));
    }

    /** Defines a class under its own name, and returns its id. */
    static int define(@Nullable ClassLoader loader, @Nullable String name, byte[] bytes, String source) {
        Request request = beginRequest(loader, name);
        try {
            return defineNamed(loader, name, bytes, source);
        } finally {
            endRequest(request);
        }
    }

    /** A class that is needed while it is being loaded is its own supertype. */
    private static synchronized boolean isPending(ClassLoader loader, String name) {
        for (Request other = pending; other != null; other = other.next) {
            if (other.thread == Thread.currentThread() && other.loader == loader && name.equals(other.name)) {
                return true;
            }
        }
        return false;
    }

    private static synchronized Request beginRequest(@Nullable ClassLoader loader, @Nullable String name) {
        pending = new Request(loader, name, pending);
        return pending;
    }

    private static synchronized void endRequest(Request request) {
        for (Request other = pending; other != null; other = other.next) {
            if (other.next == request) {
                other.next = request.next;
            }
        }
        pending = pending == request ? request.next : pending;
    }

    private static void invokeLoadClass(ClassLoader loader, String name) throws ClassNotFoundException {
        Class<?> type;
        if (((ClassDefinitionSubstitution) (Object) loader).parallelLockMap != null) {
            type = loader.loadClass(name);
        } else {
            synchronized (loader) {
                type = loader.loadClass(name);
            }
        }
        if (type == null || !type.getName().equals(name)) {
            throw new ClassNotFoundException(name);
        }
        recordInitiatingLoader(loader, type);
    }

    static Class<?> forName(String name, @Nullable ClassLoader loader) throws ClassNotFoundException {
        if (name.indexOf('/') >= 0) {
            throw new ClassNotFoundException(name);
        }
        int dimensions = name.lastIndexOf('[') + 1;
        boolean ofObjects = dimensions > 0 && name.startsWith("L", dimensions) && name.endsWith(";");
        String element = ofObjects ? name.substring(dimensions + 1, name.length() - 1) : name;
        if (loader != null && (ofObjects || dimensions == 0)) {
            if ((isUserLoader(loader) ? findLoaded(loader, element) : find(loader, element)) == null) {
                invokeLoadClass(loader, element);
            }
        }
        Class<?> type = find(loader, name);
        if (type == null) {
            throw new ClassNotFoundException(name.replace('.', '/'));
        }
        return type;
    }

    private static native boolean isUserLoader(ClassLoader loader);

    /** Loads the class if necessary. Returns null if the boot or application loader does not find it. */
    static native @Nullable Class<?> find(@Nullable ClassLoader loader, String name);

    static native @Nullable Class<?> findLoaded(ClassLoader loader, String name);

    private static native void recordInitiatingLoader(ClassLoader loader, Class<?> type);

    // These two return an id. Allocating a Class object can restart a native, which would define the class twice.

    private static native int defineNamed(
            @Nullable ClassLoader loader, @Nullable String name, byte[] bytes, String source);

    static native int defineHidden(
            Class<?> host, @Nullable String name, byte[] bytes, String source, boolean isNestmate, boolean isStrong);

    public static native Class<?> getClassById(int id);

    static native void verify(Class<?> type);

    /** Unlike {@code Unsafe}'s method for this, it leaves no frame in a stack trace. */
    public static native void initialize(Class<?> type);

    private static final class Request {
        final Thread thread = Thread.currentThread();
        final @Nullable ClassLoader loader;
        final @Nullable String name;

        @Nullable
        Request next;

        Request(@Nullable ClassLoader loader, @Nullable String name, @Nullable Request next) {
            this.loader = loader;
            this.name = name;
            this.next = next;
        }
    }
}
