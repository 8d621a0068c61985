import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Seeded copies, fills, checksums and transfers at every alignment. Each line hashes the results of one kind. */
public class BulkOperations {
    private static final int SIZE = 1500;
    private static final Random RANDOM = new Random(14);
    private static final byte[] CONTENT = new byte[40_000];

    public static void main(String[] args) throws Exception {
        RANDOM.nextBytes(CONTENT);
        Path path = Files.createTempFile("bulk", ".bin");
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            List<ByteBuffer> buffers = List.of(ByteBuffer.allocate(SIZE), ByteBuffer.allocateDirect(SIZE), channel.map(FileChannel.MapMode.READ_WRITE, 0, SIZE));
            copyArrays();
            copyBuffers(buffers);
            for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
                updateChecksum(checksum, buffers);
            }
            transferFiles(channel);
        }
        accessElements();
        internStrings();
    }

    private static int chooseLength() {
        return RANDOM.nextInt(RANDOM.nextBoolean() ? 12 : 340);
    }

    private static void copyArrays() {
        byte[] bytes = Arrays.copyOf(CONTENT, SIZE);
        char[] chars = ByteBuffer.wrap(CONTENT, 0, SIZE).asCharBuffer().toString().toCharArray();
        int hash = 0;
        for (int i = 0; i < 400; i++) {
            int length = chooseLength();
            int to = RANDOM.nextInt(20);
            System.arraycopy(CONTENT, RANDOM.nextInt(30_000), bytes, RANDOM.nextInt(20), chooseLength());
            System.arraycopy(bytes, RANDOM.nextInt(20), bytes, to, length);
            System.arraycopy(chars, RANDOM.nextInt(20), chars, to, length);
            chars[to] = (char) i;
            hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(bytes, 370)) + Arrays.hashCode(Arrays.copyOf(chars, 370));
        }
        System.out.println("arrays " + hash);
    }

    private static void copyBuffers(List<ByteBuffer> buffers) {
        for (ByteBuffer target : buffers) {
            for (int i = 0; i < 60; i++) {
                target.put(RANDOM.nextInt(1000), CONTENT, RANDOM.nextInt(1000), chooseLength());
                target.put(RANDOM.nextInt(1000), buffers.get(i % 3), RANDOM.nextInt(1000), chooseLength());
                ByteBuffer slice = target.slice(RANDOM.nextInt(1000), 400);
                ByteBuffer source = buffers.get(i % 3).slice(RANDOM.nextInt(1000), 320).order(ByteOrder.LITTLE_ENDIAN);
                switch (i % 4) {
                    case 0 -> slice.asShortBuffer().put(source.asShortBuffer());
                    case 1 -> slice.asIntBuffer().put(source.asIntBuffer());
                    case 2 -> slice.asLongBuffer().put(source.asLongBuffer());
                    default -> MemorySegment.ofBuffer(slice.limit(chooseLength())).fill((byte) i);
                }
            }
            System.out.println("buffers " + target.hashCode());
        }
    }

    private static void updateChecksum(Checksum checksum, List<ByteBuffer> buffers) {
        long hash = 0;
        for (int i = 0; i < 100; i++) {
            checksum.update(RANDOM.nextInt());
            checksum.update(CONTENT, RANDOM.nextInt(9), i % 25 == 0 ? 16_384 + i * 211 % 16_387 : chooseLength());
            checksum.update(buffers.get(i % 3).slice(RANDOM.nextInt(9), chooseLength()));
            hash = 31 * hash + checksum.getValue();
        }
        System.out.println(checksum.getClass().getSimpleName() + " " + hash);
    }

    private static void transferFiles(FileChannel source) throws IOException {
        Path path = Files.createTempFile("bulk", ".copy");
        source.write(ByteBuffer.wrap(CONTENT), SIZE);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            FileChannel target = file.getChannel();
            file.write(CONTENT, 1, 5000);
            file.write(CONTENT, 2, 5000);
            long first = source.transferTo(SIZE + 3, 1 << 20, target);
            long second = target.transferFrom(source.position(77), 9001, 20_000);
            System.out.println("transfers " + List.of(first, second, source.position(), target.position(), Arrays.hashCode(Files.readAllBytes(path))));
        } finally {
            Files.delete(path);
        }
        source.write(ByteBuffer.wrap("to standard output\n".getBytes(StandardCharsets.US_ASCII)), SIZE);
        source.transferTo(SIZE, 19, new FileOutputStream(FileDescriptor.out).getChannel());
    }

    private static void accessElements() {
        List<Object> arrays = List.of(new boolean[2], new byte[2], new char[2], new short[2], new int[2], new long[2], new float[2], new double[2], new String[2], "text");
        for (Object array : arrays) {
            for (Object value : List.of(true, (byte) -3, (char) 0xF123, (short) -4, -16_777_217, (1L << 53) + 1, -0.1f, 0.1, "text")) {
                Checks.print(array.getClass().getSimpleName() + " " + value.getClass().getSimpleName(), () -> {
                    Array.set(array, 1, value);
                    return Array.get(array, 1) instanceof Character letter ? (Object) (int) letter : Array.get(array, 1);
                });
            }
            Checks.print("as boolean", () -> Array.getBoolean(array, 1));
            Checks.print("as byte", () -> Array.getByte(array, 1));
            Checks.print("as char", () -> (int) Array.getChar(array, 1));
            Checks.print("as short", () -> Array.getShort(array, 1));
            Checks.print("as int", () -> Array.getInt(array, 1));
            Checks.print("as long", () -> Array.getLong(array, 1));
            Checks.print("as float", () -> Array.getFloat(array, 1));
            Checks.print("as double", () -> Array.getDouble(array, 1));
            Checks.print("out of bounds", () -> Array.getByte(array, 2));
        }
    }

    /** The first two have one hash code, and the last two have the same bytes in different encodings. */
    private static void internStrings() {
        for (String text : List.of("Aa", "BB", "Aa", "", "\0", "\1\1", "\u0101")) {
            String copy = new String(text.toCharArray());
            System.out.println("intern " + (copy.intern() == text) + " " + (copy.intern() == text) + " " + copy.hashCode());
        }
    }
}
