package twinvm.runtime.cache;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * All that a cache entry depends on, apart from the builds of twinvm and the JDK, which {@link UserCache} adds. An
 * entry stores its whole key, so a hit is exact without a cryptographic hash, which is slow in a JVM that just started.
 */
public final class CacheKey {
    private final String kind;
    private final ByteArrayOutputStream components = new ByteArrayOutputStream();

    /** {@code kind} is a word in lower case, such as {@code javac}. It starts the entry's file name. */
    public CacheKey(String kind) {
        this.kind = kind;
    }

    public CacheKey add(long component) {
        components.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(component).array());
        return this;
    }

    public CacheKey add(byte[] component) {
        add(component.length).components.writeBytes(component);
        return this;
    }

    public CacheKey add(String component) {
        return add(component.getBytes(StandardCharsets.UTF_8));
    }

    String getKind() {
        return kind;
    }

    byte[] toBytes() {
        return components.toByteArray();
    }
}
