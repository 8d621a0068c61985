package twinvm.benchmarks.features;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;

/** Checksums, compression, arithmetic and serialization. */
final class DataFeatures {
    private DataFeatures() {}

    static void addTo(Catalog catalog) {
        addChecksum(catalog, "crc32", CRC32::new);
        addChecksum(catalog, "crc32c", CRC32C::new);
        addChecksum(catalog, "adler32", Adler32::new);
        catalog.add("digest.sha256", _ -> MessageDigest.getInstance("SHA-256").digest(new byte[1000])[0]);
        ArrayFeatures.addBulk(catalog, "zip.deflate", bytes -> _ -> compress(bytes).length);
        catalog.add("zip.deflateSmall", _ -> compress(new byte[50]).length);
        addInflate(catalog, "zip.inflate", () -> Catalog.createBytes(1 << 16));
        addInflate(catalog, "zip.inflateZeros", () -> new byte[1 << 20]);
        catalog.addPrepared("zip.jar", () -> {
            Path path = FileFeatures.createFile(0);
            try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(path))) {
                out.putNextEntry(new ZipEntry("entry"));
                out.write(Catalog.createBytes(5000));
            }
            return _ -> {
                try (JarFile jar = new JarFile(path.toFile())) {
                    return jar.getInputStream(jar.getEntry("entry")).readAllBytes().length;
                }
            };
        });
        catalog.add(
                "math.bigInteger",
                index -> BigInteger.valueOf(index + 2).pow(200).toString().length());
        catalog.add("math.intrinsics", index ->
                (long) (Math.sqrt(index) + Math.abs(-1.0 * index) + Math.fma(index, 2.0, 1.0)));
        catalog.add("math.transcendental", index ->
                (long) (1000 * (Math.sin(index) + Math.log(index + 1) + Math.pow(index, 0.3))));
        catalog.add("math.strict", index -> (long) (1000 * (StrictMath.exp(index & 7) + StrictMath.atan(index))));
        catalog.add("math.float16", index -> (long) Float.float16ToFloat(Float.floatToFloat16(index & 1023)));
        catalog.add("math.remainder", index -> (long) (index * 1e9 % 7.5));
        catalog.add("random.uuid", _ -> UUID.randomUUID().version());
        catalog.add("random.seed", _ -> new Random().nextInt(1));
        catalog.add("serialization", index -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(new ArrayList<>(List.of(index, "text", new Date(index))));
            }
            return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))
                    .readObject()
                    .hashCode();
        });
    }

    private static void addChecksum(Catalog catalog, String name, Supplier<Checksum> factory) {
        for (int length : new int[] {24, 1 << 16}) {
            ArrayFeatures.addBulk(catalog, "checksum." + name + "." + length, bytes -> index -> {
                Checksum checksum = factory.get();
                checksum.update(index);
                checksum.update(bytes, 0, length);
                return checksum.getValue();
            });
        }
    }

    private static void addInflate(Catalog catalog, String name, Supplier<byte[]> content) {
        catalog.addPrepared(name, () -> {
            byte[] bytes = content.get();
            byte[] compressed = compress(bytes);
            return _ -> {
                try (Inflater inflater = new Inflater()) {
                    inflater.setInput(compressed);
                    return inflater.inflate(bytes);
                }
            };
        });
    }

    private static byte[] compress(byte[] bytes) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(compressed)) {
            out.write(bytes);
        }
        return compressed.toByteArray();
    }
}
