import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;

/** Uses files in every common way, in a temporary directory that it removes. */
public class FileOperations {
    static Path directory;

    public static void main(String[] args) throws Exception {
        directory = Files.createTempDirectory("tour");
        names();
        streams();
        plainFiles();
        wholeFiles();
        channels();
        attributes();
        failures();
        try (Stream<Path> all = Files.walk(directory)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                show(() -> path + " " + Files.deleteIfExists(path));
            }
        }
    }

    static void show(Callable<?> step) {
        Object result;
        try {
            result = step.call();
        } catch (Exception e) {
            result = e;
        }
        System.out.println(String.valueOf(result).replace(directory.toString(), "~"));
    }

    static Path resolve(String name) {
        return directory.resolve(name);
    }

    static void names() {
        Path path = Path.of("a", "", "b/../c.txt");
        show(() -> List.of(path, path.normalize(), path.getParent(), path.getFileName(), path.subpath(1, 3)));
        show(() -> List.of(path.getNameCount(), path.startsWith("a"), path.endsWith("txt"), path.isAbsolute()));
        show(() -> Path.of("a/b").relativize(Path.of("a/c/d")) + " " + path.resolveSibling("e") + " " + path.getRoot());
        show(() -> Path.of(directory.toUri()).equals(directory) + " " + directory.toFile().toPath().hashCode() / directory.hashCode());
        show(() -> FileSystems.getDefault().getPathMatcher("glob:**.{txt,md}").matches(path));
        show(() -> Path.of("bad\0name"));
        show(() -> path.getName(9));
        show(() -> Path.of(URI.create("file:relative")));
    }

    static void streams() throws IOException {
        File file = resolve("streams.txt").toFile();
        try (PrintWriter out = new PrintWriter(file)) {
            out.println("first");
        }
        try (Writer out = new FileWriter(file, true)) {
            out.write("second 22");
        }
        try (Scanner in = new Scanner(file)) {
            show(() -> in.nextLine() + in.next() + in.nextInt());
        }
        FileInputStream in = new FileInputStream(file);
        show(() -> in.available() + " " + in.read() + " " + in.skip(2) + " " + in.readAllBytes().length + " " + in.read());
        show(() -> in.read(new byte[2], 1, 2));
        in.close();
        show(in::read);
        try (RandomAccessFile random = new RandomAccessFile(resolve("random").toFile(), "rw")) {
            random.writeLong(7);
            random.writeUTF("text");
            random.seek(8);
            show(() -> random.readUTF() + " " + random.getFilePointer() + " " + random.getChannel().size());
            random.setLength(100);
            show(random::length);
            random.setLength(4);
            random.getFD().sync();
            show(() -> random.getFilePointer() + " " + random.read());
        }
        try (RandomAccessFile random = new RandomAccessFile(file, "r")) {
            show(() -> {
                random.write(1);
                return null;
            });
        }
        try (InputStream from = new FileInputStream(file); OutputStream to = new FileOutputStream(resolve("copy").toFile())) {
            show(() -> from.transferTo(to));
        }
    }

    static void plainFiles() {
        File nested = new File(directory.toFile(), "x/y");
        File file = new File(nested, "z");
        show(() -> List.of(nested.mkdirs(), nested.mkdir(), file.createNewFile(), file.createNewFile()));
        show(() -> List.of(file.isFile(), nested.isDirectory(), file.canRead(), file.isHidden(), file.length()));
        show(() -> file.setLastModified(86_400_000) + " " + file.lastModified() + " " + (file.getTotalSpace() > 0));
        show(() -> file.renameTo(new File(nested, "w")) + " " + Arrays.toString(nested.list()) + " " + file.list());
        show(() -> nested.delete() + " " + new File(nested, "../y").getCanonicalFile().getName());
    }

    static void wholeFiles() {
        show(() -> Files.readString(Files.writeString(resolve("text"), "gr\u00fc\u00df\n")).length());
        show(() -> Files.readAllLines(Files.write(resolve("text"), List.of("a", "b"), APPEND)).size());
        show(() -> Files.size(Files.copy(resolve("text"), Files.createDirectories(resolve("p/q")).resolve("r"))));
        show(() -> Files.move(resolve("p/q/r"), resolve("copy"), StandardCopyOption.REPLACE_EXISTING));
        show(() -> Files.mismatch(resolve("text"), resolve("copy")) + " " + Files.isSameFile(resolve("text"), resolve("p/../text")));
        show(() -> Files.readAllBytes(Files.write(resolve("large"), new byte[300_000])).length);
        show(() -> {
            Files.write(resolve("lines"), IntStream.range(0, 300).mapToObj(Integer::toString).toList());
            try (Stream<String> lines = Files.lines(resolve("lines"))) {
                return lines.parallel().mapToInt(Integer::parseInt).sum();
            }
        });
        show(() -> {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory, "l*")) {
                return StreamSupport.stream(entries.spliterator(), false).sorted().toList();
            }
        });
        show(() -> Files.probeContentType(Path.of("page.html")));
    }

    static void channels() throws IOException {
        FileChannel channel = FileChannel.open(resolve("channel"), CREATE_NEW, READ, WRITE);
        show(() -> channel.write(new ByteBuffer[] {ByteBuffer.allocate(8).putLong(0, 42), ByteBuffer.allocateDirect(4)}));
        ByteBuffer buffer = ByteBuffer.allocate(20);
        show(() -> channel.read(buffer, 0) + " " + buffer.getLong(0) + " " + channel.read(buffer));
        show(() -> channel.truncate(8).position() + " " + channel.truncate(99).size());
        show(() -> channel.transferTo(0, 99, Channels.newChannel(new ByteArrayOutputStream())));
        show(() -> channel.transferFrom(Channels.newChannel(new ByteArrayInputStream(new byte[3])), 8, 99));
        try (FileLock lock = channel.lock()) {
            show(() -> lock.isValid() + " " + lock.isShared());
            show(channel::tryLock);
        }
        ByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 4, 6_000).put(5_000, (byte) 5);
        show(() -> channel.write(ByteBuffer.wrap(new byte[] {9}), 6) + " " + mapped.get(2) + " " + mapped.get(3));
        channel.close();
        mapped.put(5_001, (byte) 6);
        show(() -> Arrays.toString(Arrays.copyOfRange(Files.readAllBytes(resolve("channel")), 5_003, 5_007)));
        show(channel::size);
        try (FileChannel reading = FileChannel.open(resolve("channel"))) {
            show(() -> reading.write(buffer));
        }
    }

    static void attributes() {
        Path path = resolve("text");
        show(() -> Files.getLastModifiedTime(Files.setLastModifiedTime(path, FileTime.fromMillis(1_000))));
        show(() -> new TreeMap<>(Files.readAttributes(path, "size,isDirectory,lastModifiedTime")));
        show(() -> Files.getFileAttributeView(path, BasicFileAttributeView.class).readAttributes().size());
        show(() -> Files.getOwner(path).equals(Files.getOwner(directory)) + " " + Files.getFileStore(path).isReadOnly());
        show(() -> PosixFilePermissions.toString(Files.getPosixFilePermissions(
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----")))));
        show(() -> Files.readSymbolicLink(Files.createSymbolicLink(resolve("link"), Path.of("text"))));
        show(() -> Files.isSymbolicLink(resolve("link")) + " " + resolve("link").toRealPath().getFileName());
    }

    static void failures() {
        show(() -> new FileReader(resolve("missing").toFile()));
        show(() -> new FileOutputStream(directory.toFile()));
        show(() -> Files.readString(resolve("missing")));
        show(() -> Files.readString(directory));
        show(() -> Files.createFile(resolve("text")));
        show(() -> Files.copy(resolve("text"), resolve("copy")));
        show(() -> Files.list(resolve("text")));
        show(() -> Files.deleteIfExists(resolve("p")));
        show(() -> Files.newByteChannel(resolve("text"), READ, APPEND));
        show(() -> Files.getAttribute(resolve("text"), "colour"));
        show(() -> Files.exists(resolve("missing")) + " " + Files.notExists(resolve("missing")) + " " + Files.isWritable(directory));
    }
}
