package twinvm.runtime.hostio;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reason why two correct runs of one program can produce different output. */
public enum NondeterminismSource {
    CLOCK("reads the clock", false),
    ENTROPY("uses unseeded random numbers", false),
    STANDARD_INPUT("reads standard input", false),
    FILE_CHANGES("changes files", false),
    THREADS("runs several threads", false),
    IDENTITY_HASHES("uses identity hash codes", false),
    PROCESSORS("asks how many processors there are", false),
    FREE_MEMORY("asks how much memory is in use", true),
    OUT_OF_MEMORY("runs out of memory", true),
    STACK_DEPTH("overflows its stack, whose frames differ in size between the VMs", true),
    LOOP_TIMING("has threads that race with a long loop", true);

    private final String description;
    private final boolean dependsOnVm;

    NondeterminismSource(String description, boolean dependsOnVm) {
        this.description = description;
        this.dependsOnVm = dependsOnVm;
    }

    /** Completes the sentence "The program ...". */
    public String getDescription() {
        return description;
    }

    /** Returns a clause such as "the program reads the clock and changes files"; null if {@code sources} is empty. */
    public static @Nullable String formatClause(Stream<NondeterminismSource> sources) {
        List<String> predicates = sources.distinct()
                .sorted()
                .map(NondeterminismSource::getDescription)
                .toList();
        return predicates.isEmpty() ? null : "the program " + String.join(" and ", predicates);
    }

    /** Whether the output of two VMs can differ even though they get the same responses from the host. */
    public boolean dependsOnVm() {
        return dependsOnVm;
    }
}
