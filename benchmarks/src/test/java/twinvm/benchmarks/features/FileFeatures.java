package twinvm.benchmarks.features;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Files, directories and standard output. */
final class FileFeatures {
    private static final int FILE_BYTES = 1 << 18;

    private interface FileOperation {
        long run(RandomAccessFile file, byte[] bytes) throws IOException;
    }

    private interface PathOperation {
        long run(Path path) throws IOException;
    }

    private FileFeatures() {}

    static void addTo(Catalog catalog) {
        for (int length : new int[] {1, FILE_BYTES}) {
            addOpenFile(catalog, "file.read" + length, length, RandomAccessFile::read);
            addOpenFile(catalog, "file.write" + length, length, (file, bytes) -> {
                file.write(bytes);
                return 0;
            });
        }
        addOpenFile(catalog, "file.readShort", 16 * FILE_BYTES, RandomAccessFile::read);
        addOpenFile(catalog, "channel.size", 0, (file, _) -> file.getChannel().size());
        ByteBuffer direct = ByteBuffer.allocateDirect(FILE_BYTES);
        addOpenFile(catalog, "channel.read", 0, (file, _) -> file.getChannel().read(direct.clear()));
        addOpenFile(catalog, "channel.write", 0, (file, _) -> file.getChannel().write(direct.clear()));
        addOpenFile(
                catalog,
                "channel.map",
                0,
                (file, _) -> file.getChannel()
                        .map(FileChannel.MapMode.READ_ONLY, 0, FILE_BYTES)
                        .get(9));
        addPath(catalog, "channel.transfer", path -> {
            try (FileChannel source = FileChannel.open(path);
                    FileChannel target = FileChannel.open(path, WRITE)) {
                return source.transferTo(0, FILE_BYTES / 2, target.position(FILE_BYTES / 2));
            }
        });
        addOpenFile(catalog, "channel.lock", 0, (file, _) -> {
            try (FileLock lock = file.getChannel().lock()) {
                return lock.position();
            }
        });
        addOpenFile(catalog, "channel.mapArena", 0, (file, _) -> {
            try (Arena arena = Arena.ofConfined()) {
                return file.getChannel()
                        .map(FileChannel.MapMode.READ_ONLY, 0, FILE_BYTES, arena)
                        .get(ValueLayout.JAVA_BYTE, 9);
            }
        });
        addPath(catalog, "file.copy", path -> Files.copy(path, OutputStream.nullOutputStream()));
        addPath(catalog, "file.isFile", path -> path.toFile().isFile() ? 1 : 0);
        addPath(catalog, "file.realPath", path -> path.toRealPath().isAbsolute() ? 1 : 0);
        addPath(
                catalog,
                "file.permissions",
                path -> Files.getPosixFilePermissions(path).size());
        addPath(catalog, "file.open", path -> {
            try (InputStream in = new FileInputStream(path.toFile())) {
                return in.read();
            }
        });
        addPath(catalog, "file.readAll", path -> Files.readAllBytes(path).length);
        addPath(catalog, "file.exists", path -> path.toFile().isFile() && Files.exists(path) ? 1 : 0);
        addPath(catalog, "file.attributes", Files::size);
        addPath(catalog, "file.createDelete", path -> {
            Files.delete(Files.createFile(Path.of(path + ".new")));
            return 0;
        });
        catalog.add("directory.list", _ -> {
            try (Stream<Path> entries = Files.list(Path.of(System.getProperty("java.home"), "bin"))) {
                return entries.count();
            }
        });
        catalog.add(
                "path.resolve",
                _ -> Path.of("/a/b").resolve("../c/d").normalize().getFileName().hashCode());
        catalog.addPrepared("path.compare", () -> {
            Path path = Path.of("/a/b/c");
            return _ -> path.hashCode() + path.compareTo(path) + path.getNameCount();
        });
        catalog.add("stdout.println", index -> {
            System.out.println(index);
            return 0;
        });
    }

    static Path createFile(int length) throws IOException {
        Path path = Files.createTempFile("feature", ".bin");
        path.toFile().deleteOnExit();
        return Files.write(path, Catalog.createBytes(length));
    }

    static ByteBuffer mapFile(int length) throws IOException {
        try (FileChannel channel = FileChannel.open(createFile(length), READ, WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, length);
        }
    }

    private static void addOpenFile(Catalog catalog, String name, int bufferLength, FileOperation operation) {
        catalog.addPrepared(name, () -> {
            RandomAccessFile file = new RandomAccessFile(createFile(FILE_BYTES).toFile(), "rw");
            byte[] bytes = new byte[bufferLength];
            return _ -> {
                file.seek(0);
                return operation.run(file, bytes);
            };
        });
    }

    private static void addPath(Catalog catalog, String name, PathOperation operation) {
        catalog.addPrepared(name, () -> {
            Path path = createFile(FILE_BYTES);
            return _ -> operation.run(path);
        });
    }
}
