package twinvm.guest.modules;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import org.jspecify.annotations.Nullable;

/** Serves a resource that the VM has already read. */
final class ByteArrayUrlHandler extends URLStreamHandler {
    private final String path;
    private final byte[] knownContent;

    private ByteArrayUrlHandler(String path, byte[] content) {
        this.path = path;
        this.knownContent = content;
    }

    /** Null if there is no content. */
    static @Nullable URL createUrl(String scheme, String name, byte @Nullable [] content) {
        String path = "/".concat(name);
        try {
            return content == null ? null : new URL(scheme, "", -1, path, new ByteArrayUrlHandler(path, content));
        } catch (MalformedURLException e) {
            return null;
        }
    }

    /** A URL that is resolved against this one inherits the handler, and may name another of the JDK's resources. */
    private byte @Nullable [] read(URL url) {
        if (url.getFile().equals(path)) {
            return knownContent;
        }
        String[] segments = url.getFile().split("/", 3);
        return url.getProtocol().equals("jrt") && segments.length == 3
                ? BootModules.readResource(segments[1], segments[2])
                : null;
    }

    @Override
    protected URLConnection openConnection(URL url) throws IOException {
        byte[] content = read(url);
        if (content == null) {
            throw new FileNotFoundException(url.toString());
        }
        return new URLConnection(url) {
            @Override
            public void connect() {}

            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(content);
            }

            @Override
            public long getContentLengthLong() {
                return content.length;
            }
        };
    }
}
