package twinvm.runtime.management.diagnostics;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * The framing of an HPROF file: a header, then records of a tag, a time and a length. Objects and roots are entries
 * inside segment records. Identifiers have four bytes.
 */
final class HprofWriter {
    static final int ID_BYTES = 4;

    private static final int STRING = 0x01;
    private static final int SEGMENT = 0x1C;
    private static final int END = 0x2C;
    private static final int SEGMENT_BYTES = 1 << 20;

    private final DataOutputStream file;
    private final ByteArrayOutputStream segment = new ByteArrayOutputStream();
    private final DataOutputStream segmentData = new DataOutputStream(segment);
    private final Map<String, Integer> strings = new HashMap<>();

    HprofWriter(OutputStream stream) throws IOException {
        file = new DataOutputStream(stream);
        file.writeBytes("JAVA PROFILE 1.0.2\0");
        file.writeInt(ID_BYTES);
        file.writeLong(System.currentTimeMillis());
    }

    /** The identifier of a name. Readers require every name to be written before the first entry. */
    int internString(String text) throws IOException {
        Integer known = strings.get(text);
        if (known != null) {
            return known;
        }
        int id = strings.size() + 1;
        strings.put(text, id);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        startRecord(STRING, ID_BYTES + bytes.length);
        file.writeInt(id);
        file.write(bytes);
        return id;
    }

    void writeRecord(int tag, int... words) throws IOException {
        startRecord(tag, (long) Integer.BYTES * words.length);
        writeInts(file, words);
    }

    /** Starts an entry with its first words, and returns the stream for the rest. */
    DataOutputStream startEntry(int tag, int... words) throws IOException {
        if (segment.size() > SEGMENT_BYTES) {
            flushSegment();
        }
        segmentData.writeByte(tag);
        writeInts(segmentData, words);
        return segmentData;
    }

    /** Like {@link #startEntry}, for one whose remaining bytes may be too many to hold in memory. */
    DataOutputStream startLargeEntry(long remainingBytes, int tag, int... words) throws IOException {
        DataOutputStream rest = startEntry(tag, words);
        if (remainingBytes <= SEGMENT_BYTES) {
            return rest;
        }
        flushSegment(remainingBytes);
        return file;
    }

    void finish() throws IOException {
        flushSegment();
        writeRecord(END);
        file.flush();
    }

    private void flushSegment() throws IOException {
        flushSegment(0);
    }

    private void flushSegment(long bytesToFollow) throws IOException {
        startRecord(SEGMENT, segment.size() + bytesToFollow);
        segment.writeTo(file);
        segment.reset();
    }

    private void startRecord(int tag, long length) throws IOException {
        file.writeByte(tag);
        file.writeInt(0);
        file.writeInt((int) length);
    }

    private static void writeInts(DataOutputStream out, int... words) throws IOException {
        for (int word : words) {
            out.writeInt(word);
        }
    }
}
