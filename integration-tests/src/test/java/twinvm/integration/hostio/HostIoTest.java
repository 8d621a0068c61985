package twinvm.integration.hostio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import twinvm.integration.Guest;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.workbench.Comparison;
import twinvm.workbench.Configuration;
import twinvm.workbench.Run;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestStreams;
import twinvm.workbench.run.RunSettings;

class HostIoTest {
    @Test
    void filesBehaveAsOnTheHost() {
        Guest guest = Guest.fromFile(Path.of("src/test/hostio/FileOperations.java"));
        Comparison comparison = guest.createWorkbench().compare(Guest.listConfigurations());

        assertThat(comparison.disagreement()).isNull();
        assertThat(comparison.output().head().lines().toList())
                .isEqualTo(guest.runOnHost().out().lines().toList());
    }

    @Test
    void channelsAndMappingsKeepTheirContractsAndReplay() {
        Guest guest = Guest.fromFile(Path.of("src/test/hostio/ChannelContract.java"));
        Comparison comparison = guest.createWorkbench().compare(Guest.listConfigurations());

        assertThat(comparison.disagreement()).isNull();
        assertThat(comparison.output().head().lines().toList())
                .isEqualTo(guest.runOnHost().out().lines().toList());
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be truncated")
    void readingATruncatedMappingThrowsInTheGuest(@TempDir Path directory) {
        Guest guest =
                Guest.fromSource("""
                import java.io.RandomAccessFile;
                import java.nio.channels.FileChannel;

                class Main {
                    public static void main(String[] args) throws Exception {
                        var file = new RandomAccessFile(args[0], "rw");
                        var mapping = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 8);
                        file.setLength(0);
                        try {
                            mapping.get(new byte[8]);
                            Thread.sleep(1);
                        } catch (InternalError e) {
                            System.out.println(e.getClass());
                        }
                    }
                }
                """).withArguments(directory.resolve("data").toString());

        assertThat(guest.run(Configuration.stack()).out()).isEqualTo("class java.lang.InternalError\n");
    }

    @Test
    void everyVmGetsTheRecordedResponsesAndAFileChangesOnce(@TempDir Path directory) throws IOException {
        Path log = Files.writeString(directory.resolve("log"), "before\n");
        Comparison comparison = Guest.fromFile(Path.of("src/test/hostio/HostInputs.java"))
                .withArguments(log.toString())
                .withInput("typed\n")
                .createWorkbench()
                .compare(Guest.listConfigurations());

        assertThat(comparison.disagreement()).isNull();
        assertThat(comparison.output().head().lines())
                .contains("slept 60 minutes", "timer is 0 minutes off", "[before, typed]");
        assertThat(log).hasContent("before\ntyped\n");
    }

    @Test
    void internalClockAndSeedUseIsNotReportedAsNondeterminism() {
        Guest guest = Guest.fromSource("""
                        import java.util.*;
                        import java.util.concurrent.*;

                        class Main {
                            public static void main(String[] args) throws Exception {
                                System.out.println(java.math.BigInteger.TWO.pow(61).nextProbablePrime());
                                System.out.println(new SplittableRandom(3).nextInt());
                                System.out.println(new GregorianCalendar(2020, 1, 1).get(Calendar.DAY_OF_WEEK));
                                System.out.println(new ConcurrentSkipListSet<>(List.of(2, 1)));
                                System.out.println(CompletableFuture.supplyAsync(() -> 1).get(1, TimeUnit.MINUTES));
                            }
                        }
                        """);
        OutputStream nullOutput = OutputStream.nullOutputStream();
        HostEnvironment host = HostEnvironment.newLive(InputStream.nullInputStream(), nullOutput, nullOutput);
        RunSettings settings = new RunSettings(List.of(), List.of(), RunSettings.UNLIMITED, null);
        Run run = new Execution(Configuration.stack(), settings, GuestStreams.ofLog(nullOutput), false)
                .withHostEnvironment(host)
                .run(OpenProgram.of(guest.getProgram()));

        assertThat(run.exitStatus()).isZero();
        assertThat(host.getNondeterminismSources()).containsExactly(NondeterminismSource.THREADS);
    }

    @Test
    void otherThreadsRunWhileOneWaitsForInput() throws IOException {
        Guest guest = Guest.fromSource("""
                class Main {
                    public static void main(String[] args) throws Exception {
                        new Thread(() -> System.out.write('\\n')).start();
                        System.exit(System.in.read());
                    }
                }
                """);
        // The only input is the guest's own output.
        try (PipedOutputStream out = new PipedOutputStream()) {
            Run run = guest.createWorkbench()
                    .input(new PipedInputStream(out))
                    .output(out, out)
                    .run(Configuration.stack());
            assertThat(run.exitStatus()).isEqualTo('\n');
        }
    }

    @Test
    void unseededNumbersDifferFromRunToRun() {
        Guest guest = Guest.fromSource("""
                class Main {
                    public static void main(String[] args) {
                        System.out.println(new java.util.Random().nextLong());
                        System.out.println(new java.util.SplittableRandom().nextLong());
                        System.out.println(java.util.concurrent.ThreadLocalRandom.current().nextLong());
                    }
                }
                """);

        assertThat(guest.run(Configuration.stack()).out().lines().toList())
                .hasSize(3)
                .doesNotContainAnyElementsOf(
                        guest.run(Configuration.stack()).out().lines().toList());
    }
}
