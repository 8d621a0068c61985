package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a long common subsequence of the steps of two traces, with the algorithm of Hunt and Szymanski. It runs on a
 * sliding window, so its time is linear. Unlike a greedy search, it does not match a step with a later one that is equal
 * by coincidence, because that would lose the matches in between.
 */
final class CommonSubsequence {
    /** The number of aligned steps in a window. Only the matches in its first half are final. */
    private static final int WINDOW_SIZE = 64;

    /** A match of two steps, and the match before it. */
    record Match(
            int alignedStep, int referenceStep, @Nullable Match previous) {}

    private final Map<Object, List<Integer>> referenceStepsByKey = new HashMap<>();
    private final IntFunction<@Nullable Object> alignedKeys;

    /** Two steps match if their keys are equal and not null. */
    CommonSubsequence(
            int referenceLength,
            IntFunction<@Nullable Object> referenceKeys,
            IntFunction<@Nullable Object> alignedKeys) {
        this.alignedKeys = alignedKeys;
        for (int step = 0; step < referenceLength; step++) {
            Object key = referenceKeys.apply(step);
            if (key != null) {
                referenceStepsByKey.computeIfAbsent(key, _ -> new ArrayList<>()).add(step);
            }
        }
    }

    /** An aligned step, and all reference steps with its key. */
    private record Candidates(int alignedStep, List<Integer> referenceSteps) {}

    /** Returns the matches of {@code [alignedStart, alignedEnd)} in {@code [referenceStart, referenceEnd)}, in order. */
    List<Match> findMatches(int alignedStart, int alignedEnd, int referenceStart, int referenceEnd) {
        List<Candidates> steps = IntStream.range(alignedStart, alignedEnd)
                .mapToObj(step ->
                        new Candidates(step, referenceStepsByKey.getOrDefault(alignedKeys.apply(step), List.of())))
                .filter(step -> !step.referenceSteps().isEmpty())
                .toList();
        List<Match> matches = new ArrayList<>();
        for (int first = 0; first < steps.size(); first += WINDOW_SIZE / 2) {
            int cursor = matches.isEmpty() ? referenceStart : matches.getLast().referenceStep() + 1;
            int next = first + WINDOW_SIZE / 2;
            int finalEnd = next < steps.size() ? steps.get(next).alignedStep() : alignedEnd;
            List<Candidates> window = steps.subList(first, Math.min(steps.size(), first + WINDOW_SIZE));
            int count = matches.size();
            for (Match match = findLongest(window, cursor, referenceEnd); match != null; match = match.previous()) {
                if (match.alignedStep() < finalEnd) {
                    matches.add(count, match);
                }
            }
        }
        return matches;
    }

    /** Returns the last match of the longest subsequence; of several, the one that ends earliest. */
    private static @Nullable Match findLongest(List<Candidates> window, int referenceStart, int referenceEnd) {
        // Element n is the earliest end of a subsequence of length n + 1.
        List<Match> ends = new ArrayList<>();
        for (Candidates step : window) {
            for (int length = ends.size(); length >= 0; length--) {
                Match previous = length == 0 ? null : ends.get(length - 1);
                int found = findFirstFrom(
                        step.referenceSteps(), previous == null ? referenceStart : previous.referenceStep() + 1);
                if (length == ends.size() && found < referenceEnd) {
                    ends.add(new Match(step.alignedStep(), found, previous));
                } else if (length < ends.size() && found < ends.get(length).referenceStep()) {
                    ends.set(length, new Match(step.alignedStep(), found, previous));
                }
            }
        }
        return ends.isEmpty() ? null : ends.getLast();
    }

    /** Returns the first of the sorted {@code steps} that is at least {@code start}, or {@code Integer.MAX_VALUE}. */
    static int findFirstFrom(List<Integer> steps, int start) {
        int index = Collections.binarySearch(steps, start);
        int firstIndex = index < 0 ? -index - 1 : index;
        return firstIndex < steps.size() ? steps.get(firstIndex) : Integer.MAX_VALUE;
    }
}
