package twinvm.regvm.dalvik.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import twinvm.regvm.dalvik.code.DalvikDisassembler;

/**
 * {@code container.dex} is a dex 041 container of two logical files. D8 9.5 wrote it with {@code
 * -Dcom.android.tools.r8.dexContainerExperiment=true} from two classes, each with a method {@code getName} that returns
 * the class's name; a main-dex list put them in separate files.
 */
class DexContainerTest {
    @Test
    void readsEveryLogicalFile() throws IOException {
        DexClasses classes = new DexClasses(List.of(new DexImage("container.dex", readContainer())));

        assertThat(classes.getNames()).containsExactly("First", "Second");
        for (String name : classes.getNames()) {
            assertThat(DalvikDisassembler.formatMethod(
                            classes.findClass(name).readCode("getName", "()Ljava/lang/String;")))
                    .contains('"' + name + '"');
        }
    }

    @Test
    void rejectsAContainerWhoseLastFileIsMalformed() throws IOException {
        byte[] bytes = readContainer();
        byte[] truncated = Arrays.copyOf(bytes, bytes.length - 4);
        bytes[bytes.length - 1] ^= 1;

        assertThatThrownBy(() -> new DexImage("container.dex", bytes).readTypes())
                .hasMessageContaining("checksum");
        assertThatThrownBy(() -> new DexImage("container.dex", truncated).readTypes())
                .hasMessageContaining("its header says " + bytes.length);
    }

    private static byte[] readContainer() throws IOException {
        try (InputStream in = DexContainerTest.class.getResourceAsStream("container.dex")) {
            return in.readAllBytes();
        }
    }
}
