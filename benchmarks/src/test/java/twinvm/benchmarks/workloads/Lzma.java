package twinvm.benchmarks.workloads;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.LZMAOutputStream;
import twinvm.benchmarks.suite.Checksum;

/** XZ for Java compresses text with LZMA and expands it again. */
public final class Lzma {
    private static final byte[] TEXT = new Prose().fill("§, % §.\n", 24).getBytes(StandardCharsets.UTF_8);

    private Lzma() {}

    public static void main(String[] args) throws IOException {
        System.out.println(run());
    }

    public static long run() throws IOException {
        LZMA2Options options = new LZMA2Options();
        options.setDictSize(1 << 16);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new LZMAOutputStream(packed, options, TEXT.length)) {
            out.write(TEXT);
        }
        try (InputStream in = new LZMAInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            return Checksum.expect(
                    -2_608_758_499_025L, (long) packed.size() << 32 ^ Arrays.hashCode(in.readAllBytes()));
        }
    }
}
