package twinvm.runtime.hostio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import twinvm.runtime.trap.GuestFault;

class HostMappedRegionTest {
    private static final int ROUND_COUNT = 8;

    /** The valid accesses make the host compile the code, where it reports a fault asynchronously. */
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be truncated")
    void accessBeyondTruncatedFileIsAGuestFault(@TempDir Path directory) throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(directory.resolve("mapped").toFile(), "rw")) {
            MappedRegion region = new HostMappedRegion(file.getChannel(), FileChannel.MapMode.READ_WRITE, 0, 1 << 18);
            file.setLength(4096);
            List<LongConsumer> accesses = List.of(
                    offset -> region.get(offset, Long.BYTES),
                    offset -> region.put(offset, Byte.BYTES, 1),
                    offset -> region.compareAndExchange(offset, Integer.BYTES, 0, 1),
                    offset -> region.read(offset, 100),
                    offset -> region.write(offset, new byte[100]));
            for (LongConsumer access : accesses) {
                assertThat(countFaults(access)).isEqualTo(ROUND_COUNT);
            }
            region.unmap();
        }
    }

    private static int countFaults(LongConsumer access) {
        int faultCount = 0;
        for (int i = 1; i <= ROUND_COUNT * 20_000; i++) {
            try {
                access.accept(i % 20_000 == 0 ? 1 << 17 : 8);
            } catch (GuestFault fault) {
                assertThat(fault.getType()).isEqualTo(InternalError.class);
                faultCount++;
            }
        }
        return faultCount;
    }
}
