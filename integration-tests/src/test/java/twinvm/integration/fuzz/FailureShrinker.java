package twinvm.integration.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reduces a failing method for as long as it fails. One guest VM tests a batch of reductions, smallest first. */
final class FailureShrinker {
    private static final int REDUCTIONS_PER_BATCH = 60;

    private FailureShrinker() {}

    /** Describes the smallest reduction of the method that still fails on {@code target}. */
    static String shrinkAndDescribe(FuzzTarget target, MethodBatch failing, FuzzTarget.Difference first, Path directory)
            throws IOException {
        MethodBatch batch = failing;
        FuzzTarget.Difference difference = first;
        List<SyntaxNode> untried = listReductions(batch.bodies().get(difference.number()));
        while (!untried.isEmpty()) {
            int count = Math.min(REDUCTIONS_PER_BATCH, untried.size());
            MethodBatch reductions = MethodBatch.compile(untried.subList(0, count), directory);
            Optional<FuzzTarget.Difference> found = target.findFirstDifference(reductions);
            if (found.isPresent()) {
                batch = reductions;
                difference = found.get();
                untried = listReductions(batch.bodies().get(difference.number()));
            } else {
                untried = untried.subList(count, untried.size());
            }
        }
        return MethodBatch.formatMethod("m", batch.bodies().get(difference.number()))
                + difference.describe(target, batch);
    }

    private static List<SyntaxNode> listReductions(SyntaxNode body) {
        Map<String, SyntaxNode> bySize =
                new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(text -> text));
        int size = body.toString().length();
        body.streamReductions().forEach(reduction -> bySize.put(reduction.toString(), reduction));
        bySize.keySet().removeIf(text -> text.length() >= size);
        return List.copyOf(bySize.values());
    }
}
