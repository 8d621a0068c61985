package twinvm.runtime.natives.zip;

import java.util.zip.Adler32;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.offheap.OffHeapMemory;

/**
 * CRC-32, CRC-32C and Adler-32, which the host's classes compute. Those cannot resume from a value that the guest holds,
 * so each chunk starts from the initial value, and its checksum is combined with that of the preceding bytes.
 */
final class ChecksumNatives {
    private static final int ADLER_MODULUS = 65_521;
    private static final int CHUNK_BYTES = 1 << 14;

    private final Checksum algorithm;
    private final OffHeapMemory offHeapMemory;
    private final byte[] chunk = new byte[CHUNK_BYTES];

    ChecksumNatives(Checksum algorithm, OffHeapMemory offHeapMemory) {
        this.algorithm = algorithm;
        this.offHeapMemory = offHeapMemory;
    }

    /** The natives of {@code CRC32} and {@code Adler32}. */
    @Nullable
    NativeMethod bind(GuestMethod method) {
        return switch (method.getDescriptor()) {
            case "(II)I" ->
                call -> {
                    chunk[0] = (byte) call.getInt(1);
                    return appendChunk(call.getInt(0), 1);
                };
            case "(I[BII)I" -> call -> append(call.getInt(0), getArrayRange(call, call.getInt(3)));
            case "(IJII)I" -> call -> append(call.getInt(0), getOffHeapRange(call, call.getInt(4)));
            default -> null;
        };
    }

    /** The two methods of {@code CRC32C} that HotSpot replaces. They take an end index and an inverted checksum. */
    @Nullable
    NativeMethod bindCastagnoli(GuestMethod method) {
        return switch (method.getName()) {
            case "updateBytes" ->
                call -> ~append(~call.getInt(0), getArrayRange(call, call.getInt(3) - call.getInt(2)));
            case "updateDirectByteBuffer" ->
                call -> ~append(~call.getInt(0), getOffHeapRange(call, call.getInt(4) - call.getInt(3)));
            default -> null;
        };
    }

    private static ByteRange getArrayRange(NativeCall call, int length) {
        return ByteRange.ofArray(call.getMemory(), call.getReference(1), call.getInt(2), length);
    }

    private ByteRange getOffHeapRange(NativeCall call, int length) {
        return ByteRange.ofOffHeap(offHeapMemory, call.getLong(1) + call.getInt(3), length);
    }

    private int append(int previous, ByteRange bytes) {
        int checksum = previous;
        for (int start = 0, count; start < bytes.length(); start += count) {
            count = bytes.read(start, chunk);
            checksum = appendChunk(checksum, count);
        }
        return checksum;
    }

    private int appendChunk(int previous, int count) {
        return algorithm instanceof Adler32 ? appendToAdler(previous, count) : appendToCrc(previous, count);
    }

    /** A CRC is linear: starting from {@code previous} equals adding it, modulo 2, to the next four bytes. */
    private int appendToCrc(int previous, int count) {
        int remaining = previous;
        for (int i = 0; i < Math.min(count, Integer.BYTES); i++) {
            chunk[i] ^= (byte) remaining;
            remaining >>>= Byte.SIZE;
        }
        return computeChunkChecksum(count) ^ remaining;
    }

    /** The low half is 1 plus the sum of the bytes, and the high half is the sum of those sums (RFC 1950). */
    private int appendToAdler(int previous, int count) {
        int next = computeChunkChecksum(count);
        int byteSum = (char) previous - 1;
        int low = Math.floorMod(byteSum + (char) next, ADLER_MODULUS);
        int high = Math.floorMod(
                (previous >>> Character.SIZE) + (next >>> Character.SIZE) + count * byteSum, ADLER_MODULUS);
        return high << Character.SIZE | low;
    }

    private int computeChunkChecksum(int count) {
        algorithm.reset();
        algorithm.update(chunk, 0, count);
        return (int) algorithm.getValue();
    }
}
