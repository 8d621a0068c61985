package twinvm.runtime.hostio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static twinvm.runtime.hostio.HostRequest.CURRENT_POSITION;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostEnvironmentTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final HostEnvironment host = HostEnvironment.newLive(new ByteArrayInputStream(toBytes("input")), out, err);

    @TempDir
    Path directory;

    @AfterEach
    void closeHost() {
        host.close();
    }

    private static byte[] toBytes(String text) {
        return text.getBytes(UTF_8);
    }

    private Object execute(HostOperation operation, Object... arguments) {
        return host.execute(HostRequest.of(operation, arguments));
    }

    @Test
    void standardOutputAndItsDevicePathsWriteToTheStreamsOfTheRun() {
        execute(HostOperation.WRITE, 1L, toBytes("out"), CURRENT_POSITION);
        execute(
                HostOperation.WRITE,
                execute(HostOperation.OPEN_OUTPUT, "/dev/stderr", 0L),
                toBytes("err"),
                CURRENT_POSITION);

        assertThat(out.toString(UTF_8)).isEqualTo("out");
        assertThat(err.toString(UTF_8)).isEqualTo("err");
        assertThat(host.getNondeterminismSources()).isEmpty();
    }

    @Test
    void standardInputIsReadUpToTheLimitAndCannotSeek() {
        assertThat(execute(HostOperation.READ, 0L, 2L, CURRENT_POSITION)).isEqualTo(toBytes("in"));
        assertThat(execute(HostOperation.GET_AVAILABLE, 0L)).isEqualTo(3L);
        assertThat(execute(HostOperation.SEEK, 0L, 0L))
                .isEqualTo(new HostFailure("IOException", "Illegal seek", null, null));
        assertThat(execute(HostOperation.READ, 0L, 9L, CURRENT_POSITION)).isEqualTo(toBytes("put"));
        assertThat(execute(HostOperation.READ, 0L, 9L, CURRENT_POSITION)).isNull();
        assertThat(host.getNondeterminismSources()).containsExactly(NondeterminismSource.STANDARD_INPUT);
    }

    @Test
    void positionalAccessLeavesTheFilePositionUnchanged() {
        Path file = directory.resolve("data");
        Object descriptor = execute(HostOperation.OPEN_RANDOM_ACCESS, file.toString(), "rw");

        execute(HostOperation.WRITE, descriptor, toBytes("abcd"), CURRENT_POSITION);
        execute(HostOperation.WRITE, descriptor, toBytes("X"), 1L);

        assertThat(execute(HostOperation.READ, descriptor, 2L, 0L)).isEqualTo(toBytes("aX"));
        assertThat(execute(HostOperation.GET_POSITION, descriptor)).isEqualTo(4L);
        execute(HostOperation.CLOSE, descriptor);
        assertThat(execute(HostOperation.GET_SIZE, descriptor)).isInstanceOf(HostFailure.class);
        assertThat(file).hasContent("aXcd");
    }

    @Test
    void failureHasTheClassAndMessageOfTheHostException() {
        String absent = directory.resolve("absent").toString();
        String expectedMessage =
                catchThrowable(() -> new FileInputStream(absent)).getMessage();

        assertThat(execute(HostOperation.OPEN_INPUT, absent))
                .isEqualTo(new HostFailure("FileNotFoundException", expectedMessage, null, null));
        assertThat(execute(HostOperation.REMOVE, absent))
                .isEqualTo(new HostFailure("NoSuchFileException", absent, null, null));
    }

    @Test
    void forbiddenFileChangeThrowsAndLeavesTheFileUnchanged() throws IOException {
        Path file = Files.writeString(directory.resolve("data"), "content");

        host.forbidFileChanges();

        assertThat(execute(HostOperation.GET_LENGTH, file.toString())).isEqualTo(7L);
        assertThatThrownBy(() -> execute(HostOperation.OPEN_OUTPUT, file.toString(), 0L))
                .isInstanceOf(FileChangeException.class);
        assertThat(file).hasContent("content");
    }
}
