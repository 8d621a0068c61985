package twinvm.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.util.Textifier;
import org.objectweb.asm.util.TraceMethodVisitor;
import twinvm.integration.MachineMatrix;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.dexfile.DexOutput;
import twinvm.workbench.jarfile.JarOutput;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

/**
 * Random methods must do on every VM, level and dispatch technique what they do on HotSpot. A failure is shrunk.
 *
 * <p>For a long run, set {@code -Dfuzz.methods=100000}. {@code -Dfuzz.seed} is the seed of the first method, and {@code
 * -Dfuzz.subjects} a regular expression that the names of the targets must contain. {@code -Dfuzz.settings} is the number of settings of the {@link MachineMatrix} for each batch.
 */
class RandomProgramsTest {
    private static final int METHODS_IN_BATCH = 2500;
    private static final int SETTINGS_IN_BATCH = Integer.getInteger("fuzz.settings", 3);
    private static final long START = Long.getLong("fuzz.seed", 0);
    private static final long END = START + Long.getLong("fuzz.methods", 100);
    private static final String COMPILE_IMMEDIATELY = "-XX:CompileThreshold=0";
    private static final Configuration FULL = Configuration.register(Optimisation.FULL);

    @TempDir
    Path directory;

    @Test
    void randomSourceBehavesAsOnHotSpot() throws IOException {
        for (long first = START; first < END; first += METHODS_IN_BATCH) {
            MethodBatch batch = generateBatch(first, Math.min(first + METHODS_IN_BATCH, END));
            for (FuzzTarget target : createTargets(first)) {
                Optional<FuzzTarget.Difference> difference = target.findFirstDifference(batch);
                if (difference.isPresent()) {
                    long seed = first + difference.get().number();
                    fail("Seed " + seed + " shrinks to:\n"
                            + FailureShrinker.shrinkAndDescribe(target, batch, difference.get(), directory));
                }
            }
            System.out.println(first + batch.bodies().size() - START + " random methods agree");
        }
    }

    @Test
    void randomBytecodeBehavesAsOnHotSpot() throws IOException {
        for (long first = START; first < END; first += METHODS_IN_BATCH) {
            MethodBatch batch =
                    MethodBatch.fromRandomBytecode(first, (int) Math.min(METHODS_IN_BATCH, END - first), directory);
            for (FuzzTarget target : createTargets(first)) {
                FuzzTarget.Difference difference =
                        target.findFirstDifference(batch).orElse(null);
                if (difference != null) {
                    long seed = first + difference.number();
                    Textifier listing = new Textifier();
                    BytecodeGenerator.write(seed, new TraceMethodVisitor(listing));
                    fail("Seed " + seed + ":\n"
                            + listing.getText().stream().map(String::valueOf).collect(Collectors.joining())
                            + difference.describe(target, batch));
                }
            }
        }
    }

    @Test
    void failureIsShrunkToItsCause() throws IOException {
        SyntaxNode cause = SyntaxNode.ofLeaf(NodeType.STATEMENT, "sharedLong = 42;\n");
        MethodBatch batch = MethodBatch.compile(
                List.of(SyntaxNode.ofBlock(
                        List.of(cause, MethodGenerator.generateBody(1), MethodGenerator.generateBody(2)))),
                directory);
        FuzzTarget faulty = new FuzzTarget("faulty", (classes, out) -> {
            String[] methods = Files.readString(directory.resolve(MethodBatch.MAIN + ".java"))
                    .split("long m\\d");
            List<String> lines = MethodBatch.runOnHost(classes);
            for (int number = 0; number < lines.size(); number++) {
                out.println(methods[number + 1].contains(cause.template()) ? "wrong" : lines.get(number));
            }
        });

        assertThat(FailureShrinker.shrinkAndDescribe(
                        faulty, batch, faulty.findFirstDifference(batch).orElseThrow(), directory))
                .contains("long h = 0; \nsharedLong = 42;\nreturn h;")
                .endsWith("faulty: wrong");
    }

    private MethodBatch generateBatch(long firstSeed, long endSeed) throws IOException {
        return MethodBatch.compile(
                LongStream.range(firstSeed, endSeed)
                        .mapToObj(MethodGenerator::generateBody)
                        .toList(),
                directory);
    }

    /** Checking the translator after each pass doubles its time, so only a run's first batch does. */
    private static List<FuzzTarget> createTargets(long firstSeed) {
        String checked = firstSeed == START ? "-XX:+VerifyTranslation" : "-XX:-VerifyTranslation";
        List<FuzzTarget> targets = new ArrayList<>();
        for (Dispatch dispatch : Dispatch.values()) {
            targets.add(FuzzTarget.of(Configuration.stack().with(dispatch), COMPILE_IMMEDIATELY));
            targets.add(FuzzTarget.of(FULL.with(dispatch), checked, COMPILE_IMMEDIATELY));
        }
        targets.add(FuzzTarget.of(Configuration.register(Optimisation.NAIVE), checked));
        targets.add(FuzzTarget.of(Configuration.register(Optimisation.COPY), checked));
        targets.add(FuzzTarget.of(FULL, checked, "-XX:+DoEscapeAnalysis"));
        targets.add(FuzzTarget.of(FULL.with(Dispatch.INLINE), "-XX:+ScavengeALot", COMPILE_IMMEDIATELY));
        for (MachineMatrix.Setting setting : MachineMatrix.selectSettings(
                (int) (firstSeed / METHODS_IN_BATCH) * SETTINGS_IN_BATCH, SETTINGS_IN_BATCH)) {
            targets.add(FuzzTarget.of(setting.configuration(), setting.withFlags(checked)));
        }
        targets.add(new FuzzTarget("written dex", RandomProgramsTest::runAsDex));
        targets.add(new FuzzTarget("written jar", RandomProgramsTest::runAsJar));
        targets.removeIf(target -> !target.name().matches(".*(" + System.getProperty("fuzz.subjects", "") + ").*"));
        return targets;
    }

    /** HotSpot verifies and runs the optimized class files. */
    private static void runAsJar(Path classes, PrintStream out) throws IOException {
        Path jar = classes.resolveSibling("batch.jar");
        try (ProgramCode code = new ProgramOpener(Program.opener()).open(classes)) {
            new JarOutput(List.of(code), TranslatorOptions.FULL).writeJar(jar);
        }
        MethodBatch.runOnHost(jar).forEach(out::println);
    }

    /** This way the code is encoded, read back and verified as well. */
    private static void runAsDex(Path classes, PrintStream out) {
        Path archive = classes.resolveSibling("batch.apk");
        try (ProgramCode code = new ProgramOpener(Program.opener()).open(classes)) {
            new DexOutput(List.of(code), TranslatorOptions.FULL).writeDex(archive);
        }
        FuzzTarget.run(archive, out, FULL);
    }
}
