package twinvm.guest.io;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A path, stored as its string form. Path syntax depends on the platform, so the natives delegate to the host's
 * {@code Path}.
 */
final class HostPath implements Path {
    private final String text;

    /** The text must be in the form that the host prints. */
    HostPath(String text) {
        this.text = text;
    }

    static HostPath parse(String text) {
        return new HostPath(parseText(text));
    }

    static String getText(Path path) {
        if (Objects.requireNonNull(path) instanceof HostPath hostPath) {
            return hostPath.text;
        }
        throw new ProviderMismatchException();
    }

    private static @Nullable Path ofNullable(@Nullable String text) {
        return text == null ? null : new HostPath(text);
    }

    @Override
    public FileSystem getFileSystem() {
        return HostFileSystem.INSTANCE;
    }

    @Override
    public boolean isAbsolute() {
        return isAbsolute(text);
    }

    private static native boolean isAbsolute(String path);

    @Override
    public @Nullable Path getRoot() {
        return ofNullable(getRootText(text));
    }

    @Override
    public @Nullable Path getFileName() {
        return ofNullable(getFileNameText(text));
    }

    @Override
    public @Nullable Path getParent() {
        return ofNullable(getParentText(text));
    }

    @Override
    public int getNameCount() {
        return countNames(text);
    }

    @Override
    public Path getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public Path subpath(int begin, int end) {
        return new HostPath(getSubpathText(text, begin, end));
    }

    @Override
    public boolean startsWith(Path other) {
        return Objects.requireNonNull(other) instanceof HostPath hostPath && hasPrefix(text, hostPath.text);
    }

    @Override
    public boolean endsWith(Path other) {
        return Objects.requireNonNull(other) instanceof HostPath hostPath && hasSuffix(text, hostPath.text);
    }

    @Override
    public Path normalize() {
        return new HostPath(normalizeText(text));
    }

    @Override
    public Path resolve(Path other) {
        return new HostPath(resolveText(text, getText(other)));
    }

    @Override
    public Path relativize(Path other) {
        return new HostPath(relativizeText(text, getText(other)));
    }

    @Override
    public URI toUri() {
        return URI.create(HostCalls.toUri(text));
    }

    @Override
    public Path toAbsolutePath() {
        return new HostPath(toAbsoluteText(text));
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        return new HostPath(HostCalls.toRealPath(text, FileOptions.shouldFollowLinks(options)));
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new ProviderMismatchException();
    }

    @Override
    public int compareTo(Path other) {
        return compare(text, ((HostPath) other).text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HostPath hostPath && compare(text, hostPath.text) == 0;
    }

    @Override
    public int hashCode() {
        return hash(text);
    }

    @Override
    public String toString() {
        return text;
    }

    static native String fromUri(String uri);

    private static native String parseText(String path);

    private static native @Nullable String getRootText(String path);

    private static native @Nullable String getFileNameText(String path);

    private static native @Nullable String getParentText(String path);

    private static native int countNames(String path);

    private static native String getSubpathText(String path, int begin, int end);

    private static native boolean hasPrefix(String path, String prefix);

    private static native boolean hasSuffix(String path, String suffix);

    private static native String normalizeText(String path);

    private static native String resolveText(String path, String other);

    private static native String relativizeText(String path, String other);

    private static native String toAbsoluteText(String path);

    private static native int compare(String path, String other);

    private static native int hash(String path);
}
