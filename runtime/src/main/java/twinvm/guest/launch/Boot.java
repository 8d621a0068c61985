package twinvm.guest.launch;

import twinvm.guest.JdkAliases;
import twinvm.guest.memory.Daemons;
import twinvm.guest.modules.ContextLoaderSubstitution;
import twinvm.guest.system.SystemSubstitution;
import twinvm.guest.system.VmSubstitution;
import twinvm.guest.threads.ThreadLifecycle;

/**
 * Starts the class library with the minimum that a program can rely on: a thread and the standard streams. HotSpot also
 * sets up the system properties, the module system and three class loaders; here each is initialized on first use.
 */
final class Boot {
    private Boot() {}

    static void boot() {
        initialize("java/lang/String");
        initialize("java/lang/System");
        initialize("java/lang/Class");

        // A thread's constructor reads the current thread, so the main thread is current before it is constructed.
        Thread main = newMainThread();
        ThreadGroup system = (ThreadGroup) (Object) new JdkAliases.RootThreadGroup();
        construct(main, new ThreadGroup(system, "main"), "main");
        ThreadLifecycle.attachCurrent();

        VmSubstitution.markBooted();
        SystemSubstitution.initializeStreams();
        Daemons.createThreads(system);
        ((ContextLoaderSubstitution) (Object) main).useApplicationLoader();
    }

    private static native void initialize(String internalName);

    private static native Thread newMainThread();

    private static native void construct(Thread thread, ThreadGroup group, String name);
}
