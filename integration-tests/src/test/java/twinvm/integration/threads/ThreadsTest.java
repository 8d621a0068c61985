package twinvm.integration.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import twinvm.integration.Guest;
import twinvm.workbench.Comparison;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Stop;

class ThreadsTest {
    private static Guest openProgram(String name) {
        return Guest.fromFile(Path.of("src/test/threads", name + ".java"));
    }

    @Test
    void monitorsSleepsAndInterruptsBehaveAsOnTheHost() {
        openProgram("Monitors").assertSameAsHost();
    }

    @Test
    void virtualThreadsBehaveAsOnTheHost() {
        openProgram("VirtualThreads").assertSameAsHost();
    }

    @Test
    void scopedValuesDeadlinesAndRaisedSignalsBehaveAsOnTheHost() {
        assertSameAsHostWhenReplayed(openProgram("ThreadServices"));
    }

    @Test
    void platformBeansReportAsOnTheHost() {
        assertSameAsHostWhenReplayed(openProgram("PlatformBeans"));
    }

    private static void assertSameAsHostWhenReplayed(Guest guest) {
        Comparison comparison = guest.createWorkbench().compare(Guest.listConfigurations());

        assertThat(comparison.disagreement()).isNull();
        assertThat(comparison.output().head().lines().toList())
                .isEqualTo(guest.runOnHost().out().lines().toList());
    }

    @Test
    void timedWaitsAreDeterministic() {
        Guest guest = openProgram("Concurrent");
        Guest.Result first = guest.run(Configuration.stack());
        Guest.Result second = guest.run(Configuration.stack());
        Guest.Result translated = guest.run(Configuration.register(Optimisation.FULL));

        assertThat(first.out()).isEqualTo(guest.runOnHost().out()).isEqualTo(translated.out());
        assertThat(second.run().app()).isEqualTo(first.run().app());
        assertThat(second.run().library()).isEqualTo(first.run().library());
    }

    @Test
    void everyVmSwitchesThreadsAtTheSamePoints() {
        Comparison comparison = openProgram("Interleaving")
                .withFlags("--time-slice=37", "-Xmx12m")
                .createWorkbench()
                .compare(List.of(
                        Configuration.stack(),
                        Configuration.register(Optimisation.FULL),
                        Configuration.register(Optimisation.COPY).with(Dispatch.INLINE)));

        assertThat(comparison.disagreement()).isNull();
        assertThat(comparison.output().lines()).isEqualTo(15);
    }

    @Test
    void seedDeterminesTheOutcomeOfARaceOnBothVms() {
        Guest race = Guest.fromFile(Path.of("../samples/threads/Race.java"));
        Set<String> outcomes = new HashSet<>();
        for (String seed : List.of("1", "2")) {
            Comparison comparison =
                    race.withFlags("--seed=" + seed).createWorkbench().compare(Guest.listConfigurations());
            assertThat(comparison.disagreement()).isNull();
            outcomes.add(comparison.output().head().strip());
        }
        assertThat(outcomes).hasSize(2).doesNotContain("100000 of 100000");
        assertThat(race.withFlags("--time-slice=1000000")
                        .run(Configuration.stack())
                        .out())
                .isEqualTo("100000 of 100000\n");
    }

    @Test
    void deadlockReportListsTheCycle() {
        Guest guest = Guest.fromSource("""
                import java.util.concurrent.locks.ReentrantLock;

                class Main {
                    static final ReentrantLock LOCK = new ReentrantLock();

                    static class Slow {
                        static {
                            LOCK.lock();
                        }
                    }

                    static synchronized void guarded() {
                        new Slow();
                    }

                    public static void main(String[] args) throws Exception {
                        LOCK.lock();
                        java.lang.ref.Cleaner.create();
                        new Thread(() -> new Slow(), "loader").start();
                        Thread.sleep(1);
                        new Thread(Main::guarded, "user").start();
                        Thread.sleep(1);
                        Thread late = new Thread(Main::guarded, "late");
                        late.start();
                        late.join();
                    }
                }
                """);
        Stop stop = guest.createWorkbench().run(Configuration.stack()).stop();

        assertThat(stop.reason()).isEqualTo(Stop.Reason.DEADLOCK);
        assertThat(stop.stack().stream()
                        .map(line -> line.replaceAll("@\\w+", "").strip()))
                .containsSequence(
                        "\"main\" waits to join \"late\"",
                        "\"late\" waits to lock class Main, held by \"user\"",
                        "\"user\" waits for the initialisation lock of Main$Slow, held by \"loader\"",
                        "\"loader\" waits for java.util.concurrent.locks.ReentrantLock$NonfairSync, held by \"main\"")
                .contains("at Main.guarded(Main.java:13)");
    }

    @Test
    void pollingThreadsAreThrottledAlikeOnEveryVmAndBoundedWorkMeetsItsTimeout() {
        Comparison comparison = openProgram("BusyThreads")
                .createWorkbench()
                .compare(List.of(
                        Configuration.stack(),
                        Configuration.register(Optimisation.FULL).with(Dispatch.INLINE)));

        assertThat(comparison.disagreement()).isNull();
        assertThat(comparison.output().head().lines()).containsExactly("75025", "false", "true");
        // Three seconds are 300 million events at the price of bounded work.
        assertThat(comparison.runs().getFirst().total().instructions()).isLessThan(100_000_000);
    }

    @Test
    void terminatingProgramIsNotReportedAsDeadlocked() {
        Comparison comparison = Guest.fromSource("""
                import java.util.concurrent.*;

                class Main {
                    public static void main(String[] args) throws Exception {
                        Thread main = Thread.currentThread();
                        Thread.ofPlatform().daemon().start(() -> {
                            for (int second = 0; second < 600; second++) {
                                java.util.concurrent.locks.LockSupport.parkNanos(1_000_000_000);
                            }
                            main.interrupt();
                        });
                        try {
                            main.join();
                        } catch (InterruptedException e) {
                            System.out.println("interrupted");
                        }
                        new ForkJoinPool(1, pool -> new ForkJoinWorkerThread(pool) {
                            { setDaemon(false); }

                            protected void onTermination(Throwable failure) {
                                System.out.println("retired");
                            }
                        }, null, false).execute(() -> {});
                    }
                }
                """).createWorkbench().compare(List.of(Configuration.stack()));

        assertThat(comparison.runs().getFirst().stop()).isNull();
        assertThat(comparison.output().head().lines()).containsExactly("interrupted", "retired");
    }

    @Test
    void periodicDaemonTimerDoesNotHideADeadlock() {
        Guest guest = Guest.fromSource("""
                import java.util.*;

                class Main {
                    public static void main(String[] args) throws Exception {
                        new Timer(true).schedule(new TimerTask() {
                            public void run() {}
                        }, 0, 1000);
                        Thread.currentThread().join();
                    }
                }
                """);
        Stop stop = guest.createWorkbench()
                .compare(List.of(Configuration.stack()))
                .runs()
                .get(0)
                .stop();

        assertThat(stop.reason()).isEqualTo(Stop.Reason.DEADLOCK);
        assertThat(stop.stack()).contains("  \"main\" waits to join \"main\"");
    }
}
