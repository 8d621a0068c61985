package twinvm.workbench.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Suggests the intended name for a mistyped one. */
public final class NameSuggester {
    private NameSuggester() {}

    /** The name with the smallest edit distance to {@code input}, if that is small or {@code input} is its prefix. */
    public static Optional<String> findNearest(String input, Collection<String> names) {
        int tolerance = Math.max(2, input.length() / 3);
        return names.stream()
                .filter(name -> name.startsWith(input) || computeEditDistance(input, name) <= tolerance)
                .min(Comparator.comparingInt(name -> computeEditDistance(input, name)));
    }

    /** The Levenshtein distance, kept one row at a time. */
    private static int computeEditDistance(String from, String to) {
        int[] row = new int[to.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
