package twinvm.integration.dex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static twinvm.integration.dex.WrittenDexTest.CONFORMANCE;

import com.android.dx.command.dexer.DxContext;
import com.android.dx.command.dexer.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;

/** Code from Android's dx, which shares nothing with twinvm's translator. */
class ForeignDexTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"core/StackShuffles", "core/FinallyAndResources", "translator/TryLocals"})
    void printsWhatHotSpotPrinted(String name) throws IOException {
        WrittenDexTest.assertConforms(Guest.fromFile(compileWithDx(name)), name);
    }

    @Test
    void corruptArchiveIsOpenedOrRejectedByName() throws IOException {
        byte[] original = Files.readAllBytes(compileWithDx("core/StackShuffles"));
        Path corruptFile = directory.resolve("StackShuffles.apk");
        Random random = new Random(3);
        int rejectedCount = 0;
        for (int mutant = 0; mutant < 300; mutant++) {
            byte[] bytes =
                    mutant % 10 == 0 ? Arrays.copyOf(original, 1 + random.nextInt(original.length)) : original.clone();
            // The directory, at the end, is what a reader trusts most.
            bytes[bytes.length - 1 - random.nextInt(Math.min(bytes.length, mutant % 2 == 0 ? 200 : bytes.length))] ^=
                    (byte) (1 + random.nextInt(255));
            try (Program program = Program.open(Files.write(corruptFile, bytes))) {
                assertThat(program.mainClass()).isEqualTo("StackShuffles");
            } catch (InputException e) {
                assertThat(e).hasMessageStartingWith(corruptFile.toString());
                rejectedCount++;
            }
        }
        assertThat(rejectedCount).isGreaterThan(100);
    }

    @Test
    void stackVmRejectsDex() throws IOException {
        Guest guest = Guest.fromFile(compileWithDx("core/StackShuffles"));
        assertThatThrownBy(() -> guest.run(Configuration.stack()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("register VM");
    }

    private Path compileWithDx(String name) throws IOException {
        String classes = Files.createDirectories(directory.resolve("classes")).toString();
        String source = CONFORMANCE.resolve(name + ".java").toString();
        WrittenDexTest.runTool("javac", "--release", "8", "-Xlint:-options", "-proc:none", "-d", classes, source);
        DxContext context = new DxContext();
        Main.Arguments arguments = new Main.Arguments(context);
        Path archive = directory.resolve(Path.of(name).getFileName() + ".apk");
        arguments.parseFlags(new String[] {"--min-sdk-version=26", "--output=" + archive});
        arguments.fileNames = new String[] {classes};
        arguments.makeOptionsObjects();
        assertThat(new Main(context).runDx(arguments)).isZero();
        return archive;
    }
}
