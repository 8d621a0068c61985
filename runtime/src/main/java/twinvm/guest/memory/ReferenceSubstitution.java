package twinvm.guest.memory;

import org.jspecify.annotations.Nullable;
import twinvm.guest.JdkAliases;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.lang.ref.Reference} to leave its threads to {@link Daemons}. */
final class ReferenceSubstitution {
    @Alias
    static @Nullable Object processPendingLock;

    private ReferenceSubstitution() {}

    @Substitute("<clinit>")
    static void initialize() {
        processPendingLock = new Object();
        SharedSecretsAlias.setJavaLangRefAccess(new Access());
    }

    /** Waits for a collection to clear references, and then enqueues them. */
    @Alias
    static native void processPendingReferences();

    /** Substitutes the object through which the rest of the library reaches {@code Reference}. */
    static final class Access implements JdkAliases.JavaLangRefAccess {
        @Substitute
        public void startThreads() {}

        @Substitute
        public void runFinalization() {
            Finalization.runFinalization();
        }
    }
}
