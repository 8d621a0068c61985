package twinvm.lecture;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads the module's resources. */
public final class LectureResources {
    private LectureResources() {}

    /** Reads a UTF-8 resource. {@code name} is relative to this package unless it starts with a slash. */
    public static String readText(String name) {
        try (InputStream in = Objects.requireNonNull(LectureResources.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
