package twinvm.workbench.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.workbench.InputException;

class OutputFileTest {
    @TempDir
    Path directory;

    @Test
    void failedWriteKeepsTheOldContentAndLeavesNoTemporaryFile() throws IOException {
        Path path = Files.writeString(directory.resolve("report.json"), "old");

        assertThatThrownBy(() -> new OutputFile(path, List.of()).write(out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }))
                .isInstanceOf(InputException.class)
                .hasMessage(path + ": disk full");

        assertThat(path).hasContent("old");
        assertThat(directory.toFile().list()).containsExactly("report.json");
    }

    @Test
    void inputIsRejectedUnderAnotherName() throws IOException {
        Path input = Files.writeString(directory.resolve("app.dex"), "code");

        assertThatThrownBy(() -> new OutputFile(directory.resolve("./app.dex"), List.of(input)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("is an input");
    }
}
