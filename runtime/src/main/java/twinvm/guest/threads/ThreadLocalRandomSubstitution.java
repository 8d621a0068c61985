package twinvm.guest.threads;

import java.util.concurrent.ThreadLocalRandom;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;
import twinvm.guest.io.Entropy;

/**
 * Substitutes {@code ThreadLocalRandom}. The concurrent collections use its shared seed, which therefore comes from the
 * virtual clock. A thread gets entropy from the host only when the program calls {@code current}.
 */
final class ThreadLocalRandomSubstitution {
    private ThreadLocalRandomSubstitution() {}

    @Substitute("<clinit>")
    static void initialize() {
        Entropy.setSuppressed(true);
        try {
            initializeOriginal();
        } finally {
            Entropy.setSuppressed(false);
        }
    }

    @Original("<clinit>")
    private static native void initializeOriginal();

    @Substitute
    static ThreadLocalRandom current() {
        ThreadLocalRandom generator = getCurrentWithoutEntropy();
        ThreadSubstitution thread = ThreadSubstitution.getCurrent();
        if (!thread.hasEntropy) {
            thread.hasEntropy = true;
            thread.threadLocalRandomSeed = Entropy.generateSeed();
        }
        return generator;
    }

    @Original("current")
    static native ThreadLocalRandom getCurrentWithoutEntropy();
}
