import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.jar.*;
import java.util.zip.*;

/** Deflate, inflate and checksums, through arrays, direct buffers and streams. */
public class Compression {
    public static void main(String[] args) throws Exception {
        byte[] data = new byte[30_000];
        int state = 7;
        for (int i = 0; i < data.length; i++) {
            state = state * 1103515245 + 12345;
            data[i] = (byte) ('a' + (state >>> 28));
        }
        checksums(data);
        for (int level : new int[] {Deflater.BEST_SPEED, Deflater.DEFAULT_COMPRESSION, Deflater.BEST_COMPRESSION}) {
            roundTrip(data, level);
        }
        directBuffers(data);
        dictionary();
        flushes();
        malformedInput();
        archives(data);
    }

    static void checksums(byte[] data) {
        for (Checksum sum : new Checksum[] {new CRC32(), new Adler32(), new CRC32C()}) {
            sum.update(-3);
            sum.update(data, 3, 9_001);
            sum.update(ByteBuffer.allocateDirect(99).put(data, 0, 99).position(5));
            System.out.println(Long.toHexString(sum.getValue()));
        }
    }

    static void roundTrip(byte[] data, int level) throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(level);
        try (OutputStream out = new DeflaterOutputStream(packed, deflater, 100)) {
            out.write(data);
        }
        Inflater inflater = new Inflater();
        inflater.setInput(Arrays.copyOf(packed.toByteArray(), packed.size() + 7));
        byte[] back = new byte[data.length + 1];
        int length = inflater.inflate(back);
        System.out.println(packed.size() + " " + crc(packed.toByteArray()) + " " + deflater.getAdler() + " " + length
                + " " + inflater.finished() + " " + inflater.getRemaining() + " " + crc(back));
        deflater.end();
        inflater.end();
    }

    static void directBuffers(byte[] data) throws Exception {
        ByteBuffer packed = ByteBuffer.allocateDirect(data.length);
        Deflater deflater = new Deflater(3, true);
        deflater.setStrategy(Deflater.HUFFMAN_ONLY);
        deflater.setInput(ByteBuffer.allocateDirect(data.length).put(data).flip());
        deflater.finish();
        while (!deflater.finished()) {
            deflater.deflate(packed);
        }
        Inflater inflater = new Inflater(true);
        inflater.setInput(packed.flip());
        ByteBuffer back = ByteBuffer.allocateDirect(data.length);
        System.out.println(packed.limit() + " " + inflater.inflate(back) + " " + (char) back.get(29_999));
    }

    static void dictionary() throws Exception {
        byte[] words = "the quick brown fox".getBytes();
        byte[] packed = new byte[100];
        Deflater deflater = new Deflater();
        deflater.setDictionary(words);
        deflater.setInput("the quick brown fox and the quick brown dog".getBytes());
        deflater.finish();
        Inflater inflater = new Inflater();
        inflater.setInput(packed, 0, deflater.deflate(packed));
        byte[] back = new byte[100];
        System.out.println(inflater.inflate(back) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
        try {
            inflater.setDictionary(new byte[3]);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        inflater.setDictionary(words);
        System.out.println(new String(back, 0, inflater.inflate(back)));
    }

    static void flushes() throws Exception {
        Deflater deflater = new Deflater();
        Inflater inflater = new Inflater();
        byte[] packed = new byte[100];
        byte[] back = new byte[100];
        for (String message : new String[] {"first", "second", "first"}) {
            deflater.setInput(message.getBytes());
            int size = deflater.deflate(packed, 0, packed.length, Deflater.SYNC_FLUSH);
            inflater.setInput(packed, 0, size);
            System.out.println(size + " " + new String(back, 0, inflater.inflate(back)) + " " + inflater.needsInput());
        }
        deflater.reset();
        System.out.println(deflater.getBytesRead());
    }

    static void malformedInput() {
        try {
            new InflaterInputStream(new ByteArrayInputStream(new byte[] {1, 2, 3, 4})).read();
        } catch (IOException e) {
            System.out.println(e);
        }
    }

    static void archives(byte[] data) throws Exception {
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(data);
        }
        System.out.println(crc(new GZIPInputStream(new ByteArrayInputStream(gzip.toByteArray())).readAllBytes()));

        File file = File.createTempFile("archive", ".jar");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        try (JarOutputStream out = new JarOutputStream(new FileOutputStream(file), manifest)) {
            out.putNextEntry(new ZipEntry("dir/data.txt"));
            out.write(data);
        }
        try (JarFile jar = new JarFile(file)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                System.out.println(entry + " " + entry.getSize() + " " + crc(jar.getInputStream(entry).readAllBytes()));
            }
            System.out.println(jar.getManifest().getMainAttributes().entrySet());
        }
        System.out.println(file.delete() + " " + Character.getName(0x20AC));
    }

    static long crc(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
