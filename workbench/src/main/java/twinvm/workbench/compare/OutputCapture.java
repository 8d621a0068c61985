package twinvm.workbench.compare;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.Comparison;

/**
 * A guest's output stream in bounded memory: a checksum of every block, and the bytes of one. If two captures first
 * differ in a block that was not retained, the runs are repeated to retain that block.
 */
final class OutputCapture extends OutputStream {
    private static final int BLOCK_BYTES = 1 << 20;

    /** The maximum number of bytes quoted on each side of a difference. */
    private static final int CONTEXT_BYTES = 100;

    private final int retainedBlock;
    private final Charset charset;
    private final ByteArrayOutputStream retainedBytes = new ByteArrayOutputStream();
    private final List<Long> checksums = new ArrayList<>();
    private final CRC32C checksum = new CRC32C();
    private long size;
    private long newlineCount;
    private long newlinesBeforeRetained;
    private boolean hasPartialLine;

    /** The first differing line: its number, and its text in each capture. */
    record Difference(
            long line, @Nullable String first, @Nullable String second) {}

    /** {@code charset} is the one that the guest prints in. */
    OutputCapture(int retainedBlock, Charset charset) {
        this.retainedBlock = retainedBlock;
        this.charset = charset;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int from = offset; from < offset + length; ) {
            int part = (int) Math.min(offset + length - from, BLOCK_BYTES - size % BLOCK_BYTES);
            writeWithinBlock(bytes, from, part);
            from += part;
        }
    }

    private void writeWithinBlock(byte[] bytes, int offset, int length) {
        newlineCount += countNewlines(bytes, offset, offset + length);
        if (checksums.size() < retainedBlock) {
            newlinesBeforeRetained = newlineCount;
        } else if (checksums.size() == retainedBlock) {
            retainedBytes.write(bytes, offset, length);
        }
        checksum.update(bytes, offset, length);
        hasPartialLine = bytes[offset + length - 1] != '\n';
        size += length;
        if (size % BLOCK_BYTES == 0) {
            checksums.add(checksum.getValue());
            checksum.reset();
        }
    }

    private static int countNewlines(byte[] bytes, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += bytes[i] == '\n' ? 1 : 0;
        }
        return count;
    }

    /** The first block in which the two differ. */
    OptionalInt findFirstDifferingBlock(OutputCapture other) {
        int shared = Math.min(checksums.size(), other.checksums.size());
        for (int block = 0; block < shared; block++) {
            if (!checksums.get(block).equals(other.checksums.get(block))) {
                return OptionalInt.of(block);
            }
        }
        boolean same = size == other.size && checksum.getValue() == other.checksum.getValue();
        return same ? OptionalInt.empty() : OptionalInt.of(shared);
    }

    /** The first difference within the block that both captures retain. */
    Difference findDifference(OutputCapture other) {
        byte[] firstBytes = retainedBytes.toByteArray();
        byte[] secondBytes = other.retainedBytes.toByteArray();
        int index = Math.max(0, Arrays.mismatch(firstBytes, secondBytes));
        return new Difference(
                newlinesBeforeRetained + countNewlines(firstBytes, 0, index) + 1,
                extractLine(firstBytes, index),
                extractLine(secondBytes, index));
    }

    private @Nullable String extractLine(byte[] bytes, int index) {
        int start = index;
        while (start > 0 && bytes[start - 1] != '\n' && index - start < CONTEXT_BYTES) {
            start--;
        }
        int end = index;
        while (end < bytes.length && bytes[end] != '\n' && end - index < CONTEXT_BYTES) {
            end++;
        }
        if (start == bytes.length) {
            return null;
        }
        return (start > 0 && bytes[start - 1] != '\n' ? "..." : "")
                + new String(bytes, start, end - start, charset)
                + (index == bytes.length ? " (the output ends here)" : end - index == CONTEXT_BYTES ? "..." : "");
    }

    /** The retained block and the totals. */
    Comparison.Output toOutput() {
        return new Comparison.Output(retainedBytes.toString(charset), size, newlineCount + (hasPartialLine ? 1 : 0));
    }
}
