package twinvm.benchmarks.workloads;

import twinvm.benchmarks.suite.XorshiftRandom;

/** Repeatable text for the workloads to parse, search and compress. */
final class Prose {
    private static final String[] WORDS = {
        "the",
        "a",
        "of",
        "and",
        "to",
        "in",
        "stack",
        "register",
        "frame",
        "operand",
        "dispatch",
        "heap",
        "method",
        "loads",
        "stores",
        "jumps",
        "returns",
        "quickly",
        "virtual",
        "machine",
        "counting",
        "collected",
        "thread"
    };

    private final XorshiftRandom dice = new XorshiftRandom();

    int number(int bound) {
        return dice.nextInt(bound);
    }

    String word() {
        return WORDS[dice.nextInt(WORDS.length)];
    }

    String words(int count) {
        StringBuilder text = new StringBuilder(word());
        for (int i = 1; i < count; i++) {
            text.append(' ').append(word());
        }
        return text.toString();
    }

    /** Copies of {@code pattern}, with a word for each {@code ~}, a phrase for each {@code §} and a number for {@code %}. */
    String fill(String pattern, int copies) {
        StringBuilder text = new StringBuilder();
        for (char symbol : pattern.repeat(copies).toCharArray()) {
            switch (symbol) {
                case '~' -> text.append(word());
                case '§' -> text.append(words(3 + number(6)));
                case '%' -> text.append(1 + number(999));
                default -> text.append(symbol);
            }
        }
        return text.toString();
    }
}
