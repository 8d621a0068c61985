package twinvm.benchmarks.workloads;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.codec.digest.Blake3;
import org.apache.commons.codec.digest.MurmurHash3;
import twinvm.benchmarks.suite.Checksum;

/** Commons Codec hashes text with BLAKE3 and MurmurHash3, and encodes it in Base64. */
public final class Digest {
    private static final byte[] TEXT = new Prose().fill("§ %\n", 1_000).getBytes(StandardCharsets.UTF_8);

    private Digest() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        byte[] decoded = Base64.decodeBase64(Base64.encodeBase64(TEXT));
        return Checksum.expect(
                -8_122_026_455_939_592_722L,
                Arrays.hashCode(Blake3.hash(decoded)) ^ MurmurHash3.hash128x64(decoded)[0]);
    }
}
