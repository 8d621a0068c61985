package twinvm.workbench;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/**
 * Exact metrics of one run, for a method, the application or the library.
 *
 * @param instructions architectural instructions started, whatever the dispatch technique
 * @param dispatches iterations of the dispatch loop
 * @param staticInstructions instructions in the methods that ran, executed or not
 * @param codeBytes encoded size of the methods that ran
 * @param bytesFetched encoded size of each instruction, summed over its executions
 * @param frameReads values read from locals, the operand stack or registers
 * @param frameWrites values written to them
 * @param categories executed instructions by kind; every category is present
 */
public record Counts(
        long instructions,
        long dispatches,
        long staticInstructions,
        long codeBytes,
        long bytesFetched,
        long frameReads,
        long frameWrites,
        Map<Category, Long> categories) {

    /** The counts of code that did not run, or of a run with counting off. */
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0, Map.of());

    /** Gives absent categories a count of zero. */
    public Counts {
        Map<Category, Long> complete = new EnumMap<>(Category.class);
        for (Category category : Category.values()) {
            complete.put(category, categories.getOrDefault(category, 0L));
        }
        categories = Collections.unmodifiableMap(complete);
    }

    /** Executed instructions of one kind. */
    public long of(Category category) {
        return categories.getOrDefault(category, 0L);
    }

    /** The counts of this code and {@code other} together. */
    public Counts plus(Counts other) {
        Map<Category, Long> sums = new EnumMap<>(Category.class);
        for (Category category : Category.values()) {
            sums.put(category, of(category) + other.of(category));
        }
        return new Counts(
                instructions + other.instructions,
                dispatches + other.dispatches,
                staticInstructions + other.staticInstructions,
                codeBytes + other.codeBytes,
                bytesFetched + other.bytesFetched,
                frameReads + other.frameReads,
                frameWrites + other.frameWrites,
                sums);
    }
}
