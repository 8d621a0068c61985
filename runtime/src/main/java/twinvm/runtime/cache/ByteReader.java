package twinvm.runtime.cache;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Decodes what {@link ByteWriter} encoded. It validates nothing: {@link UserCache} has verified the checksum. */
public final class ByteReader {
    private final byte[] bytes;
    private final int end;
    private int position;

    public ByteReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    ByteReader(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
    }

    public int readInt() {
        int next = bytes[position++];
        int value = next & 0x7F;
        for (int shift = 7; next < 0; shift += 7) {
            next = bytes[position++];
            value |= (next & 0x7F) << shift;
        }
        return value;
    }

    public long readLong() {
        return Integer.toUnsignedLong(readInt()) | (long) readInt() << Integer.SIZE;
    }

    public boolean readBoolean() {
        return bytes[position++] != 0;
    }

    public int[] readInts() {
        int[] values = new int[readInt()];
        for (int i = 0; i < values.length; i++) {
            values[i] = readInt();
        }
        return values;
    }

    public String readString() {
        if (!readBoolean()) {
            int[] chars = readInts();
            return new String(chars, 0, chars.length);
        }
        int length = readInt();
        position += length;
        return new String(bytes, position - length, length, StandardCharsets.ISO_8859_1);
    }

    public byte[] readBytes() {
        int length = readInt();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    /** Like {@link #readBytes}, without a copy. */
    public ByteReader readBlock() {
        int length = readInt();
        position += length;
        return new ByteReader(bytes, position - length, position);
    }

    /** A reader of the same unread bytes, with its own position. */
    public ByteReader duplicate() {
        return new ByteReader(bytes, position, end);
    }

    public boolean hasRemaining() {
        return position < end;
    }

    /** Whether both readers have the same unread bytes. */
    public boolean hasSameContent(ByteReader other) {
        return Arrays.equals(bytes, position, end, other.bytes, other.position, other.end);
    }

    int getRemaining() {
        return end - position;
    }

    void copyTo(byte[] destination, int offset) {
        System.arraycopy(bytes, position, destination, offset, end - position);
    }
}
