package twinvm.workbench.trace.recorder;

import java.util.Random;

/** Generates programs of assignments, loops, calls, exceptions and changes to the heap. */
final class TracedProgramGenerator {
    private static final int METHOD_COUNT = 8;
    private static final String TEMPLATE = """
            import java.util.*;
            class Generated {
                static class Node { Node next; int value; Node(int value) { this.value = value; } }
                static Node[] nodes = new Node[100];
                static Map<Integer, Object> cache = new HashMap<>();
                static int twice(int n) { return n + n; }
            %s
                public static void main(String[] args) {
            %s
                }
            }""";
    private static final String METHOD = """
                static int m%d(int a, int b, int[] data) {
                    int c = 7;
                    Node node = new Node(a);
            %s
                    return a + b - c + node.value;
                }
            """;

    /** X, Y and Z are variables, N is a literal, I is a loop's variable, and a line # is a nested block. */
    private static final String[] STATEMENTS = {
        "X = Y;",
        "X = N;",
        "{ int t = X; X = Y; Y = t; }",
        "X += Y * (Z + N);",
        "X = twice(Y) - N;",
        "{ char k = (char) ('a' + (X & 7)); boolean p = k > 'c'; Y += p ? k : N; }",
        "{ long w = X * 5_000_000_000L; Y = (int) (w >> 30) + (int) (Z * 0.5); }",
        "try { X /= Y & 1; } catch (ArithmeticException e) { Z++; }",
        "{ Node next = new Node(X); next.next = node; node = next; }",
        "nodes[60 + N] = node;",
        "node = Objects.requireNonNullElse(nodes[60 + N], new Node(Y));",
        "cache.put(N & 3, Optional.of(new LinkedList<>(List.of(node))).stream());",
        "node.next = null; data[N & 3] = new byte[100_000].length;",
    };

    private static final String[] COMPOUND_STATEMENTS = {
        "if (X < Y) {\n#}",
        "for (int I = 0; I < data.length; I++) {\nX += data[I];\n#}",
        "for (int I = 0; I < data.length; I++) {\nX += data[I] * I;\n}",
        "for (int I = 0; I < (X & 3) + N; I++) {\nY = Y * 3 + I;\n}",
        "for (int I = N; I > 0; I--) {\nX ^= I * 12;\n}",
        "for (int I = 0; I < 4; I++) {\nfor (int j = 0; j < I + 1; j++) {\nX += j + Y * Z;\n}\n}",
    };

    private final Random random;

    private TracedProgramGenerator(long seed) {
        random = new Random(seed);
    }

    /** Returns the source of the class {@code Generated}. */
    static String generateSource(long seed) {
        TracedProgramGenerator generator = new TracedProgramGenerator(seed);
        StringBuilder methods = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (int index = 0; index < METHOD_COUNT; index++) {
            methods.append(METHOD.formatted(index, generator.generateBlock(6, 2)));
            calls.append("m%d(%d, 11, new int[] {5, 6, 9, 2%s});\n"
                    .formatted(index, index + 2, index % 2 == 0 ? "" : ", 3"));
        }
        return TEMPLATE.formatted(methods, calls);
    }

    private String generateBlock(int statementCount, int depth) {
        StringBuilder block = new StringBuilder();
        for (int index = 0; index < statementCount; index++) {
            String[] choices = depth > 0 && random.nextInt(3) == 0 ? COMPOUND_STATEMENTS : STATEMENTS;
            String statement = choices[random.nextInt(choices.length)]
                    .replaceAll("\\bN\\b", Integer.toString(random.nextInt(9)))
                    .replaceAll("\\bI\\b", "i" + depth);
            for (char variable = 'X'; variable <= 'Z'; variable++) {
                statement = statement.replace(variable, "abc".charAt(random.nextInt(3)));
            }
            block.append(statement.contains("#") ? statement.replace("#", generateBlock(2, depth - 1)) : statement)
                    .append('\n');
        }
        return block.toString();
    }
}
