package twinvm.benchmarks.features;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;

/** The rows of the benchmark, by name. A row's result depends only on its iteration count. */
final class Catalog {
    /** One iteration. */
    interface Operation {
        long run(int index) throws Exception;
    }

    /** All iterations. */
    interface Loop {
        long run(int count) throws Exception;
    }

    /** Runs a measurement while some state exists that its operation does not use. */
    interface UnrelatedState {
        void surround(Callable<?> measurement) throws Exception;
    }

    /** {@code setup} is not timed, and runs only if the row is selected. */
    record Row(Callable<Loop> setup, UnrelatedState state) {}

    /** Separates an operation from its unrelated state in the name of a scaling row. */
    static final String STATE_SEPARATOR = "+";

    private final Map<String, Row> rows = new LinkedHashMap<>();

    static Map<String, Row> createRows() {
        Catalog catalog = new Catalog();
        StackFeatures.addTo(catalog);
        ReflectionFeatures.addTo(catalog);
        ArrayFeatures.addTo(catalog);
        TextFeatures.addTo(catalog);
        DataFeatures.addTo(catalog);
        MemoryFeatures.addTo(catalog);
        ThreadFeatures.addTo(catalog);
        FileFeatures.addTo(catalog);
        UnrelatedStates.addTo(catalog);
        return catalog.rows;
    }

    void add(String name, Operation operation) {
        addPrepared(name, () -> operation);
    }

    void addPrepared(String name, Callable<Operation> setup) {
        rows.put(name, new Row(() -> toLoop(setup.call()), Callable::call));
    }

    void addLoop(String name, Loop loop) {
        rows.put(name, new Row(() -> loop, Callable::call));
    }

    /** Adds a copy of each row in {@code rowNames} that runs within {@code state}. */
    void addScaling(String stateName, UnrelatedState state, String... rowNames) {
        for (String name : rowNames) {
            rows.put(name + STATE_SEPARATOR + stateName, new Row(rows.get(name).setup(), state));
        }
    }

    private static Loop toLoop(Operation operation) {
        return count -> {
            long checksum = 0;
            for (int index = 0; index < count; index++) {
                checksum = 31 * checksum + operation.run(index);
            }
            return checksum;
        };
    }

    /** Seeded text-like bytes, which compress to about half. */
    static byte[] createBytes(int length) {
        byte[] block = new byte[Math.min(length, 40_000)];
        Random random = new Random(1);
        for (int i = 0; i < block.length; i++) {
            block[i] = (byte) ('a' + random.nextInt(16));
        }
        byte[] bytes = new byte[length];
        for (int start = 0; start < length; start += block.length) {
            System.arraycopy(block, 0, bytes, start, Math.min(block.length, length - start));
        }
        return bytes;
    }

    /** Calls {@code body} below {@code depth} more frames. */
    static <T> T callAtDepth(int depth, Callable<T> body) throws Exception {
        return depth == 0 ? body.call() : callAtDepth(depth - 1, body);
    }
}
