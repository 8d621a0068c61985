package twinvm.runtime.hostio;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Records what a guest reads from mapped files, or replays it.
 *
 * <p>Logging every read would take many times the size of the file. Instead, the recording run and its replays keep the
 * same direct-mapped cache of the bytes that were last read or written, and the log holds only the cache lines whose
 * content was mispredicted. That covers first reads, evictions, and changes through other mappings, channels or
 * processes. The cost depends on the accesses, and not on the size of a mapping.
 *
 * <p>The log is a sequence of (reads since the last record, cache line). It ends with 0 and a checksum of all accesses.
 */
final class MappingLog {
    private static final int LINE_BYTES = 256;
    private static final int CACHE_BYTES = 1 << 23;

    /** An odd number of lines, which spreads the mappings over the cache. */
    private static final long MAPPING_STRIDE = 12_347L * LINE_BYTES;

    private final byte[] cache = new byte[CACHE_BYTES];
    private final SpillBuffer buffer;

    /** Null while recording. */
    private final @Nullable InputStream replay;

    /** While recording, the reads since the last record. In a replay, the reads until the next one. */
    private long readCount;

    private int checksum;

    MappingLog(SpillBuffer buffer, boolean isReplay) {
        this.buffer = buffer;
        this.replay = isReplay ? new BufferedInputStream(buffer.openInputStream()) : null;
        this.readCount = replay == null ? 0 : Varints.read(replay);
    }

    /** A region whose accesses go through this log. {@code file} is null in a replay. */
    MappedRegion newRegion(long mappingId, long size, @Nullable MappedRegion file) {
        return new LoggedRegion(mappingId * MAPPING_STRIDE, size, file);
    }

    void finishRecording() {
        Varints.write(buffer, 0);
        Varints.write(buffer, Integer.toUnsignedLong(checksum));
    }

    /** Whether a complete replay made the same reads and writes as the recorded run. */
    boolean matchesRecording() {
        return replay != null && readCount == 0 && Varints.read(replay) == Integer.toUnsignedLong(checksum);
    }

    private static byte[] toBytes(long value, int byteCount) {
        byte[] bytes = new byte[byteCount];
        for (int i = 0; i < byteCount; i++) {
            bytes[i] = (byte) (value >> i * Byte.SIZE);
        }
        return bytes;
    }

    private static long toValue(byte[] bytes) {
        long value = bytes[bytes.length - 1];
        for (int i = bytes.length - 2; i >= 0; i--) {
            value = value << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return value;
    }

    private final class LoggedRegion implements MappedRegion {
        private final long cacheBase;
        private final long size;
        private final @Nullable MappedRegion file;

        LoggedRegion(long cacheBase, long size, @Nullable MappedRegion file) {
            this.cacheBase = cacheBase;
            this.size = size;
            this.file = file;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public long get(long offset, int byteCount) {
            return toValue(logRead(offset, toBytes(file == null ? 0 : file.get(offset, byteCount), byteCount)));
        }

        @Override
        public void put(long offset, int byteCount, long value) {
            if (file != null) {
                file.put(offset, byteCount, value);
            }
            logWrite(offset, toBytes(value, byteCount));
        }

        @Override
        public long compareAndExchange(long offset, int byteCount, long expected, long value) {
            long inFile = file == null ? 0 : file.compareAndExchange(offset, byteCount, expected, value);
            long found = toValue(logRead(offset, toBytes(inFile, byteCount)));
            if (found == expected) {
                logWrite(offset, toBytes(value, byteCount));
            }
            return found;
        }

        @Override
        public byte[] read(long offset, int length) {
            return logRead(offset, file == null ? new byte[length] : file.read(offset, length));
        }

        @Override
        public void write(long offset, byte[] bytes) {
            if (file != null) {
                file.write(offset, bytes);
            }
            logWrite(offset, bytes);
        }

        @Override
        public void force(long offset, long length) {
            if (file != null) {
                file.force(offset, length);
            }
        }

        @Override
        public void unmap() {
            if (file != null) {
                file.unmap();
            }
        }

        private int toCacheIndex(long offset) {
            return (int) (cacheBase + offset) & (CACHE_BYTES - 1);
        }

        /** Records {@code bytes} as the content at {@code offset}, or in a replay fills them in. Returns them. */
        private byte[] logRead(long offset, byte[] bytes) {
            checksum = 31 * checksum + Long.hashCode(cacheBase + offset);
            try {
                for (int start = 0, count; start < bytes.length; start += count) {
                    int index = toCacheIndex(offset + start);
                    count = Math.min(bytes.length - start, LINE_BYTES - index % LINE_BYTES);
                    if (file != null) {
                        readCount++;
                        if (!Arrays.equals(cache, index, index + count, bytes, start, start + count)) {
                            recordLine(file, offset + start, Arrays.copyOfRange(bytes, start, start + count));
                        }
                    } else {
                        if (replay != null && readCount > 0 && --readCount == 0) {
                            replay.readNBytes(cache, index & -LINE_BYTES, LINE_BYTES);
                            readCount = Varints.read(replay);
                        }
                        System.arraycopy(cache, index, bytes, start, count);
                    }
                }
            } catch (IOException e) {
                throw ReplayLog.wrapIoException(e);
            }
            return bytes;
        }

        /** The file may have changed since the guest read {@code observed}, so those bytes take precedence. */
        private void recordLine(MappedRegion source, long offset, byte[] observed) throws IOException {
            long lineOffset = offset & -LINE_BYTES;
            int lineIndex = toCacheIndex(lineOffset);
            byte[] line = source.read(lineOffset, (int) Math.min(LINE_BYTES, size - lineOffset));
            System.arraycopy(line, 0, cache, lineIndex, line.length);
            System.arraycopy(observed, 0, cache, toCacheIndex(offset), observed.length);
            Varints.write(buffer, readCount);
            buffer.write(cache, lineIndex, LINE_BYTES);
            readCount = 0;
        }

        private void logWrite(long offset, byte[] bytes) {
            checksum = 31 * (31 * checksum + Long.hashCode(cacheBase + offset)) + Arrays.hashCode(bytes);
            for (int i = 0; i < bytes.length; i++) {
                cache[toCacheIndex(offset + i)] = bytes[i];
            }
        }
    }
}
