package twinvm.guest.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/** Opens the JDK's own channels over the host's descriptors. {@code ChannelNatives} has their system calls. */
final class HostChannels {
    private HostChannels() {}

    static FileChannel open(String path, Set<? extends OpenOption> options, FileAttribute<?>[] attributes)
            throws IOException {
        FileDescriptor file = openDescriptor(path, options, attributes);
        // Without a parent, the channel would start a Cleaner thread, and a collection would decide when it closes.
        Closeable parent = new Closer(file);
        return Synchronous.open(file, path, isReadable(options), isWritable(options), false, false, parent);
    }

    static AsynchronousFileChannel openAsynchronous(
            String path,
            Set<? extends OpenOption> options,
            @Nullable ExecutorService executor,
            FileAttribute<?>[] attributes)
            throws IOException {
        if (options.contains(APPEND)) {
            throw new UnsupportedOperationException("APPEND not allowed");
        }
        Pool pool = executor == null ? null : Pool.wrap(executor, 0);
        FileDescriptor file = openDescriptor(path, options, attributes);
        return Asynchronous.open(file, path, isReadable(options), isWritable(options), pool);
    }

    private static boolean isWritable(Set<? extends OpenOption> options) {
        return options.contains(WRITE) || options.contains(APPEND);
    }

    private static boolean isReadable(Set<? extends OpenOption> options) {
        return options.contains(READ) || !isWritable(options);
    }

    private static FileDescriptor openDescriptor(
            String path, Set<? extends OpenOption> options, FileAttribute<?>[] attributes) throws IOException {
        String names = FileOptions.encodeNames(options.toArray());
        FileDescriptor file = new FileDescriptor();
        Descriptor descriptor = (Descriptor) (Object) file;
        descriptor.append = options.contains(APPEND);
        descriptor.fd = isWritable(options) || options.contains(DELETE_ON_CLOSE)
                ? HostCalls.openToWrite(path, names, FileOptions.encodePermissions(attributes))
                : HostCalls.openToRead(path, names, FileOptions.encodePermissions(attributes));
        return file;
    }

    private static final class Closer implements Closeable {
        private final FileDescriptor file;

        Closer(FileDescriptor file) {
            this.file = file;
        }

        @Override
        public void close() throws IOException {
            ((Descriptor) (Object) file).close();
        }
    }

    /** An alias of {@code java.io.FileDescriptor}. */
    static final class Descriptor {
        int fd;
        boolean append;

        native void close() throws IOException;
    }

    /** An alias of {@code sun.nio.ch.FileChannelImpl}. */
    static final class Synchronous {
        private Synchronous() {}

        static native FileChannel open(
                FileDescriptor file,
                String path,
                boolean readable,
                boolean writable,
                boolean sync,
                boolean direct,
                Closeable parent);
    }

    /** An alias of {@code sun.nio.ch.SimpleAsynchronousFileChannelImpl}. */
    static final class Asynchronous {
        private Asynchronous() {}

        static native AsynchronousFileChannel open(
                FileDescriptor file, String path, boolean readable, boolean writable, @Nullable Pool pool);
    }

    /** An alias of {@code sun.nio.ch.ThreadPool}. */
    static final class Pool {
        private Pool() {}

        static native Pool wrap(ExecutorService executor, int initialSize);
    }

    /** An alias of {@code FileChannel.MapMode}. */
    static final class Mode {
        Mode(String name) {}
    }

    /**
     * Substitutes {@code jdk.internal.misc.ExtendedMapMode}, which would start {@code java.lang.invoke} for any
     * mapping.
     */
    static final class ExtendedModes {
        @Alias
        private static Mode READ_ONLY_SYNC;

        @Alias
        private static Mode READ_WRITE_SYNC;

        private ExtendedModes() {}

        @Substitute("<clinit>")
        static void initialize() {
            READ_ONLY_SYNC = new Mode("READ_ONLY_SYNC");
            READ_WRITE_SYNC = new Mode("READ_WRITE_SYNC");
        }
    }
}
