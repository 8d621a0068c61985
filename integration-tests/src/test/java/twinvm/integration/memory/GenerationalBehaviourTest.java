package twinvm.integration.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;

/**
 * What courses say about the heap, against what happens. One program runs on HotSpot's Serial collector and on both
 * VMs, and each claim is checked in all three logs.
 */
class GenerationalBehaviourTest {
    private static final String PROGRAM = """
            import java.lang.management.*;
            import java.lang.ref.WeakReference;
            import java.nio.ByteBuffer;

            public class Main {
                static Object retained;
                static Object garbage;

                public static void main(String[] args) {
                    begin("warm-up");
                    survive(1, 1);
                    metaspaceUsed();

                    begin("explicit");
                    retained = new byte[400 << 10];
                    for (int i = 0; i < 15; i++) {
                        System.gc();
                    }

                    begin("small");
                    survive(400, 17);
                    begin("over half a survivor space");
                    survive(1200, 3);
                    begin("over a survivor space");
                    survive(3000, 2);

                    begin("over Eden");
                    retained = new byte[17 << 20];
                    System.gc();

                    begin("static");
                    retained = new byte[400 << 10];
                    System.gc();

                    begin("string");
                    retained = "x".repeat(400 << 10).intern();
                    System.gc();

                    begin("direct");
                    ByteBuffer.allocateDirect(1);
                    long before = metaspaceUsed();
                    retained = ByteBuffer.allocateDirect(9 << 20);
                    System.out.println(metaspaceUsed() - before < 1 << 20 ? "apart" : "together");
                    try {
                        ByteBuffer.allocateDirect(2 << 20);
                    } catch (OutOfMemoryError e) {
                        System.out.println("direct memory is full");
                        System.out.println(new Object() {}.getClass().getName());
                    }
                    begin("end");
                }

                static void begin(String phase) {
                    System.out.println("phase between");
                    retained = null;
                    for (int i = 0; i < 4; i++) {
                        System.gc(); // HotSpot leaves some dead objects in place, except in every fourth.
                    }
                    System.out.println("phase ".concat(phase));
                }

                static void survive(int kilobytes, int collections) {
                    retained = new byte[kilobytes << 10];
                    for (int i = 0; i < collections; i++) {
                        WeakReference<Object> sentinel = new WeakReference<>(new Object());
                        while (!sentinel.refersTo(null)) {
                            garbage = new byte[8 << 10];
                            garbage = null;
                        }
                    }
                }

                static long metaspaceUsed() {
                    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                        if (pool.getName().equals("Metaspace")) {
                            return pool.getUsage().getUsed();
                        }
                    }
                    throw new AssertionError();
                }
            }
            """;

    private static final Pattern EDEN = Pattern.compile("Eden: (\\d+)K");
    private static final Pattern OLD = Pattern.compile("Tenured: (\\d+)K\\(\\d+K\\)->(\\d+)K");
    private static final Pattern THRESHOLD = Pattern.compile("new threshold (\\d+)");
    private static final Pattern PAUSE = Pattern.compile("Pause (Young|Full)");

    /** Sizes are in kilobytes, and the library's small objects change them by up to this much. */
    private static final int TOLERANCE_KILOBYTES = 100;

    private static List<Named<Log>> logs;

    /** The output of one run. */
    record Log(String text) {
        String getPhase(String name) {
            int start = text.indexOf("phase " + name + "\n");
            assertThat(start).as("the start of '%s' in:%n%s", name, text).isNotNegative();
            return text.substring(start, text.indexOf("phase between", start));
        }

        List<String> findPauses(String phase) {
            return PAUSE.matcher(getPhase(phase))
                    .results()
                    .map(match -> match.group(1))
                    .toList();
        }

        List<Integer> findNumbers(String phase, Pattern pattern, int group) {
            return pattern.matcher(getPhase(phase))
                    .results()
                    .map(match -> Integer.valueOf(match.group(group)))
                    .toList();
        }

        /** The collections, counted from 1, in which the old generation grew by more than the tolerance. */
        List<Integer> findPromotions(String phase) {
            List<Integer> promotions = new ArrayList<>();
            Matcher old = OLD.matcher(getPhase(phase));
            for (int collection = 1; old.find(); collection++) {
                if (Integer.parseInt(old.group(2)) - Integer.parseInt(old.group(1)) > TOLERANCE_KILOBYTES) {
                    promotions.add(collection);
                }
            }
            return promotions;
        }
    }

    static List<Named<Log>> logs() {
        if (logs == null) {
            Guest guest = Guest.fromSource(PROGRAM)
                    .withFlags(
                            "-XX:+UseSerialGC",
                            "-Xms60m",
                            "-Xmx60m",
                            "-Xmn20m",
                            "-XX:MaxDirectMemorySize=10m",
                            "-Xlog:gc,gc+heap,gc+age=debug");
            List<Named<Log>> all = new ArrayList<>();
            all.add(Named.of("HotSpot", new Log(guest.runOnHostWithAllFlags().out())));
            for (Configuration vm : Guest.listConfigurations()) {
                all.add(Named.of(vm.label(), new Log(guest.run(vm).out())));
            }
            logs = all;
        }
        return logs;
    }

    @ParameterizedTest
    @MethodSource("logs")
    void firstExplicitCollectionPromotes(Log log) {
        assertThat(log.findPauses("explicit")).hasSize(15).containsOnly("Full");
        assertThat(log.findPromotions("explicit")).containsExactly(1);
    }

    @ParameterizedTest
    @MethodSource("logs")
    void promotionComesInTheSixteenthMinorCollection(Log log) {
        assertThat(log.findPauses("small")).hasSize(17).containsOnly("Young");
        assertThat(log.findPromotions("small")).containsExactly(16);
    }

    @ParameterizedTest
    @MethodSource("logs")
    void thresholdFallsWhenSurvivorsExceedTheTargetRatio(Log log) {
        assertThat(log.findNumbers("over half a survivor space", THRESHOLD, 1)).containsExactly(1, 15, 15);
        assertThat(log.findPromotions("over half a survivor space")).containsExactly(2);
    }

    @ParameterizedTest
    @MethodSource("logs")
    void survivorOverflowPromotesImmediately(Log log) {
        assertThat(log.findPauses("over a survivor space")).containsOnly("Young");
        assertThat(log.findPromotions("over a survivor space")).containsExactly(1);
    }

    @ParameterizedTest
    @MethodSource("logs")
    void arrayLargerThanEdenIsAllocatedOld(Log log) {
        assertThat(log.findNumbers("over Eden", OLD, 1)).last().matches(before -> before >= 17 << 10);
        assertThat(log.findPromotions("over Eden")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("logs")
    void staticsAndStringsAreAllocatedInEden(Log log) {
        for (String phase : List.of("static", "string")) {
            assertThat(log.findNumbers(phase, EDEN, 1)).singleElement().matches(before -> before >= 400);
            assertThat(log.findPromotions(phase)).containsExactly(1);
        }
    }

    @ParameterizedTest
    @MethodSource("logs")
    void metaspaceIsNotDirectMemory(Log log) {
        assertThat(log.getPhase("direct")).containsSubsequence("apart", "direct memory is full", "Main$1");
    }
}
