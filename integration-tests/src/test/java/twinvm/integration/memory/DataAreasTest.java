package twinvm.integration.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;

/** Each sample overflows one data area, gets HotSpot's error, and continues. */
class DataAreasTest {
    private static Guest loadSample(String name, String flags) {
        return Guest.fromFile(Path.of("../samples/memory", name + ".java")).withFlags(flags.split(" "));
    }

    static List<Configuration> vms() {
        return Guest.listConfigurations();
    }

    @Test
    void heapOverflowMatchesHotSpot() {
        loadSample("HeapOverflow", "-XX:+UseSerialGC -Xmx8m").assertSameAsHost();
    }

    @ParameterizedTest
    @MethodSource("vms")
    void exitOnOutOfMemoryErrorMatchesHotSpot(Configuration vm) {
        Guest guest = loadSample("HeapOverflow", "-Xmx8m -XX:+ExitOnOutOfMemoryError");
        assertThat(guest.run(vm))
                .usingRecursiveComparison()
                .ignoringFields("run")
                .isEqualTo(guest.runOnHostWithAllFlags());
    }

    @Test
    void referenceProcessingMatchesHotSpot() {
        loadSample("References", "-XX:+UseSerialGC -Xmx16m").assertSameAsHost();
    }

    @Test
    void directMemoryOverflowMatchesHotSpot() {
        loadSample("DirectMemory", "-XX:MaxDirectMemorySize=4m").assertSameAsHost();
    }

    @ParameterizedTest
    @MethodSource("vms")
    void stackDepthIsProportionalToStackSize(Configuration vm) {
        assertThat(measureStackDepth(vm, "-Xss256k"))
                .isBetween(2 * measureStackDepth(vm, "-Xss128k"), 2 * measureStackDepth(vm, "-Xss130k"));
    }

    private static int measureStackDepth(Configuration vm, String flag) {
        String out = loadSample("StackOverflow", flag).run(vm).out();
        assertThat(out).startsWith("java.lang.StackOverflowError\nDepth reached: ");
        return Integer.parseInt(out.replaceAll("\\D", ""));
    }

    @Test
    void stackMemoryLimitsThreadCount() {
        loadSample("TooManyThreads", "-Xss2m --max-stack-memory=17m").assertPrints("""
                java.lang.OutOfMemoryError: unable to create native thread: \
                possibly out of memory or process/resource limits reached
                Threads beside main: 7
                Their stacks are free again
                """);
    }

    @Test
    void permGenOverflowsAndRecovers() {
        loadSample("ClassLeak", "-XX:MaxPermSize=64k").assertPrints("""
                java.lang.OutOfMemoryError: PermGen space
                Three times as many classes come and go when their loaders may die
                """);
    }

    @ParameterizedTest
    @MethodSource("vms")
    void metaspaceOverflowsAndRecovers(Configuration vm) {
        assertThat(loadSample("ClassLeak", "-XX:MaxMetaspaceSize=64k -Xlog:gc,class+load,class+unload")
                        .run(vm)
                        .out())
                .containsSubsequence(
                        "] ClassLeak$Plugin source: ",
                        "Pause Full (Metadata GC Threshold)",
                        "Pause Full (Metadata GC Clear Soft References)",
                        "\njava.lang.OutOfMemoryError: Metaspace\n",
                        "unloading class ClassLeak$Plugin",
                        "\nThree times as many classes come and go");
    }

    @ParameterizedTest
    @MethodSource("vms")
    void metaspaceStaysFullWithoutClassUnloading(Configuration vm) {
        Guest.Result result =
                loadSample("ClassLeak", "-XX:MaxMetaspaceSize=64k -Xnoclassgc").run(vm);
        assertThat(result.err()).startsWith("Exception in thread \"main\" java.lang.OutOfMemoryError: Metaspace");
    }

    @ParameterizedTest
    @MethodSource("vms")
    void dalvikHeapFragmentsUnlessLargeHeapIsSet(Configuration vm) {
        String android = "--heap=dalvik -Ddalvik.vm.heapgrowthlimit=8m ";
        assertThat(loadSample("Fragmentation", android + "-Xlog:gc --memory")
                        .run(vm)
                        .out())
                .containsSubsequence(
                        "D/dalvikvm: GC_FOR_ALLOC freed 3",
                        "E/dalvikvm-heap: Out of memory on a 2097164-byte allocation.",
                        "Memory at OutOfMemoryError",
                        "Free stretches: 1",
                        "byte[]",
                        "java.lang.OutOfMemoryError for 2 MB, with 4 MB free",
                        "Memory at exit");
        assertThat(loadSample("Fragmentation", android + "--large-heap").run(vm).out())
                .isEqualTo("The photo's 2097152 bytes fit\n");
    }

    @Test
    void daemonThreadsStartInAFullHeapAndDrainTheirQueues() {
        Guest.fromSource("""
                import java.lang.ref.*;

                public class Main {
                    static Object[] chain;

                    static class Resource {
                        final byte[] buffer = new byte[10_000];

                        @Override
                        protected void finalize() {
                            buffer[0] = 1;
                        }
                    }

                    public static void main(String[] args) throws Exception {
                        ReferenceQueue<Object> queue = new ReferenceQueue<>();
                        Reference<Object> soft = new SoftReference<>(new Object(), queue);
                        try {
                            while (true) {
                                chain = new Object[] {chain, null, null, null};
                            }
                        } catch (OutOfMemoryError e) {
                            Thread.yield();
                            chain = null;
                        }
                        System.out.println(queue.remove(1000) == soft);

                        for (int i = 0; i < 2000; i++) {
                            new Resource();
                        }
                        System.out.println("finalized in time");
                    }
                }
                """).withFlags("-Xmx4m").assertPrints("true\nfinalized in time\n");
    }

    @Test
    void heapQueriesMatchHotSpot() {
        Guest.fromSource("""
                import java.lang.management.*;
                import java.lang.ref.*;
                import java.util.*;
                import java.util.concurrent.Semaphore;

                public class Main {
                    static final Semaphore finalized = new Semaphore(0);
                    static Object retained;

                    static class Resurrecting {
                        @Override
                        protected void finalize() {
                            retained = this;
                            finalized.release();
                            throw new IllegalStateException("ignored");
                        }
                    }

                    public static void main(String[] args) throws Exception {
                        Runtime runtime = Runtime.getRuntime();
                        System.out.println(runtime.maxMemory());
                        System.out.println(runtime.totalMemory());
                        System.gc();
                        long free = runtime.freeMemory();
                        retained = new byte[5 << 20];
                        System.gc();
                        System.out.println(Math.round((free - runtime.freeMemory()) / 1048576.0));

                        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                            if (pool.getName().equals("Tenured Gen")) {
                                System.out.println(pool.getUsage().getMax());
                                System.out.println(pool.getUsage().getUsed() >= 5 << 20);
                                System.out.println(Arrays.toString(pool.getMemoryManagerNames()));
                            }
                        }
                        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
                            long before = collector.getCollectionCount();
                            System.gc();
                            System.out.println(collector.getName() + " " + (collector.getCollectionCount() - before));
                        }
                        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax());

                        Reference<Object> weak = new WeakReference<>(new Resurrecting());
                        System.gc();
                        finalized.acquire();
                        System.out.println(retained.getClass().getName() + " " + weak.get());
                        Reference<Object> again = new WeakReference<>(retained);
                        retained = null;
                        while (!again.refersTo(null)) {
                            System.gc();
                        }
                        System.runFinalization();
                        System.out.println(finalized.availablePermits());

                        Map<Object, String> cache = new WeakHashMap<>(Map.of(new Object(), "gone"));
                        while (!cache.isEmpty()) {
                            System.gc();
                        }
                        for (int length : new int[] {Integer.MAX_VALUE, 1 << 28}) {
                            try {
                                retained = new long[length];
                            } catch (OutOfMemoryError e) {
                                System.out.println(e);
                            }
                        }
                        try {
                            retained = new long[100][100][1000];
                        } catch (OutOfMemoryError e) {
                            System.out.println(e);
                        }
                    }
                }
                """)
                .withFlags("-XX:+UseSerialGC", "-Xms30m", "-Xmx30m", "-Xmn10m")
                .assertSameAsHost();
    }
}
