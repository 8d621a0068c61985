package twinvm.runtime.cache;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Many small values in one entry of the {@link UserCache}, which is read once and written once. The values are grouped
 * in sections, one for each input that they were computed from. A section stores its input, so a hit is exact.
 *
 * <pre>
 * pack    = (name, block(input, section))*    most recently used first
 * section = (key, block(value))*
 * </pre>
 *
 * It is not thread-safe.
 */
public final class CachePack {
    /** Each run that adds a value rewrites the pack, so beyond this size the least recently used sections are dropped. */
    static final int MAX_BYTES = 8 << 20;

    /** The values that were computed from one input. */
    public static final class Section {
        private final CachePack pack;
        private final ByteReader input;
        private final Map<String, ByteReader> values = new HashMap<>();

        private Section(CachePack pack, byte[] input) {
            this.pack = pack;
            this.input = new ByteReader(input);
        }

        /** A reader at the start of the value of {@code key}, or null. */
        public @Nullable ByteReader find(String key) {
            ByteReader value = values.get(key);
            return value == null ? null : value.duplicate();
        }

        /** Sets the value of {@code key} to what {@code value} holds now. */
        public void put(String key, ByteWriter value) {
            ByteReader previous = values.put(key, value.toReader());
            pack.usedBytes += value.getSize() - (previous == null ? 0 : previous.getRemaining());
            pack.isModified = true;
        }

        private ByteReader encode() {
            ByteWriter out = new ByteWriter().writeBlock(input);
            for (Map.Entry<String, ByteReader> value : values.entrySet()) {
                out.writeString(value.getKey()).writeBlock(value.getValue());
            }
            return out.toReader();
        }
    }

    private final UserCache cache;
    private final CacheKey key;
    private final Map<String, ByteReader> unusedSections = new LinkedHashMap<>();
    private final Map<String, Section> usedSections = new LinkedHashMap<>();
    private int usedBytes;
    private boolean isModified;

    /** Reads the pack that {@code cache} holds under {@code key}, or starts an empty one. */
    public CachePack(UserCache cache, CacheKey key) {
        this.cache = cache;
        this.key = key;
        byte[] content = cache.read(key);
        for (ByteReader in = new ByteReader(content == null ? new byte[0] : content); in.hasRemaining(); ) {
            unusedSections.put(in.readString(), in.readBlock());
        }
    }

    /**
     * The section for {@code name} and {@code input}, which is empty if either is new. Null if this run alone has filled
     * the pack, which bounds the memory for a program that generates classes without end.
     */
    public @Nullable Section openSection(String name, byte[] input) {
        CRC32 checksum = new CRC32();
        checksum.update(input);
        String uniqueName = name.concat(Long.toHexString(checksum.getValue()));
        Section section = usedSections.get(uniqueName);
        if (section != null || usedBytes > MAX_BYTES) {
            return section != null && section.input.hasSameContent(new ByteReader(input)) ? section : null;
        }
        section = new Section(this, input);
        usedSections.put(uniqueName, section);
        ByteReader stored = unusedSections.remove(uniqueName);
        usedBytes += uniqueName.length() + input.length;
        if (stored != null && stored.readBlock().hasSameContent(section.input)) {
            usedBytes += stored.getRemaining();
            while (stored.hasRemaining()) {
                section.values.put(stored.readString(), stored.readBlock());
            }
        }
        return section;
    }

    /** Writes the pack if a value was added. Of concurrent writers the last wins, and the others' additions are lost. */
    public void save() {
        if (!isModified) {
            return;
        }
        List<Map.Entry<String, ByteReader>> sections = new ArrayList<>();
        for (Map.Entry<String, Section> used : usedSections.entrySet()) {
            sections.add(Map.entry(used.getKey(), used.getValue().encode()));
        }
        sections.addAll(unusedSections.entrySet());
        ByteWriter out = new ByteWriter();
        for (Map.Entry<String, ByteReader> section : sections) {
            if (out.getSize() + section.getValue().getRemaining() <= MAX_BYTES) {
                out.writeString(section.getKey()).writeBlock(section.getValue());
            }
        }
        cache.write(key, out.toBytes());
        isModified = false;
    }
}
