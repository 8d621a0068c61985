package twinvm.guest.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The requests that guest code can send to the host. Each native executes the {@code HostOperation} of the same name,
 * and rethrows the host's exception.
 */
final class HostCalls {
    private HostCalls() {}

    static native byte[] generateRandomBytes(int count);

    /** For generators that are not cryptographic. */
    static native long generateSeed();

    static native int openToRead(String path, String options, String permissions) throws IOException;

    static native int openToWrite(String path, String options, String permissions) throws IOException;

    static native @Nullable String probeContentType(String path) throws IOException;

    static native void checkPath(String path, String modes) throws IOException;

    static native long[] readBasicAttributes(String path, boolean followLinks) throws IOException;

    static native String[] readNamedAttributes(String path, String names, boolean followLinks) throws IOException;

    static native void setAttribute(String path, String name, String value, boolean followLinks) throws IOException;

    static native String[] getAttributeViews();

    static native String[] listEntries(String directory) throws IOException;

    static native boolean isSameFile(String path, String other) throws IOException;

    static native boolean isHidden(String path) throws IOException;

    static native String toRealPath(String path, boolean followLinks) throws IOException;

    static native String toUri(String path);

    static native String readLink(String link) throws IOException;

    static native String[] getFileStore(String path) throws IOException;

    static native String findPrincipal(String name, boolean isGroup) throws IOException;

    static native void makeDirectory(String path, String permissions) throws IOException;

    static native void makeLink(String link, String target, boolean symbolic) throws IOException;

    static native void remove(String path) throws IOException;

    static native void copy(String from, String to, String options) throws IOException;

    static native void move(String from, String to, String options) throws IOException;
}
