package twinvm.integration.translator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;

class OptimiserTest {
    private static final Configuration FULL = Configuration.register(Optimisation.FULL);
    private static final String VERIFY = "-XX:+VerifyTranslation";
    private static final String ESCAPE_ANALYSIS = "-XX:+DoEscapeAnalysis";

    @Test
    void temptingCodeBehavesAsOnHotSpot() {
        Guest guest = Guest.fromFile(Path.of("src/test/translator/Temptations.java"));
        String expected = guest.runOnHost().out();

        assertThat(guest.withFlags(VERIFY).run(FULL).out()).isEqualTo(expected);
        assertThat(guest.withFlags(VERIFY, ESCAPE_ANALYSIS).run(FULL).out()).isEqualTo(expected);
    }

    @Test
    void aFinalFieldIsReloadedAfterAHelperWritesItByReflection() {
        Guest.fromSource("""
                        public class Main {
                            final String name = new String("old");

                            static class Reflection {
                                static void setName(Object target, String value) throws Exception {
                                    var field = target.getClass().getDeclaredField("name");
                                    field.setAccessible(true);
                                    field.set(target, value);
                                }
                            }

                            public static void main(String[] args) throws Exception {
                                Main main = new Main();
                                System.out.println(main.name);
                                Reflection.setName(main, "new");
                                System.out.println(main.name);
                            }
                        }
                        """).assertSameAsHost();
    }

    @Test
    void escapeAnalysisSavesTheObjectsThatDoNotEscape() {
        Guest guest = Guest.fromSource("""
                public class Vectors {
                    record Vector(int x, int y) {
                        static Vector diagonal(int n) { return new Vector(n, n); }
                        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y); }
                    }

                    static Vector kept;

                    public static void main(String[] args) {
                        int sum = 0;
                        for (int i = 0; i < 1000; i++) {
                            sum += Vector.diagonal(i).plus(new Vector(1, 2)).y();
                            kept = new Vector(sum, i);
                        }
                        System.exit(kept.x() % 100);
                    }
                }
                """);

        Guest.Result plain = guest.run(FULL);
        Guest.Result analysed = guest.withFlags(ESCAPE_ANALYSIS).run(FULL);

        assertThat(analysed.exitStatus()).isEqualTo(plain.exitStatus());
        assertThat(plain.run().heap().allocations() - analysed.run().heap().allocations())
                .isBetween(3000L, 3100L);
    }

    /** Branches beyond 16 bits, registers beyond 8, and a handler with thousands of ways in. */
    @Test
    void hugeMethodsRunAtEveryLevel() {
        Guest guest = Guest.fromSource("""
                public class Huge {
                    static int far(int a, int b) { for (int i = 0; i < 2; i++) { if (a != 3) { %s } } return a; }
                    static long crowded(int a) { %s while (a-- > 0) { %s } return six(v0, v1, v7, v150, v298, v299); }
                    static int guarded(int a, int[] r) { try { %s } catch (RuntimeException e) { a = -a; } return a; }
                    static long six(long a, long b, long c, long d, long e, long f) { return a + 2 * b + 3 * c + 5 * d + 7 * e + f; }

                    public static void main(String[] args) {
                        System.out.println(far(3, 1) + " " + far(4, 1) + " " + crowded(3) + " " + guarded(1, new int[1500]));
                    }
                }
                """.formatted(
                        repeat(4800, i -> "a = a * %d + %d ^ b;".formatted(100_001 + i % 50 * 2, 200_000 + i)),
                        repeat(300, i -> "long v%d = a + %d;".formatted(i, i)),
                        repeat(300, i -> "v%d += v%d * 3;".formatted(i, (i * 7 + 1) % 300)),
                        repeat(2000, i -> "a += r[%d] + 1;".formatted(i))));
        String expected = guest.runOnHost().out();

        for (Optimisation level : Optimisation.values()) {
            assertThat(guest.withFlags(VERIFY)
                            .run(Configuration.register(level))
                            .out())
                    .as("%s", level)
                    .isEqualTo(expected);
        }
    }

    private static String repeat(int count, IntFunction<String> statement) {
        return IntStream.range(0, count).mapToObj(statement).collect(Collectors.joining("\n"));
    }
}
