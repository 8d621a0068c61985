package twinvm.guest.launch;

import java.io.PrintWriter;
import java.io.StringWriter;
import twinvm.guest.JdkAliases;
import twinvm.guest.system.VmSubstitution;
import twinvm.guest.threads.ThreadLifecycle;

/** The lifecycle of the main thread, from {@code main} to the shutdown hooks. Classes and methods are passed by id. */
final class MainThread {
    private static boolean hasCustomSystemLoader;

    private MainThread() {}

    /** Returns the exit status, unless the program halts the VM first. */
    static int run(int mainClass, int mainMethod, String[] arguments) {
        int status = 0;
        try {
            invokeMain(mainClass, mainMethod, arguments);
        } catch (Throwable uncaught) {
            status = 1;
            recordUncaught(uncaught);
            ThreadLifecycle.dispatchUncaught(uncaught);
        }
        ThreadLifecycle.exitCurrent();
        ThreadLifecycle.awaitNonDaemons();
        if (mayHaveHooks()) {
            JdkAliases.Shutdown.shutdown();
        }
        return status;
    }

    static void printWarning(String message) {
        System.err.println("WARNING: ".concat(message));
    }

    /** Creates the loader that {@code java.system.class.loader} names, and loads the main class with it. */
    static Class<?> loadWithCustomSystemLoader(String mainClass) throws ClassNotFoundException {
        if (!hasCustomSystemLoader) {
            Thread.currentThread().setContextClassLoader(null);
            VmSubstitution.markSystemLoaderInitializing();
            Thread.currentThread().setContextClassLoader(JdkAliases.SystemLoader.initSystemClassLoader());
            VmSubstitution.markBooted();
            hasCustomSystemLoader = true;
        }
        return Class.forName(mainClass, false, ClassLoader.getSystemClassLoader());
    }

    static String formatStackTrace(Throwable exception) {
        StringWriter trace = new StringWriter();
        exception.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    private static native void invokeMain(int mainClass, int mainMethod, String[] arguments);

    private static native void recordUncaught(Throwable exception);

    private static native boolean mayHaveHooks();
}
