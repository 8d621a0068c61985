package twinvm.runtime.cache;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Encodes cache content for {@link ByteReader}. It does the work of {@code DataOutputStream} in few bytecodes, because
 * it runs before the host has compiled anything.
 */
public final class ByteWriter {
    private static final int INITIAL_CAPACITY = 256;
    private static final int MAX_INT_BYTES = 5;

    private byte[] bytes = new byte[INITIAL_CAPACITY];
    private int size;

    /** Writes unsigned LEB128: seven bits to a byte, with the top bit set in all but the last. */
    public ByteWriter writeInt(int value) {
        if (size + MAX_INT_BYTES > bytes.length) {
            grow(MAX_INT_BYTES);
        }
        int rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    public ByteWriter writeLong(long value) {
        return writeInt((int) value).writeInt((int) (value >>> Integer.SIZE));
    }

    public ByteWriter writeBoolean(boolean value) {
        return writeInt(value ? 1 : 0);
    }

    public ByteWriter writeInts(int[] values) {
        writeInt(values.length);
        for (int value : values) {
            writeInt(value);
        }
        return this;
    }

    /** Any string survives, even one with an unpaired surrogate. Most are Latin-1, which is a plain copy. */
    public ByteWriter writeString(String text) {
        byte[] latin1 = text.getBytes(StandardCharsets.ISO_8859_1);
        boolean isLatin1 = text.equals(new String(latin1, StandardCharsets.ISO_8859_1));
        writeBoolean(isLatin1);
        return isLatin1 ? writeBytes(latin1) : writeInts(text.chars().toArray());
    }

    public ByteWriter writeBytes(byte[] values) {
        return writeBlock(new ByteReader(values));
    }

    /** Writes the unread part of {@code block}, with its length. */
    public ByteWriter writeBlock(ByteReader block) {
        return writeInt(block.getRemaining()).append(block);
    }

    /** Writes the unread part of {@code source}, without its length. */
    public ByteWriter append(ByteReader source) {
        int length = source.getRemaining();
        if (size + length > bytes.length) {
            grow(length);
        }
        source.copyTo(bytes, size);
        size += length;
        return this;
    }

    private void grow(int extraBytes) {
        bytes = Arrays.copyOf(bytes, 2 * size + extraBytes);
    }

    public int getSize() {
        return size;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    /** A reader of what has been written so far. */
    public ByteReader toReader() {
        return new ByteReader(bytes, 0, size);
    }
}
