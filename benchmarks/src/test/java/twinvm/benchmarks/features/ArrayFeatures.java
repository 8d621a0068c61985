package twinvm.benchmarks.features;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Copies, fills, comparisons and allocations of arrays and buffers. */
final class ArrayFeatures {
    private static final int BULK_BYTES = 1 << 16;

    private ArrayFeatures() {}

    static void addTo(Catalog catalog) {
        for (int length : new int[] {13, 200, BULK_BYTES}) {
            addCopy(catalog, "byte" + length, byte.class, length, 0, 4);
            addCopy(catalog, "byteOddUp" + length, byte.class, length, 0, 1);
            addCopy(catalog, "byteOddDown" + length, byte.class, length, 3, 0);
            addCopy(catalog, "charOdd" + length, char.class, length, 0, 1);
        }
        addCopy(catalog, "long", long.class, 1000, 1, 0);
        addCopy(catalog, "reference", String.class, 1000, 0, 1);
        catalog.addPrepared("copy.checked", () -> {
            Object[] source = Collections.nCopies(1000, "text").toArray();
            return _ -> Arrays.copyOf(source, source.length, CharSequence[].class).length;
        });
        addBulk(catalog, "array.clone", bytes -> _ -> bytes.clone().length);
        addBulk(catalog, "array.copyOfRange", bytes -> _ -> Arrays.copyOfRange(bytes, 1, bytes.length)[0]);
        addBulk(catalog, "array.hash", bytes -> _ -> Arrays.hashCode(bytes));
        addBulk(catalog, "array.mismatch", bytes -> {
            byte[] copy = bytes.clone();
            return _ -> Arrays.mismatch(bytes, 1, bytes.length, copy, 1, copy.length);
        });
        addBulk(catalog, "array.fill", bytes -> index -> {
            Arrays.fill(bytes, (byte) index);
            return bytes[9];
        });
        catalog.add("allocate.object", index -> new int[] {index}[0]);
        catalog.add("allocate.1k", _ -> new byte[1 << 10].length);
        catalog.add("allocate.1m", _ -> new byte[1 << 20].length);
        catalog.add("allocate.40m", _ -> new long[5 << 20].length);
        catalog.add("allocate.matrix", _ -> new int[30][30].length);
        catalog.add(
                "allocate.direct", _ -> ByteBuffer.allocateDirect(BULK_BYTES).capacity());
        addBuffers(catalog, "heap", () -> ByteBuffer.allocate(BULK_BYTES + Long.BYTES));
        addBuffers(catalog, "direct", () -> ByteBuffer.allocateDirect(BULK_BYTES + Long.BYTES));
        addBuffers(catalog, "mapped", () -> FileFeatures.mapFile(BULK_BYTES + Long.BYTES));
        catalog.add("segment.arena", index -> {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment segment = arena.allocate(64);
                segment.set(ValueLayout.JAVA_INT, 8, index);
                return segment.get(ValueLayout.JAVA_INT, 8);
            }
        });
        catalog.addPrepared("segment.fill", () -> {
            MemorySegment segment = Arena.ofAuto().allocate(BULK_BYTES);
            return index -> segment.fill((byte) index).get(ValueLayout.JAVA_BYTE, 9);
        });
    }

    static void addBulk(Catalog catalog, String name, Function<byte[], Catalog.Operation> setup) {
        catalog.addPrepared(name, () -> setup.apply(Catalog.createBytes(BULK_BYTES)));
    }

    private static void addCopy(Catalog catalog, String name, Class<?> elementType, int length, int from, int to) {
        catalog.addPrepared("copy." + name, () -> {
            Object array = Array.newInstance(elementType, length + 4);
            return _ -> {
                System.arraycopy(array, from, array, to, length);
                return length;
            };
        });
    }

    private static void addBuffers(Catalog catalog, String kind, Callable<ByteBuffer> factory) {
        catalog.addPrepared("buffer." + kind + "Scalar", () -> {
            ByteBuffer buffer = factory.call();
            return index -> buffer.putLong(index & 1023, index).getInt((index & 1023) + 4);
        });
        catalog.addPrepared("buffer." + kind + "Bulk", () -> {
            ByteBuffer buffer = factory.call();
            byte[] bytes = Catalog.createBytes(BULK_BYTES);
            return _ -> buffer.put(1, bytes).get(1, bytes).get(9);
        });
        catalog.addPrepared("buffer." + kind + "Swap", () -> {
            IntBuffer buffer = factory.call().asIntBuffer();
            int[] numbers = IntStream.range(0, BULK_BYTES / Integer.BYTES).toArray();
            return _ -> buffer.put(0, numbers).get(9);
        });
    }
}
