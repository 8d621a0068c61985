package twinvm.guest.memory;

import org.jspecify.annotations.Nullable;

/** Calls the {@code finalize} methods of objects that the collector has found unreachable (JLS §12.6). */
final class Finalization implements Runnable {
    private Finalization() {}

    /** {@code Runtime.runFinalization}. A separate thread runs the finalizers, so they hold none of the caller's locks. */
    static void runFinalization() {
        Thread helper = new Thread(null, new Finalization(), "Secondary finalizer", 0, false);
        helper.start();
        try {
            helper.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        finalizePending();
    }

    static void finalizePending() {
        boolean hasMore = true;
        while (hasMore) {
            hasMore = finalizeNext();
        }
    }

    /** Only this frame refers to the object, so it is unreachable again once the method returns. */
    private static boolean finalizeNext() {
        Object object = takeFinalizable();
        if (object == null) {
            return false;
        }
        try {
            SharedSecretsAlias.getJavaLangAccess().invokeFinalize(object);
        } catch (Throwable ignored) {
            // JLS §12.6: an uncaught exception terminates the finalization of this object and is ignored.
        }
        return true;
    }

    private static native @Nullable Object takeFinalizable();
}
