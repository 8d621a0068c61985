package twinvm.integration.dex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static twinvm.integration.dex.SmaliProgramsTest.REGISTER;
import static twinvm.integration.dex.SmaliProgramsTest.TOUR;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.Workbench;
import twinvm.workbench.dexfile.DexOutput;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

/**
 * A randomly mutated input is rejected by name, or runs without crashing twinvm. {@code -Dmutants} sets their number.
 */
@Timeout(900)
class MutantsTest {
    private static final int MUTANTS = Integer.getInteger("mutants", 200);
    /** Registers, types, the endings of opcodes, and labels. Each is replaced by another of its kind. */
    private static final List<Pattern> KINDS = Stream.of(
                    "\\b[vp]\\d\\b", "\\[*L[\\w/]+;|\\[[IJBSZC]", "-(wide|object|byte|char|short)\\b", " :\\w+")
            .map(Pattern::compile)
            .toList();

    @TempDir
    Path directory;

    @Test
    void verifiedMutantCannotCrashTheVm() throws IOException {
        String original = Files.readString(TOUR);
        Files.copy(TOUR.resolveSibling("Base.smali"), directory.resolve("Base.smali"));
        Random random = new Random(4);
        List<Boolean> ran = new ArrayList<>();
        for (int mutant = 0; mutant < MUTANTS / 20; mutant++) {
            List<MatchResult> matches =
                    KINDS.get(mutant % KINDS.size()).matcher(original).results().toList();
            MatchResult match = matches.get(random.nextInt(matches.size()));
            String replacement = matches.get(random.nextInt(matches.size())).group();
            Path file = Files.writeString(
                    directory.resolve("Tour.smali"),
                    new StringBuilder(original).replace(match.start(), match.end(), replacement));
            assertThatCode(() -> ran.add(isAccepted(() -> runProgram(file))))
                    .as("%s for %s at character %d", replacement, match.group(), match.start())
                    .doesNotThrowAnyException();
        }
        assertThat(ran).contains(true, false);
    }

    @Test
    void corruptClassIsTranslatedOrRejected() throws IOException {
        WrittenDexTest.runTool(
                "javac", "-g", "-proc:none", "-d", directory.toString(), WrittenDexTest.SUGAR.toString());
        Random random = new Random(5);
        List<Boolean> written = new ArrayList<>();
        for (int mutant = 0; mutant < MUTANTS; mutant++) {
            byte[] bytes = Files.readAllBytes(directory.resolve(mutant % 2 == 0 ? "Sugar.class" : "Sugar$Point.class"));
            bytes[random.nextInt(bytes.length)] += (byte) (random.nextBoolean() ? 1 : random.nextInt());
            Path file = Files.write(directory.resolve("Mutant.class"), bytes);
            assertThatCode(() -> written.add(isAccepted(() -> translate(file))))
                    .as("mutant %d", mutant)
                    .doesNotThrowAnyException();
        }
        assertThat(written).contains(true, false);
    }

    private static void runProgram(Path file) {
        try (Program program = Program.open(file)) {
            new Workbench(program)
                    .flags("-Xmx8m")
                    .maxInstructions(3_000_000)
                    .output(OutputStream.nullOutputStream(), OutputStream.nullOutputStream())
                    .run(REGISTER);
        }
    }

    private void translate(Path file) {
        try (ProgramCode code = new ProgramOpener(Program.opener()).open(file)) {
            new DexOutput(List.of(code), TranslatorOptions.FULL).writeSmali(directory.resolve("smali"));
        }
    }

    private boolean isAccepted(Runnable action) {
        try {
            action.run();
            return true;
        } catch (InputException e) {
            assertThat(e).hasMessageContaining(directory.toString());
            return false;
        }
    }
}
