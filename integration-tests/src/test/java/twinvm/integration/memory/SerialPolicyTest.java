package twinvm.integration.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;

/** The collector's decisions and its log, against HotSpot's Serial collector with equal flags. */
class SerialPolicyTest {
    /** The collections' lines and the heap at exit, without decorations, numbers and addresses. */
    private static List<String> normalizeLog(Guest.Result result) {
        return result.out()
                .lines()
                .filter(line -> !line.contains("class space"))
                .map(line -> line.replaceAll(" *(0x\\p{XDigit}+|\\d+)", "#"))
                .toList();
    }

    private static void assertSameLog(Guest guest) {
        List<String> expected = normalizeLog(guest.runOnHostWithAllFlags());
        assertThat(expected).hasSizeGreaterThan(10);
        for (Configuration vm : Guest.listConfigurations()) {
            assertThat(normalizeLog(guest.run(vm))).as(vm.label()).isEqualTo(expected);
        }
    }

    private static void assertSameOutput(Guest guest) {
        Guest.Result host = guest.runOnHostWithAllFlags();
        assertThat(host.exitStatus()).as(host.err()).isZero();
        guest.assertPrints(host.out());
    }

    @Test
    void fullHeapEndsInAnErrorAfterFewCollections() {
        Guest guest = Guest.fromSource("""
                public class Main {
                    record Link(Link next, char[] text) {}

                    static long[][] arrays = new long[100][];

                    public static void main(String[] args) {
                        try {
                            for (int i = 0; i < arrays.length; i++) {
                                arrays[i] = new long[250_000];
                            }
                        } catch (OutOfMemoryError expected) {
                            System.out.println("no array fits");
                        }
                        Link chain = null;
                        try {
                            while (true) {
                                chain = new Link(chain, "small".toCharArray());
                            }
                        } catch (OutOfMemoryError expected) {
                            chain = null;
                        }
                        System.out.println("no link fits");
                    }
                }
                """).withFlags("-Xms16m", "-Xmx32m", "-Xlog:gc");
        long hostCount = guest.runOnHostWithAllFlags()
                .out()
                .lines()
                .filter(line -> line.contains("Pause Full"))
                .count();
        for (Configuration vm : Guest.listConfigurations()) {
            Guest.Result result = guest.run(vm);
            assertThat(result.out()).containsSubsequence("no array fits", "no link fits");
            assertThat(result.run().heap().fullCollections()).isBetween(4L, hostCount + 3);
        }
    }

    @Test
    void oldGenerationExpandsWithoutFullCollectionsAndTheYoungOneFollows() {
        assertSameLog(Guest.fromSource("""
                public class Main {
                    static byte[][] blocks = new byte[100][];

                    public static void main(String[] args) {
                        for (int i = 0; i < blocks.length; i++) {
                            blocks[i] = new byte[1 << 20];
                        }
                    }
                }
                """).withFlags("-Xms16m", "-Xmx256m", "-Xlog:gc,gc+heap::tags"));
    }

    @Test
    void failedPromotionIsLoggedAsOnHotSpot() {
        assertSameLog(Guest.fromSource("""
                public class Main {
                    static Object[] blocks = new Object[4];
                    static Object garbage;

                    public static void main(String[] args) {
                        for (int i = 0; i < blocks.length; i++) {
                            blocks[i] = new byte[i == 0 ? 8500 << 10 : 2 << 20];
                        }
                        blocks[0] = null;
                        garbage = new byte[3 << 20];
                    }
                }
                """)
                .withFlags(
                        "-Xms20m",
                        "-Xmx20m",
                        "-Xmn10m",
                        "-Xlog:gc,gc+start,gc+heap,gc+promotion,gc+phases*,gc+exit,gc+age=trace::tags"));
    }

    @Test
    void softReferencesExpireByAge() {
        assertSameOutput(Guest.fromSource("""
                import java.lang.ref.SoftReference;

                public class Main {
                    public static void main(String[] args) throws Exception {
                        var unused = new SoftReference<>(new byte[100]);
                        var used = new SoftReference<>(new byte[100]);
                        Object strong = new Object();
                        var held = new SoftReference<>(strong);
                        for (int i = 0; i < 3; i++) {
                            Thread.sleep(100);
                            used.get();
                            System.gc();
                            System.out.println(unused.refersTo(null) + " " + used.refersTo(null));
                        }
                        System.out.println(held.get() == strong);
                    }
                }
                """).withFlags("-Xmx32m", "-XX:SoftRefLRUPolicyMSPerMB=2"));
    }

    @Test
    void percentagesOfRamGiveHotSpotsSizes() {
        Guest.fromSource("""
                public class Main {
                    public static void main(String[] args) {
                        System.out.println(Runtime.getRuntime().totalMemory() + " " + Runtime.getRuntime().maxMemory());
                    }
                }
                """)
                .withFlags("-XX:InitialRAMPercentage=1", "-XX:MaxRAMPercentage=12.5")
                .assertSameAsHost();
    }

    @Test
    void runtimeFlagsTakeEffect() {
        assertSameOutput(Guest.fromSource("""
                public class Main {
                    static int measureDepth(int remaining) {
                        return remaining == 0 ? new Throwable().getStackTrace().length : measureDepth(remaining - 1);
                    }

                    public static void main(String[] args) {
                        System.out.println(Runtime.getRuntime().availableProcessors());
                        System.out.println(measureDepth(2000));
                        System.out.println(Integer.valueOf(500) == Integer.valueOf(500));
                        System.out.println(Integer.valueOf(501) == Integer.valueOf(501));
                        System.out.println(System.getProperty("java.lang.Integer.IntegerCache.high"));
                        try {
                            args = null;
                            System.out.println(args.length);
                        } catch (NullPointerException e) {
                            System.out.println(e.getMessage());
                        }
                        Object kept = new byte[12 << 20];
                        kept = null;
                        System.gc();
                        System.out.println(Runtime.getRuntime().totalMemory() < 10 << 20);
                    }
                }
                """)
                .withFlags(
                        "-XX:ActiveProcessorCount=7",
                        "-XX:MaxJavaStackTraceDepth=1500",
                        "-XX:AutoBoxCacheMax=500",
                        "-XX:-ShowCodeDetailsInExceptionMessages",
                        "-Xms8m",
                        "-Xmx64m",
                        "-XX:-ShrinkHeapInSteps",
                        "-XX:MinHeapFreeRatio=5",
                        "-XX:MaxHeapFreeRatio=10"));
    }
}
