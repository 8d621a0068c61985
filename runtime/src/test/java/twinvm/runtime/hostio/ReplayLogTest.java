package twinvm.runtime.hostio;

import static java.io.OutputStream.nullOutputStream;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayLogTest {
    private final ReplayLog log = new ReplayLog();

    @TempDir
    Path directory;

    @AfterEach
    void closeLog() {
        log.close();
    }

    private HostEnvironment startRecording(InputStream in) {
        return HostEnvironment.newRecording(log, in, nullOutputStream(), nullOutputStream());
    }

    private static HostEnvironment startReplay(ReplayLog source) {
        return HostEnvironment.newReplaying(source, nullOutputStream(), nullOutputStream());
    }

    private static Object read(HostEnvironment host, Object descriptor, long limit) {
        return host.execute(HostRequest.of(HostOperation.READ, descriptor, limit, HostRequest.CURRENT_POSITION));
    }

    private void append(HostEnvironment host, String text) {
        Object file = host.execute(HostRequest.of(
                HostOperation.OPEN_OUTPUT, directory.resolve("log").toString(), 1L));
        host.execute(HostRequest.of(
                HostOperation.WRITE, file, text.getBytes(StandardCharsets.UTF_8), HostRequest.CURRENT_POSITION));
        host.execute(HostRequest.of(HostOperation.CLOSE, file));
    }

    private static MappedRegion map(HostEnvironment host, Path file, long size) {
        Object descriptor = host.execute(HostRequest.of(HostOperation.OPEN_RANDOM_ACCESS, file.toString(), "rw"));
        return host.getMapping((Long) host.execute(HostRequest.of(HostOperation.MAP, descriptor, 1L, 0L, size)), size);
    }

    /** Reads and writes two mappings of one file, over more bytes than the log caches. */
    private static List<Long> useMappings(HostEnvironment host, Path file, long seed) {
        int size = 20 << 20;
        List<MappedRegion> regions = List.of(map(host, file, size), map(host, file, size));
        Random random = new Random(1);
        List<Long> values = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            long offset = random.nextInt(20) * (1L << 20) + random.nextInt(600);
            values.add(regions.get(random.nextInt(2)).get(offset, Long.BYTES));
            regions.get(random.nextInt(2)).put(offset, Long.BYTES, seed + random.nextLong());
        }
        regions.forEach(MappedRegion::unmap);
        host.close();
        return values;
    }

    @Test
    void mappedFilesReplayWithoutTheFileAndReportOtherWrites() throws IOException {
        Path file = directory.resolve("mapped");
        List<Long> recorded = useMappings(startRecording(InputStream.nullInputStream()), file, 0);
        Files.delete(file);
        HostEnvironment same = startReplay(log);
        HostEnvironment different = startReplay(log);

        assertThat(useMappings(same, file, 0)).isEqualTo(recorded).anyMatch(value -> value != 0);
        useMappings(different, file, 1);
        assertThat(same.getDivergence()).isNull();
        assertThat(different.getDivergence()).contains("mapped file");
        assertThat(file).doesNotExist();
    }

    private static List<Object> executeEveryKindOfRequest(HostEnvironment host, Path file) {
        List<Object> responses = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) {
            responses.add(host.readClock());
        }
        responses.add(host.execute(HostRequest.of(HostOperation.GENERATE_RANDOM_BYTES, 16L)));
        responses.add(read(host, 0L, 2));
        responses.add(read(host, host.execute(HostRequest.of(HostOperation.OPEN_INPUT, file.toString())), 1 << 20));
        responses.add(host.execute(HostRequest.of(HostOperation.READ_BASIC_ATTRIBUTES, file.toString(), 1L)));
        responses.add(host.execute(
                HostRequest.of(HostOperation.LIST_ENTRIES, file.getParent().toString())));
        responses.add(host.execute(HostRequest.of(HostOperation.REMOVE, file.toString())));
        responses.add(host.execute(HostRequest.of(HostOperation.REMOVE, file.toString())));
        return responses;
    }

    @Test
    void spilledLogReplaysAfterSaveAndLoad() throws IOException {
        byte[] content = new byte[500_000];
        new Random(1).nextBytes(content);
        Path file = Files.write(directory.resolve("data"), content);
        List<Object> recorded;
        try (HostEnvironment host = startRecording(new ByteArrayInputStream(new byte[] {1, 2, 3}))) {
            recorded = executeEveryKindOfRequest(host, file);
            assertThat(host.getNondeterminismSources())
                    .containsExactly(
                            NondeterminismSource.CLOCK,
                            NondeterminismSource.ENTROPY,
                            NondeterminismSource.STANDARD_INPUT,
                            NondeterminismSource.FILE_CHANGES);
        }
        assertThat(recorded.get(recorded.size() - 1)).isInstanceOf(HostFailure.class);
        log.save(directory.resolve("saved"));

        try (ReplayLog loaded = ReplayLog.load(directory.resolve("saved"));
                HostEnvironment host = startReplay(loaded)) {
            assertThat(Arrays.deepEquals(executeEveryKindOfRequest(host, file).toArray(), recorded.toArray()))
                    .isTrue();
        }
    }

    private String replayAndGetDivergence(Consumer<HostEnvironment> run) {
        HostEnvironment host = startReplay(log);
        try (host) {
            run.accept(host);
        }
        return host.getDivergence();
    }

    @Test
    void replayChangesNoFileAndReportsDivergence() {
        try (HostEnvironment host = startRecording(InputStream.nullInputStream())) {
            append(host, "once");
        }
        HostRequest removal =
                HostRequest.of(HostOperation.REMOVE, directory.resolve("log").toString());

        assertThat(replayAndGetDivergence(host -> append(host, "once"))).isNull();
        assertThat(replayAndGetDivergence(host -> append(host, "other")))
                .startsWith("wrote different bytes")
                .endsWith("log");
        assertThat(replayAndGetDivergence(host -> {})).startsWith("left out a change");
        assertThat(replayAndGetDivergence(host -> host.execute(removal))).contains("remove");
        assertThat(directory.resolve("log")).hasContent("once");
    }

    @Test
    void skippedQueriesDoNotHideLaterResponses() {
        try (HostEnvironment host = startRecording(InputStream.nullInputStream())) {
            for (int i = 0; i < 3_000; i++) {
                host.execute(HostRequest.of(
                        HostOperation.GET_LENGTH, directory.resolve("absent").toString()));
                if (i % 100 == 0) {
                    append(host, "x");
                }
            }
        }
        assertThat(replayAndGetDivergence(host -> IntStream.range(0, 30).forEach(i -> append(host, "x"))))
                .isNull();
    }

    @Test
    void recordedSleepAdvancesTheClockWithoutBlocking() {
        try (HostEnvironment host = startRecording(InputStream.nullInputStream())) {
            long before = host.readClock();
            host.awaitTime(host.computeDeadline(TimeUnit.DAYS.toNanos(1)), () -> false);
            assertThat(TimeUnit.NANOSECONDS.toHours(host.readClock() - before)).isEqualTo(24);
        }
    }

    @Test
    void inputIsReadyOnlyAfterBytesArrive() throws IOException {
        try (PipedOutputStream producer = new PipedOutputStream();
                HostEnvironment host = startRecording(new PipedInputStream(producer))) {
            assertThat(host.awaitInput(host.computeDeadline(0), () -> false)).isFalse();
            producer.write('y');
            producer.flush();
            assertThat(host.awaitInput(HostIo.NO_DEADLINE, () -> false)).isTrue();
            assertThat(read(host, 0L, 9)).isEqualTo(new byte[] {'y'});
        }
    }
}
