package twinvm.guest.threads;

import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/** The guest side of signal delivery. */
final class SignalDispatcher {
    private SignalDispatcher() {}

    /** The first frame of a thread that the VM starts for one signal. The library runs the handler on another. */
    static void run(int signalNumber) {
        // A thread's constructor reads the current thread, so the object is current before it is constructed.
        Thread current = allocateCurrentThread();
        construct(current, getMainGroup().getParent(), "Signal Dispatcher");
        current.setDaemon(true);
        SignalSubstitution.dispatch(signalNumber);
    }

    private static native Thread allocateCurrentThread();

    private static native void construct(Thread thread, ThreadGroup group, String name);

    private static native ThreadGroup getMainGroup();

    static native void markHandlersAsDefault();

    /**
     * Substitutes {@code jdk.internal.misc.Signal} to install the default handlers on first use, instead of at boot.
     */
    static final class SignalSubstitution {
        private SignalSubstitution() {}

        @Substitute("<clinit>")
        static void initialize() {
            initializeOriginal();
            Terminator.setup();
            markHandlersAsDefault();
        }

        @Original("<clinit>")
        private static native void initializeOriginal();

        @Alias
        static native void dispatch(int signalNumber);
    }

    /** An alias of {@code java.lang.Terminator}. */
    static final class Terminator {
        private Terminator() {}

        static native void setup();
    }
}
