package twinvm.integration.reachability;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import twinvm.integration.Guest;
import twinvm.integration.MachineMatrix;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.HeapCounts;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;

/**
 * A frame keeps an object reachable exactly as long as HotSpot's interpreter does. For a longer run of the random
 * programs, set {@code -Dreachability.seed} and {@code -Dreachability.methods}.
 */
class ReachabilityTest {
    private static final Path PROGRAMS = Path.of("src/test/reachability");
    private static final int ARRAY_HEADER_BYTES = 12;
    private static final String VERIFY = "-XX:+VerifyTranslation";
    private static final String COMPILE_AT_ONCE = "-XX:CompileThreshold=0";
    private static final Configuration FULL = Configuration.register(Optimisation.FULL);
    private static final List<Configuration> CONFIGURATIONS = Stream.concat(
                    Stream.of(
                            Configuration.stack(),
                            Configuration.stack().with(Dispatch.INLINE),
                            Configuration.register(Optimisation.NAIVE),
                            Configuration.register(Optimisation.COPY).with(Dispatch.SUPER),
                            FULL,
                            FULL.with(Dispatch.INLINE)),
                    MachineMatrix.selectSettings(0, 2).stream().map(MachineMatrix.Setting::configuration))
            .toList();

    @Test
    void randomMethodsRetainWhatHotSpotRetains() {
        Guest guest = Guest.fromSource(ProbeProgramGenerator.generate(
                Long.getLong("reachability.seed", 1), Integer.getInteger("reachability.methods", 40)));
        String expected = runOnHostInterpreter(guest);
        assertThat(expected).contains("R.", ".R");

        assertOutput(guest.withFlags(VERIFY, COMPILE_AT_ONCE), CONFIGURATIONS, expected);
        assertOutput(guest.withFlags(VERIFY, "-XX:+DoEscapeAnalysis"), List.of(FULL), expected);
    }

    @Test
    void lectureDemosPrintWhatHotSpotPrints() {
        Guest guest = Guest.fromFile(PROGRAMS.resolve("FrameRoots.java"));
        String expected = runOnHostInterpreter(guest);
        assertThat(expected).contains("in scope: reachable", "slot reused: collected");

        assertOutput(guest.withFlags(VERIFY, COMPILE_AT_ONCE), CONFIGURATIONS, expected);
    }

    /** The only collections after {@code create} are those that allocating the VM's exception starts. */
    @Test
    void localSurvivesTheCollectionOfAFailingThrowOrCast() {
        Guest guest = Guest.fromSource("""
                import java.lang.ref.WeakReference;

                class Main {
                    static WeakReference<Object> tracked;
                    static RuntimeException none;

                    static Object create() {
                        Object object = new Object();
                        tracked = new WeakReference<>(object);
                        return object;
                    }

                    static void fail(int kind) {
                        Object local = create();
                        switch (kind) {
                            case 0 -> throw none;
                            case 1 -> {
                                try {
                                    throw none;
                                } catch (Error _) {
                                    return;
                                }
                            }
                            case 2 -> none = (RuntimeException) local;
                            default -> none = (RuntimeException) (Object) tracked;
                        }
                    }

                    public static void main(String[] args) {
                        for (int kind = 0; kind < 4; kind++) {
                            try {
                                fail(kind);
                            } catch (RuntimeException _) {
                                System.out.println(tracked.refersTo(null) ? "collected" : "reachable");
                            }
                        }
                    }
                }""");

        assertOutput(guest.withFlags("-XX:+ScavengeALot"), CONFIGURATIONS, "reachable\n".repeat(4));
    }

    @Test
    void dropDeadReferencesReleasesALocalAfterItsLastUse() {
        Guest guest = Guest.fromFile(PROGRAMS.resolve("FrameRoots.java")).withFlags("-XX:+DropDeadReferences");

        assertThat(guest.run(FULL).out()).contains("in scope: collected", "reachability fence: reachable");
    }

    @Test
    void unreadLocalsArePromotedInEveryColumn() {
        Guest guest = Guest.fromFile(PROGRAMS.resolve("Promotion.java")).withFlags("-Xms20m", "-Xmx20m", "-Xmn10m");
        long threeArrays = 3 * (2 * 1024 * 1024 + ARRAY_HEADER_BYTES);

        List<HeapCounts> heaps =
                guest.createWorkbench().compare().runs().stream().map(Run::heap).toList();

        assertThat(heaps).hasSize(3).containsOnly(heaps.getFirst());
        assertThat(heaps.getFirst().promotedBytes()).isEqualTo(threeArrays);
        assertThat(heaps.getFirst().liveBytes()).isBetween(threeArrays, threeArrays + 64 * 1024);
    }

    @Test
    void aRunWithoutCollectionsHasNoPromotedOrLiveBytes() {
        HeapCounts heap = Guest.fromFile(PROGRAMS.resolve("Promotion.java"))
                .run(FULL)
                .run()
                .heap();

        assertThat(heap.collections()).isEmpty();
        assertThat(heap.promotedBytes()).isZero();
        assertThat(heap.liveBytes()).isZero();
    }

    private static String runOnHostInterpreter(Guest guest) {
        Guest.Result result = guest.withFlags("-Xint").runOnHostWithAllFlags();
        assertThat(result.err()).isEmpty();
        return result.out();
    }

    private static void assertOutput(Guest guest, List<Configuration> configurations, String expected) {
        for (Configuration configuration : configurations) {
            Guest.Result result = guest.run(configuration);
            assertThat(result.out().lines().toList())
                    .as("%s, %s dispatch; stderr: %s", configuration.label(), configuration.dispatch(), result.err())
                    .containsExactlyElementsOf(expected.lines().toList());
        }
    }
}
