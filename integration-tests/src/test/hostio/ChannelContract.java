import static java.nio.channels.FileChannel.MapMode.*;
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.lang.foreign.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.*;

/** Prints the outcome of each clause of the contracts of channels, mappings and streams. */
public class ChannelContract {
    static Path directory;
    static Path file;

    static void check(String name, Callable<Object> clause) throws IOException {
        Files.writeString(file, "0123456789");
        Object outcome;
        try {
            outcome = clause.call();
        } catch (Exception e) {
            outcome = e;
        }
        boolean interrupted = Thread.interrupted();
        String line = name + ": " + outcome + (interrupted ? " (interrupted)" : "");
        System.out.println(line.replace(directory.toString(), "DIR"));
    }

    interface ChannelClause {
        Object apply(FileChannel channel) throws Exception;
    }

    static void checkChannel(String name, ChannelClause clause) throws IOException {
        check(name, () -> {
            try (var channel = FileChannel.open(file, READ, WRITE)) {
                return clause.apply(channel);
            }
        });
    }

    static String readFile() throws IOException {
        return Files.readString(file).replace('\0', '_');
    }

    static ByteBuffer wrap(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }

    static void checkMappings() throws IOException {
        checkChannel("two mappings", channel -> {
            var first = channel.map(READ_WRITE, 0, 4);
            var second = channel.map(READ_WRITE, 1, 4);
            var view = channel.map(READ_ONLY, 0, 10);
            first.put(0, (byte) 'a');
            second.put(0, (byte) 'b');
            channel.write(wrap("c"), 2);
            try (var other = new RandomAccessFile(file.toFile(), "rws")) {
                other.seek(3);
                other.write('d');
            }
            first.force();
            return readFile() + (char) first.get(1) + (char) second.get(1) + (char) view.get(3) + view.load().isLoaded();
        });
        checkChannel("private", channel -> {
            var copy = channel.map(PRIVATE, 0, 10).put(0, (byte) 'x');
            return (char) copy.get(0) + readFile();
        });
        checkChannel("outlives channel", channel -> {
            var mapping = channel.map(READ_WRITE, 8, 4);
            channel.close();
            mapping.put("wxyz".getBytes());
            return readFile();
        });
        checkChannel("arena", channel -> {
            MemorySegment segment;
            try (var arena = Arena.ofConfined()) {
                segment = channel.map(READ_WRITE, 0, 16, arena).fill((byte) 'a');
                var handle = ValueLayout.JAVA_INT.varHandle();
                System.out.println(handle.compareAndSet(segment, 4L, 0x61616161, 0x62626262) + " "
                        + handle.compareAndSet(segment, 4L, 0, 1) + " " + segment.isMapped());
                segment.force();
            }
            System.out.println(readFile());
            return segment.get(ValueLayout.JAVA_BYTE, 0);
        });
        checkChannel("bulk", channel -> {
            var mapping = channel.map(READ_WRITE, 5000, 200_000);
            mapping.asIntBuffer().put(new Random(1).ints(50_000).toArray());
            mapping.put(3, mapping, 0, 150_000).put(0, mapping, 7, 150_000);
            var checksum = new CRC32();
            checksum.update(mapping);
            var deflater = new Deflater();
            deflater.setInput(mapping.slice(0, 100));
            deflater.finish();
            int length = deflater.deflate(mapping.slice(1000, 1000));
            channel.write(mapping.slice(9, 300), 0);
            channel.read(mapping.slice(600, 300), 5);
            return checksum.getValue() + " " + length + " " + mapping.getLong(253) + " " + mapping.getShort(601) + " "
                    + Arrays.hashCode(Files.readAllBytes(file));
        });
        checkChannel("large and sparse", channel -> {
            try (var arena = Arena.ofShared()) {
                var segment = channel.map(READ_WRITE, 0, 5L << 30, arena);
                segment.set(ValueLayout.JAVA_BYTE, (5L << 30) - 1, (byte) 7);
                var last = ByteBuffer.allocate(1);
                channel.read(last, (5L << 30) - 1);
                return last.get(0);
            }
        });
        checkChannel("read-only", channel -> channel.map(READ_ONLY, 0, 1).put((byte) 1));
        checkChannel("empty", channel -> channel.map(READ_WRITE, 0, 0).force());
        check("map write-only", () -> FileChannel.open(file, WRITE).map(READ_WRITE, 0, 1));
        check("map beyond end", () -> FileChannel.open(file).map(READ_ONLY, 0, 11));
        check("parallel lines", () -> {
            Files.writeString(file, "line\n".repeat(100));
            try (var lines = Files.lines(file)) {
                return lines.parallel().count();
            }
        });
    }

    static void checkChannels() throws IOException {
        checkChannel("interrupted", channel -> {
            Thread.currentThread().interrupt();
            try {
                return channel.write(wrap("x"));
            } finally {
                System.out.println(channel.isOpen());
            }
        });
        checkChannel("interrupted lock", channel -> {
            Thread.currentThread().interrupt();
            return channel.lock();
        });
        check("streams ignore interrupts", () -> {
            Thread.currentThread().interrupt();
            Files.writeString(file, "x", APPEND);
            return readFile();
        });
        checkChannel("locks", channel -> {
            var lock = channel.lock(2, 3, false);
            try (var other = FileChannel.open(file, READ)) {
                try {
                    other.tryLock(4, 1, true);
                } catch (OverlappingFileLockException e) {
                    System.out.println(e + " " + other.tryLock(5, 0, true));
                }
                lock.release();
                return lock + " " + other.tryLock(4, 1, true);
            }
        });
        checkChannel("scatter and gather", channel -> {
            ByteBuffer[] buffers = {ByteBuffer.allocate(3), ByteBuffer.allocate(0), ByteBuffer.allocateDirect(20)};
            long count = channel.read(buffers);
            long end = channel.read(buffers);
            return count + " " + end + " " + channel.write(new ByteBuffer[] {buffers[2].flip(), buffers[0].flip()})
                    + readFile();
        });
        checkChannel("truncate", channel -> channel.position(20).truncate(15).position() + " "
                + channel.truncate(4).position() + readFile());
        checkChannel("large transfer", channel -> {
            channel.write(ByteBuffer.allocate(2_500_000), 10);
            try (var other = FileChannel.open(directory.resolve("copy"), CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
                channel.force(false);
                return channel.transferTo(2, Long.MAX_VALUE, other) + " " + other.transferFrom(channel, 3_000_000, 5)
                        + " " + other.size() + " " + other.read(ByteBuffer.allocate(4_000_000), 1);
            }
        });
        check("append", () -> {
            try (var channel = FileChannel.open(file, APPEND)) {
                return channel.position(1).position() + " " + channel.write(wrap("x")) + readFile();
            }
        });
        check("read and append", () -> FileChannel.open(file, READ, APPEND));
        check("stream shares position", () -> {
            var stream = new FileInputStream(file.toFile());
            stream.getChannel().position(4);
            String state = stream.read() + " " + stream.available() + " " + stream.getChannel().position();
            stream.getChannel().close();
            System.out.println(state);
            return stream.read();
        });
        check("asynchronous", () -> {
            try (var channel = AsynchronousFileChannel.open(file, READ, WRITE)) {
                return channel.write(wrap("ab"), 9).get() + " " + channel.read(ByteBuffer.allocate(20), 1).get() + " "
                        + channel.lock().get().isValid() + " " + channel.truncate(10).size() + readFile();
            }
        });
    }

    static void checkStreamsAndPaths() throws IOException {
        check("skip before start", () -> new FileInputStream(file.toFile()).skip(-1));
        check("negative length", () -> {
            new RandomAccessFile(file.toFile(), "rw").setLength(-1);
            return "accepted";
        });
        check("length of read-only file", () -> {
            new RandomAccessFile(file.toFile(), "r").setLength(1);
            return "accepted";
        });
        check("sync after close", () -> {
            var stream = new FileOutputStream(file.toFile());
            stream.close();
            stream.getFD().sync();
            return "accepted";
        });
        check("available", () -> {
            try (var stream = Files.newInputStream(file)) {
                return stream.skip(3) + " " + stream.available() + " " + stream.transferTo(System.out);
            }
        });
        check("read directory", () -> Files.readAllBytes(directory));
        check("closed listing", () -> {
            var listing = Files.newDirectoryStream(directory);
            var entries = listing.iterator();
            listing.close();
            return entries.hasNext();
        });
        check("failing filter", () -> {
            try (var listing = Files.newDirectoryStream(directory, _ -> {
                throw new IOException("filter");
            })) {
                var entries = listing.iterator();
                System.out.println("iterator obtained");
                return entries.hasNext();
            }
        });
        check("basic view", () -> Files.getFileAttributeView(file, BasicFileAttributeView.class).readAttributes().size());
        check("symbolic link with attribute", () -> Files.createSymbolicLink(
                directory.resolve("link"), file, PosixFilePermissions.asFileAttribute(Set.of())));
        check("copy option", () -> Files.copy(file, directory.resolve("copy"), StandardCopyOption.ATOMIC_MOVE));
        check("same path", () -> Files.isSameFile(directory.resolve("none"), directory.resolve("none")));
    }

    public static void main(String[] args) throws Exception {
        directory = Files.createTempDirectory("channels");
        file = directory.resolve("data");
        checkMappings();
        checkChannels();
        checkStreamsAndPaths();
        try (Stream<Path> entries = Files.list(directory)) {
            for (Path entry : entries.toList()) {
                Files.delete(entry);
            }
        }
        Files.delete(directory);
    }
}
