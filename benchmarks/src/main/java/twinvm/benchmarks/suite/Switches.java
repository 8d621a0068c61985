package twinvm.benchmarks.suite;

/** Scans text and interprets the tokens: sparse and dense {@code switch} statements. */
public final class Switches {
    private static final String ALPHABET = "0123456789+-*^<> \n(){}abcxyz";
    private static final int DIGIT = 0;
    private static final int ADD = 1;
    private static final int SUBTRACT = 2;
    private static final int MULTIPLY = 3;
    private static final int SHIFT = 4;
    private static final int SWAP = 5;
    private static final int BLANK = 6;
    private static final int LETTER = 7;

    private Switches() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        XorshiftRandom generator = new XorshiftRandom();
        char[] text = new char[2_000];
        for (int i = 0; i < text.length; i++) {
            text[i] = ALPHABET.charAt(generator.nextInt(ALPHABET.length()));
        }
        long result = 1;
        for (int round = 0; round < 100; round++) {
            result = interpret(text, result);
        }
        return Checksum.expect(5_654_088_008_930_604_495L, result);
    }

    private static long interpret(char[] text, long seed) {
        long total = seed;
        long operand = 0;
        for (char symbol : text) {
            switch (classify(symbol)) {
                case DIGIT -> operand = operand * 10 + symbol - '0';
                case ADD -> total += operand;
                case SUBTRACT -> total -= operand;
                case MULTIPLY -> total *= operand | 1;
                case SHIFT -> total ^= total >>> 7;
                case SWAP -> {
                    long held = total;
                    total = operand;
                    operand = held;
                }
                case BLANK -> operand ^= total;
                default -> total += symbol;
            }
        }
        return total + operand;
    }

    private static int classify(char symbol) {
        return switch (symbol) {
            case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> DIGIT;
            case '+' -> ADD;
            case '-', '−' -> SUBTRACT;
            case '*', '×' -> MULTIPLY;
            case '^', '<', '>' -> SHIFT;
            case '(', ')', '{', '}' -> SWAP;
            case ' ', '\n' -> BLANK;
            default -> LETTER;
        };
    }
}
