package twinvm.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachePackTest {
    private static final byte[] INPUT = {1, 2, 3};

    @TempDir
    Path directory;

    private CachePack openPack() {
        return new CachePack(new UserCache(CacheDirectory.open(directory.resolve("twinvm")), 1), new CacheKey("test"));
    }

    @Test
    void valuesSurviveEncoding() {
        List<String> texts = List.of("", "?", "\u00e9\0", "\ud800", "\udc00\u4e2d\ud83d\ude00");
        int[] numbers = {0, 127, 128, -1, Integer.MIN_VALUE, Integer.MAX_VALUE};
        ByteWriter out = new ByteWriter().writeInts(numbers).writeLong(-(1L << 31));
        texts.forEach(out::writeString);
        CachePack pack = openPack();
        pack.openSection("A", INPUT).put("key", out);
        pack.save();

        ByteReader in = openPack().openSection("A", INPUT).find("key");
        assertThat(in.readInts()).isEqualTo(numbers);
        assertThat(in.readLong()).isEqualTo(-(1L << 31));
        texts.forEach(text -> assertThat(in.readString()).isEqualTo(text));
        assertThat(in.hasRemaining()).isFalse();
    }

    @Test
    void inputWithTheSameChecksumIsAMiss() {
        // They differ by the CRC-32 polynomial.
        byte[] first = new byte[5];
        byte[] second = HexFormat.of().parseHex("410671db01");
        CachePack pack = openPack();
        pack.openSection("A", first).put("key", new ByteWriter());
        assertThat(pack.openSection("A", second)).isNull();
        pack.save();

        assertThat(openPack().openSection("A", first).find("key")).isNotNull();
        assertThat(openPack().openSection("A", second).find("key")).isNull();
    }

    @Test
    void leastRecentlyUsedSectionIsDropped() {
        ByteWriter large = new ByteWriter().writeBytes(new byte[CachePack.MAX_BYTES * 2 / 5]);
        for (String name : List.of("A", "B", "A", "C")) {
            CachePack pack = openPack();
            pack.openSection(name, INPUT).put("key", large);
            pack.save();
        }

        CachePack pack = openPack();
        assertThat(pack.openSection("A", INPUT).find("key")).isNotNull();
        assertThat(pack.openSection("B", INPUT).find("key")).isNull();
        assertThat(pack.openSection("C", INPUT).find("key")).isNotNull();
        pack.openSection("D", INPUT).put("key", large);
        assertThat(pack.openSection("E", INPUT)).as("a section of a full pack").isNull();
    }
}
