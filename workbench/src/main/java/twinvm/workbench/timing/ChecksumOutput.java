package twinvm.workbench.timing;

import java.io.OutputStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Standard output of a timed program: discarded, except for its checksum. */
public final class ChecksumOutput extends CheckedOutputStream {
    public ChecksumOutput() {
        super(OutputStream.nullOutputStream(), new CRC32C());
    }

    /** The checksum of what was written since the last time. */
    public long takeChecksum() {
        long checksum = getChecksum().getValue();
        getChecksum().reset();
        return checksum;
    }

    /** A program may close {@code System.out}; the next call must still be able to print. */
    @Override
    public void close() {}
}
