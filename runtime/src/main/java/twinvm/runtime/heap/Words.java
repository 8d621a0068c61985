package twinvm.runtime.heap;

import java.util.Arrays;

/** Fills ranges of words at the speed of memory. */
public final class Words {
    private static final int SEED_WORDS = 32;

    /** The most words that one step copies, so that its source stays in the processor's cache. */
    private static final int MAX_STEP_WORDS = 2048;

    private Words() {}

    /**
     * Has the effect of {@code Arrays.fill}, which is a scalar loop until the host's optimizing compiler reaches it.
     * {@code System.arraycopy} is vectorized in every tier, so this replicates the filled prefix.
     */
    public static void fill(int[] words, int start, int end, int value) {
        int filledEnd = start + Math.min(end - start, SEED_WORDS);
        Arrays.fill(words, start, filledEnd, value);
        while (filledEnd < end) {
            int count = Math.min(Math.min(filledEnd - start, MAX_STEP_WORDS), end - filledEnd);
            System.arraycopy(words, start, words, filledEnd, count);
            filledEnd += count;
        }
    }
}
