package twinvm.workbench.report;

import java.util.function.ToLongFunction;
import twinvm.workbench.Counts;

/** The metrics of {@link Counts}. Their names, in camel case, are the JSON keys and CSV columns. */
enum CountMetric {
    INSTRUCTIONS("executed instructions", Counts::instructions),
    DISPATCHES("dispatches", Counts::dispatches),
    STATIC_INSTRUCTIONS("static instructions", Counts::staticInstructions),
    CODE_BYTES("code bytes", Counts::codeBytes),
    BYTES_FETCHED("bytes fetched", Counts::bytesFetched),
    FRAME_READS("frame reads", Counts::frameReads),
    FRAME_WRITES("frame writes", Counts::frameWrites);

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // accessors have no state
    private final ToLongFunction<Counts> reader;

    CountMetric(String label, ToLongFunction<Counts> reader) {
        this.label = label;
        this.reader = reader;
    }

    String getLabel() {
        return label;
    }

    long getValue(Counts counts) {
        return reader.applyAsLong(counts);
    }
}
