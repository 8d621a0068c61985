package twinvm.integration.reachability;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Generates a program of random methods that assign, copy and release reference variables. Each call of {@code probe}
 * collects, and prints which of the objects made so far are reachable. No variable is read unless a statement happens to
 * use it, so most are dead.
 */
final class ProbeProgramGenerator {
    private static final int MAX_DEPTH = 3;
    private static final int STATEMENT_KIND_COUNT = 30;
    private static final int SIMPLE_STATEMENT_KIND_COUNT = 22;

    /** The number of locals that makes a frame too large for Dalvik's 4-bit register fields. */
    private static final int LARGE_FRAME_LOCAL_COUNT = 16;

    private static final String SUPPORT = """
            import java.lang.ref.WeakReference;
            import java.util.ArrayList;
            import java.util.List;

            public class Main {
                static final List<WeakReference<Object>> tracked = new ArrayList<>();
                static int state;
                static Object global;
                Object field;
                final Object constant;

                Main(Object constant) { this.constant = constant; }

                static Main create(Object content) {
                    Main created = new Main(content);
                    tracked.add(new WeakReference<>(created));
                    return created;
                }

                static boolean flip() {
                    state = state * 1103515245 + 12345;
                    return (state & 0x10000) != 0;
                }

                static void throwSometimes() { if (flip()) throw new IllegalStateException(); }

                static int probe(int site) {
                    System.gc();
                    StringBuilder line = new StringBuilder().append(site).append(':');
                    for (int i = 0; i < tracked.size(); i++) line.append(tracked.get(i).refersTo(null) ? '.' : 'R');
                    System.out.println(line);
                    return site;
                }

                static Object releaseAndProbe(Object released, Object unread, int site) {
                    released = null;
                    probe(site);
                    return null;
                }

                static Object selectFirst(Object first, long a, long b, Object last, int site) { return first; }

                static void reset(String method) {
                    tracked.clear();
                    global = null;
                    System.out.println(method);
                }
            """;

    private final Random random;
    private final StringBuilder source = new StringBuilder(SUPPORT);
    private final List<String> variables = new ArrayList<>();
    private int nameCount;
    private int probeCount;

    private ProbeProgramGenerator(long seed) {
        random = new Random(seed);
    }

    /** The source of a class {@code Main} that calls each of {@code methodCount} methods twice. */
    static String generate(long seed, int methodCount) {
        ProbeProgramGenerator generator = new ProbeProgramGenerator(seed);
        StringBuilder main = new StringBuilder("public static void main(String[] args) {\n");
        for (int index = 0; index < methodCount; index++) {
            generator.writeMethod("method" + index);
            main.append("""
                    for (int i = 0; i < 2; i++) {
                        reset("method%d");
                        try { create(create(null)).method%<d(create(null), create(null)); } catch (RuntimeException e) {}
                    }
                    """.formatted(index));
        }
        return generator.source + main.toString() + "}\n}\n";
    }

    private void writeMethod(String name) {
        variables.clear();
        variables.addAll(List.of("first", "second"));
        writeLine((random.nextInt(8) == 0 ? "synchronized " : "") + "void " + name + "(Object first, Object second) {");
        for (int count = random.nextInt(6) == 0 ? LARGE_FRAME_LOCAL_COUNT : 0; count > 0; count--) {
            writeDeclaration();
        }
        writeStatements(0, 3 + random.nextInt(5));
        writeLine(createProbe() + ";\n}");
    }

    private void writeBlock(String header, int depth) {
        int outerCount = variables.size();
        writeLine(header + " {");
        writeStatements(depth + 1, 1 + random.nextInt(4));
        writeLine("}");
        variables.subList(outerCount, variables.size()).clear();
    }

    private void writeStatements(int depth, int count) {
        for (int i = 0; i < count; i++) {
            int kind = random.nextInt(depth < MAX_DEPTH ? STATEMENT_KIND_COUNT : SIMPLE_STATEMENT_KIND_COUNT);
            if (kind < SIMPLE_STATEMENT_KIND_COUNT) {
                writeSimpleStatement(kind);
            } else {
                writeCompoundStatement(kind - SIMPLE_STATEMENT_KIND_COUNT, depth);
            }
        }
    }

    private void writeSimpleStatement(int kind) {
        switch (kind) {
            case 0, 1, 2, 3, 4 -> writeDeclaration();
            case 5, 6, 7, 8 -> writeLine(pickVariable() + " = " + createExpression() + ";");
            case 9, 10 -> writeLine(pickVariable() + " = null;");
            case 11 -> writeLine("int " + createName() + " = 1;");
            case 12 -> writeLine("long " + createName() + " = 123456789012L;");
            case 13 -> writeLine("Object " + createName() + ";");
            case 14 -> writeLine((random.nextBoolean() ? "field = " : "global = ") + createExpression() + ";");
            case 15 -> writeLine(random.nextBoolean() ? "field = null;" : "global = null;");
            case 16, 17 -> writeLine("throwSometimes();");
            case 18 ->
                writeLine(
                        "releaseAndProbe(%s, %s, %d);".formatted(createExpression(), createExpression(), probeCount++));
            case 19 -> writeLine("if (flip() && flip()) return;");
            default -> writeLine(createProbe() + ";");
        }
    }

    private void writeCompoundStatement(int kind, int depth) {
        switch (kind) {
            case 0 -> writeBlock("", depth);
            case 1 -> writeBlock("if (" + createCondition() + ")", depth);
            case 2 -> {
                writeBlock("if (" + createCondition() + ")", depth);
                writeBlock("else", depth);
            }
            case 3 -> writeBlock("for (int %s = 0; %<s < 2; %<s++)".formatted(createName()), depth);
            case 4 -> {
                writeBlock("do", depth);
                writeLine("while (flip() && flip());");
            }
            case 5 -> writeBlock("synchronized (Main.class)", depth);
            case 6 -> {
                writeBlock("try", depth);
                writeBlock("finally", MAX_DEPTH);
            }
            default -> {
                writeBlock("try", depth);
                writeBlock("catch (RuntimeException " + createName() + ")", depth);
            }
        }
    }

    private void writeDeclaration() {
        String name = createName();
        writeLine("Object " + name + " = " + createExpression() + ";");
        variables.add(name);
    }

    private String createCondition() {
        return switch (random.nextInt(4)) {
            case 0 -> pickVariable() + " == null";
            case 1 -> pickVariable() + " instanceof Main " + createName();
            default -> "flip()";
        };
    }

    private String createExpression() {
        return switch (random.nextInt(20)) {
            case 0, 1, 2, 3 -> pickVariable();
            case 4 -> "field";
            case 5 -> "constant";
            case 6 -> "global";
            case 7 -> "null";
            case 8 -> "(flip() ? " + createExpression() + " : " + createExpression() + ")";
            case 9 -> "create(" + createExpression() + ")";
            case 10 -> "new Main(" + createExpression() + ")";
            case 11 -> "new Object[] {" + createExpression() + ", field}";
            case 12 -> "(%s instanceof Main ? ((Main) %<s).constant : \"text\")".formatted(pickVariable());
            case 13 -> "selectFirst(%s, 1, 2, %s, %s)".formatted(createExpression(), createExpression(), createProbe());
            case 14 -> "selectFirst(%s, 1, 2, %<s = null, %s)".formatted(pickVariable(), createProbe());
            default -> "create(null)";
        };
    }

    private String createProbe() {
        return "probe(" + probeCount++ + ")";
    }

    private String createName() {
        return "v" + nameCount++;
    }

    private String pickVariable() {
        return variables.get(random.nextInt(variables.size()));
    }

    private void writeLine(String line) {
        source.append(line).append('\n');
    }
}
