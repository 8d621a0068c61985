package twinvm.runtime.hostio;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Handlers for the signals of the host process. Java's only API for them is {@code sun.misc.Signal}. It is reached by
 * reflection, because javac warns of each direct use and the warning cannot be suppressed.
 */
public final class HostSignals implements AutoCloseable {
    private static final Class<?> SIGNAL = loadClass("sun.misc.Signal");
    private static final Class<?> HANDLER = loadClass("sun.misc.SignalHandler");

    /** By signal name, the handlers that were installed before the first change. */
    private final Map<String, @Nullable Object> originalHandlers = new HashMap<>();

    private @Nullable MethodHandle handlerFactory;

    private static Class<?> loadClass(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("the host lacks the module jdk.unsupported", e);
        }
    }

    private static Object newSignal(String name) throws ReflectiveOperationException {
        return SIGNAL.getConstructor(String.class).newInstance(name);
    }

    /** The number of a signal such as {@code INT}, or -1 if the platform has none of that name. */
    public static int findNumber(String name) {
        try {
            return (Integer) SIGNAL.getMethod("getNumber").invoke(newSignal(name));
        } catch (ReflectiveOperationException _) {
            return -1;
        }
    }

    /**
     * Passes the signal's number to {@code receiver}, on a new host thread each time. If that returns false, the host
     * JVM's own handler runs.
     */
    public void subscribe(String name, IntPredicate receiver) {
        install(name, newHandler(signal -> {
            if (!receiver.test(findNumber(name))) {
                runOriginalHandler(name, signal);
            }
        }));
    }

    /** Links the reflective calls, which takes milliseconds, so that another thread can do so during start-up. */
    public void warmUp() {
        findNumber("INT");
        newHandler(_ -> {});
    }

    public void ignore(String name) {
        install(name, getConstantHandler("SIG_IGN"));
    }

    /** Leaves the signal to the operating system. */
    public void useSystemDefault(String name) {
        install(name, getConstantHandler("SIG_DFL"));
    }

    private static Object getConstantHandler(String fieldName) {
        try {
            return HANDLER.getField(fieldName).get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot read SignalHandler." + fieldName, e);
        }
    }

    /** What {@code action::accept} would give as a {@code SignalHandler}. A {@code Proxy} starts far more slowly. */
    private synchronized Object newHandler(Consumer<Object> action) {
        try {
            if (handlerFactory == null) {
                MethodHandles.Lookup lookup = MethodHandles.lookup();
                handlerFactory = LambdaMetafactory.metafactory(
                                lookup,
                                "handle",
                                methodType(HANDLER, Consumer.class),
                                methodType(void.class, SIGNAL),
                                lookup.findVirtual(Consumer.class, "accept", methodType(void.class, Object.class)),
                                methodType(void.class, SIGNAL))
                        .getTarget();
            }
            return handlerFactory.invoke(action);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot create a SignalHandler", e);
        }
    }

    private synchronized void install(String name, Object handler) {
        try {
            Object previous = SIGNAL.getMethod("handle", SIGNAL, HANDLER).invoke(null, newSignal(name), handler);
            originalHandlers.putIfAbsent(name, previous);
        } catch (InvocationTargetException _) {
            // The platform lacks the signal, or the host JVM keeps it, as under -Xrs. It is then never delivered.
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot install a handler for SIG" + name, e);
        }
    }

    private void runOriginalHandler(String name, Object signal) {
        Object original;
        synchronized (this) {
            original = originalHandlers.get(name);
        }
        if (original == null
                || original == getConstantHandler("SIG_DFL")
                || original == getConstantHandler("SIG_IGN")) {
            return;
        }
        try {
            HANDLER.getMethod("handle", SIGNAL).invoke(original, signal);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot run the host's handler for SIG" + name, e);
        }
    }

    /** Restores the host JVM's handlers. */
    @Override
    public synchronized void close() {
        for (Map.Entry<String, @Nullable Object> entry : originalHandlers.entrySet()) {
            if (entry.getValue() != null) {
                install(entry.getKey(), entry.getValue());
            }
        }
    }
}
