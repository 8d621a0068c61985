package twinvm.lecture;

import java.util.Random;

/** Generates programs of copies, swaps, arithmetic, branches and loops, in which variables change registers often. */
final class AssignmentProgramGenerator {
    private final Random random;

    private AssignmentProgramGenerator(long seed) {
        random = new Random(seed);
    }

    /** Returns the source of the class {@code Generated}, whose {@code main} calls {@code methodCount} methods. */
    static String generateSource(long seed, int methodCount) {
        AssignmentProgramGenerator generator = new AssignmentProgramGenerator(seed);
        StringBuilder methods = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (int index = 0; index < methodCount; index++) {
            methods.append("static int m%d(int a, int b, int[] data) {%nint c = 7;%n%sreturn a + b - c;%n}%n"
                    .formatted(index, generator.generateBlock(5, 2)));
            calls.append("m%d(%d, 11, new int[] {5, 6, 9});%n".formatted(index, index + 2));
        }
        return "class Generated {%n%spublic static void main(String[] args) {%n%s}%n}".formatted(methods, calls);
    }

    private String generateBlock(int statementCount, int depth) {
        StringBuilder block = new StringBuilder();
        for (int index = 0; index < statementCount; index++) {
            block.append(generateStatement(depth)).append('\n');
        }
        return block.toString();
    }

    private String generateStatement(int depth) {
        String x = chooseVariable();
        String y = chooseVariable();
        return switch (random.nextInt(depth > 0 ? 7 : 4)) {
            case 0 -> "%s = %s;".formatted(x, y);
            case 1 -> "{ int t = %s; %s = %s; %s = t; }".formatted(x, x, y, y);
            case 2 -> "%s += %s * (%s + %d);".formatted(x, y, chooseVariable(), random.nextInt(9));
            case 3 -> "%s = %d;".formatted(x, random.nextInt(100));
            case 4 -> "if (%s < %s) {%n%s}".formatted(x, y, generateBlock(2, depth - 1));
            default ->
                "for (int %1$s = 0; %1$s < data.length; %1$s++) {%n%2$s += data[%1$s];%n%3$s}"
                        .formatted("i" + depth, x, generateBlock(2, depth - 1));
        };
    }

    private String chooseVariable() {
        return String.valueOf("abc".charAt(random.nextInt(3)));
    }
}
