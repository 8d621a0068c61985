package twinvm.benchmarks.features;

import java.util.Arrays;
import java.util.Map;

/**
 * Runs rows in the VM under test. The arguments are a duration in milliseconds, the number of runs of each row, and then
 * rows. {@code NAME=COUNT} gives an iteration count; a bare {@code NAME} is sized to the duration. Each row prints its name,
 * count, checksum and shortest time in nanoseconds to standard error, because some rows write to standard output.
 */
public final class FeatureRunner {
    private FeatureRunner() {}

    public static void main(String[] args) throws Exception {
        Map<String, Catalog.Row> rows = Catalog.createRows();
        long targetNanos = Long.parseLong(args[0]) * 1_000_000;
        int runCount = Integer.parseInt(args[1]);
        for (String argument : Arrays.copyOfRange(args, 2, args.length)) {
            String[] parts = argument.split("=");
            Catalog.Row row = rows.get(parts[0]);
            Catalog.Loop loop = row.setup().call();
            row.state().surround(() -> {
                int count = parts.length > 1 ? Integer.parseInt(parts[1]) : calibrate(loop, targetNanos);
                measure(parts[0], loop, count, runCount);
                return null;
            });
        }
    }

    private static int calibrate(Catalog.Loop loop, long targetNanos) throws Exception {
        loop.run(1);
        for (int count = 1; ; count *= 4) {
            long start = System.nanoTime();
            loop.run(count);
            long nanos = System.nanoTime() - start;
            if (nanos > targetNanos / 16) {
                return Math.clamp(count * targetNanos / nanos, 1, Integer.MAX_VALUE);
            }
        }
    }

    private static void measure(String name, Catalog.Loop loop, int count, int runCount) throws Exception {
        long checksum = 0;
        long minNanos = Long.MAX_VALUE;
        for (int run = 0; run < runCount; run++) {
            long start = System.nanoTime();
            checksum = loop.run(count);
            minNanos = Math.min(minNanos, System.nanoTime() - start);
        }
        System.err.println(name + " " + count + " " + checksum + " " + minNanos);
    }
}
