package twinvm.runtime.hostio;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The open files of a guest, by descriptor. Each is opened through the API that the guest used, so that error messages
 * match.
 */
final class FileDescriptorTable {
    /** For a longer transfer, {@code java.io} allocates a native buffer on each call. */
    private static final int MAX_STREAM_BYTES = 8192;

    /** Indexed by the protection constants of {@code FileChannelImpl}. */
    private static final List<MapMode> MAP_MODES = List.of(MapMode.READ_ONLY, MapMode.READ_WRITE, MapMode.PRIVATE);

    /**
     * @param stream the {@code java.io} object that opened the file, if one did. Its small reads and writes cost less than
     *     the channel's, and it reports the available bytes of a pipe or a device.
     * @param attributes read when the file was opened; null if it was already unlinked
     */
    private record OpenFile(
            FileChannel channel,
            @Nullable Closeable stream,
            @Nullable BasicFileAttributes attributes,
            List<FileLock> locks) {}

    private final Map<Object, Long> fileKeyIds = new HashMap<>();

    /** By id, which is drawn from the same sequence as the descriptors. */
    private final Map<Long, MappedRegion> newMappings = new HashMap<>();

    private final Map<Long, OpenFile> files = new HashMap<>();
    private long nextDescriptor;

    /** Reused, so that a read costs as much as it returns, however much it requests. */
    private @Nullable ByteBuffer readBuffer;

    private final ScratchBytes readResult = new ScratchBytes();

    FileDescriptorTable(long firstDescriptor) {
        nextDescriptor = firstDescriptor;
    }

    long open(HostRequest request) throws IOException {
        String path = request.getString(0);
        Closeable stream = null;
        FileChannel channel;
        switch (request.operation()) {
            case OPEN_INPUT -> {
                FileInputStream in = new FileInputStream(path);
                stream = in;
                channel = in.getChannel();
            }
            case OPEN_OUTPUT -> {
                FileOutputStream out = new FileOutputStream(path, request.getBoolean(1));
                stream = out;
                channel = out.getChannel();
            }
            case OPEN_RANDOM_ACCESS -> {
                RandomAccessFile file = new RandomAccessFile(path, request.getString(1));
                stream = file;
                channel = file.getChannel();
            }
            default -> channel = openChannel(path, request);
        }
        files.put(nextDescriptor, new OpenFile(channel, stream, readAttributes(path), new ArrayList<>()));
        return nextDescriptor++;
    }

    private static @Nullable BasicFileAttributes readAttributes(String path) {
        try {
            return Files.readAttributes(Path.of(path), BasicFileAttributes.class);
        } catch (IOException | InvalidPathException _) {
            return null;
        }
    }

    /** Passes ownership of a new mapping to the caller. */
    MappedRegion takeMapping(long mappingId) {
        return Objects.requireNonNull(newMappings.remove(mappingId));
    }

    private static FileChannel openChannel(String path, HostRequest request) throws IOException {
        Set<OpenOption> options = Set.copyOf(NioFileOperations.parseOptions(request.getString(1), OpenOption.class));
        return FileChannel.open(Path.of(path), options, NioFileOperations.parsePermissions(request.getString(2)));
    }

    @Nullable
    Object execute(HostRequest request) throws IOException {
        OpenFile file = files.get(request.getLong(0));
        if (file == null) {
            throw new IOException("Stream Closed");
        }
        try {
            return execute(file, request);
        } catch (NonReadableChannelException | NonWritableChannelException e) {
            // Only a RandomAccessFile or a shared descriptor gets this far, and those leave the check to the system.
            throw new IOException(
                    request.operation() == HostOperation.RESIZE ? "Invalid argument" : "Bad file descriptor", e);
        }
    }

    private @Nullable Object execute(OpenFile file, HostRequest request) throws IOException {
        FileChannel channel = file.channel();
        switch (request.operation()) {
            case READ -> {
                return read(file, (int) request.getLong(1), request.getLong(2));
            }
            case GET_AVAILABLE -> {
                return file.stream() instanceof InputStream in ? (long) in.available() : countRemainingBytes(file);
            }
            case IS_OTHER -> {
                return isOther(file);
            }
            case GET_FILE_KEY -> {
                Object key =
                        file.attributes() == null ? null : file.attributes().fileKey();
                return key == null ? request.getLong(0) : fileKeyIds.computeIfAbsent(key, _ -> request.getLong(0));
            }
            case MAP -> {
                MapMode mode = MAP_MODES.get((int) request.getLong(1));
                newMappings.put(
                        nextDescriptor, new HostMappedRegion(channel, mode, request.getLong(2), request.getLong(3)));
                return nextDescriptor++;
            }
            case TRANSFER_TO, TRANSFER_FROM -> {
                return transfer(channel, request);
            }
            case GET_POSITION -> {
                return channel.position();
            }
            case GET_SIZE -> {
                return channel.size();
            }
            case LOCK -> {
                FileLock lock = channel.tryLock(request.getLong(1), request.getLong(2), request.getBoolean(3));
                return lock != null && file.locks().add(lock);
            }
            case UNLOCK -> unlock(file, request.getLong(1));
            case WRITE -> write(file, request.getBytes(1), request.getLong(2));
            case SEEK -> seek(file, requireOffset(request.getLong(1)));
            case RESIZE -> resize(channel, requireOffset(request.getLong(1)));
            case FORCE -> channel.force(true);
            case CLOSE -> {
                files.remove(request.getLong(0));
                channel.close();
            }
            default -> throw new AssertionError(request);
        }
        return 0L;
    }

    /** The arguments are the target, the source, a position and a count. The position is the source's for {@code TRANSFER_TO}. */
    private long transfer(FileChannel target, HostRequest request) throws IOException {
        OpenFile source = files.get(request.getLong(1));
        if (source == null) {
            return HostRequest.TRANSFER_UNSUPPORTED;
        }
        return request.operation() == HostOperation.TRANSFER_TO
                ? source.channel().transferTo(request.getLong(2), request.getLong(3), target)
                : target.transferFrom(source.channel(), request.getLong(2), request.getLong(3));
    }

    private static boolean isOther(OpenFile file) {
        return file.attributes() != null && file.attributes().isOther();
    }

    private static long countRemainingBytes(OpenFile file) throws IOException {
        return isOther(file)
                ? 0
                : Math.clamp(file.channel().size() - file.channel().position(), 0, Integer.MAX_VALUE);
    }

    /** Returns at most {@code limit} bytes, or null at the end of the file. */
    private byte @Nullable [] read(OpenFile file, int limit, long position) throws IOException {
        boolean isSmall = position == HostRequest.CURRENT_POSITION && limit <= MAX_STREAM_BYTES;
        if (isSmall && file.stream() instanceof InputStream in) {
            byte[] bytes = readResult.getArray(limit);
            return trim(bytes, in.read(bytes));
        } else if (isSmall && file.stream() instanceof RandomAccessFile in) {
            byte[] bytes = readResult.getArray(limit);
            return trim(bytes, in.read(bytes));
        }
        return read(file.channel(), limit, position);
    }

    private static byte @Nullable [] trim(byte[] bytes, int count) {
        return count < 0 ? null : count == bytes.length ? bytes : Arrays.copyOf(bytes, count);
    }

    private byte @Nullable [] read(FileChannel channel, int limit, long position) throws IOException {
        if (readBuffer == null || readBuffer.capacity() < limit) {
            readBuffer = ByteBuffer.allocateDirect(limit);
        }
        ByteBuffer buffer = readBuffer.clear().limit(limit);
        int count = position == HostRequest.CURRENT_POSITION ? channel.read(buffer) : channel.read(buffer, position);
        if (count < 0) {
            return null;
        }
        byte[] bytes = readResult.getArray(count);
        buffer.get(0, bytes);
        return bytes;
    }

    private static void write(OpenFile file, byte[] bytes, long position) throws IOException {
        boolean isSmall = position == HostRequest.CURRENT_POSITION && bytes.length <= MAX_STREAM_BYTES;
        if (isSmall && file.stream() instanceof OutputStream out) {
            out.write(bytes);
        } else if (isSmall && file.stream() instanceof RandomAccessFile out) {
            out.write(bytes);
        } else {
            write(file.channel(), ByteBuffer.wrap(bytes), position);
        }
    }

    private static void seek(OpenFile file, long position) throws IOException {
        if (file.stream() instanceof RandomAccessFile stream) {
            stream.seek(position);
        } else {
            file.channel().position(position);
        }
    }

    private static void write(FileChannel channel, ByteBuffer bytes, long position) throws IOException {
        while (bytes.hasRemaining()) {
            if (position == HostRequest.CURRENT_POSITION) {
                channel.write(bytes);
            } else {
                channel.write(bytes, position + bytes.position());
            }
        }
    }

    /** Fails as the system call does, whose check {@code java.io} relies on. */
    private static long requireOffset(long offset) throws IOException {
        if (offset < 0) {
            throw new IOException("Invalid argument");
        }
        return offset;
    }

    private static void resize(FileChannel channel, long size) throws IOException {
        if (size > channel.size()) {
            write(channel, ByteBuffer.allocate(1), size - 1);
        }
        channel.truncate(size);
    }

    private static void unlock(OpenFile file, long position) throws IOException {
        for (FileLock lock : List.copyOf(file.locks())) {
            if (lock.position() == position) {
                file.locks().remove(lock);
                lock.release();
            }
        }
    }

    void closeAll() {
        try {
            for (OpenFile file : files.values()) {
                file.channel().close();
            }
            files.clear();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot close a file that the program left open", e);
        }
    }
}
