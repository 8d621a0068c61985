package twinvm.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Optimisation;
import twinvm.workbench.files.FilePaths;

/**
 * Every program under {@code src/test/conformance} must print what HotSpot printed: on both default VMs, at each level and with
 * each dispatch technique, and on the others as {@link MachineMatrix} selects. A new case is a {@code Name.java} with its {@code Name.out}, and a {@code Name.in} if it
 * reads.
 *
 * <p>Counts are checked between runs: a technique must execute the instructions of switch dispatch, and a level without
 * inlining must make the calls of the stack VM.
 *
 * <p>To narrow a run, give a regular expression for the tests' names: {@code -Dconformance='core/.* stack switch'}.
 */
class ConformanceTest {
    private static final Path ROOT = Path.of("src/test/conformance");
    private static final String COMPILE_IMMEDIATELY = "-XX:CompileThreshold=0";
    private static final String GC_STRESS = "-XX:+ScavengeALot";
    private static final Set<String> STRESSED = Set.of(
            "core/ArrayBasics",
            "core/FinallyAndResources",
            "core/LambdasAndConcat",
            "translator/LiveReferences",
            "translator/TryLocals",
            "translator/UntypedConstants");

    /** It recurses until the stack overflows, so its call count depends on the size of a frame. */
    private static final String OVERFLOWING_METHOD = "FinallyAndResources.dive()V";

    private static final Configuration STACK = Configuration.stack();
    private static final Configuration NAIVE = Configuration.register(Optimisation.NAIVE);
    private static final Configuration COPY = Configuration.register(Optimisation.COPY);
    private static final Configuration FULL = Configuration.register(Optimisation.FULL);

    @TestFactory
    Stream<DynamicNode> createTests() {
        List<Path> files = FilePaths.listFiles(ROOT, ".out", 2);
        return IntStream.range(0, files.size()).mapToObj(index -> new Case(files.get(index)).createTests(index));
    }

    /** One program, compiled once for all its runs. */
    private static final class Case {
        private final String name;
        private final Map<Configuration, Guest.Result> references = new HashMap<>();
        private final List<DynamicTest> tests = new ArrayList<>();
        private Guest guest;

        Case(Path expected) {
            name = ROOT.relativize(expected).toString().replace('\\', '/').replace(".out", "");
        }

        DynamicNode createTests(int index) {
            for (Configuration code : List.of(STACK, FULL)) {
                addTest(code);
                addTest(code.with(Dispatch.SUPER));
                addTest(code.with(Dispatch.INLINE), COMPILE_IMMEDIATELY);
            }
            addTest(NAIVE);
            addTest(COPY);
            addTest(FULL.with(Dispatch.INLINE));
            if (STRESSED.contains(name)) {
                addTest(STACK.with(Dispatch.SUPER), GC_STRESS);
                addTest(COPY, GC_STRESS);
                addTest(FULL.with(Dispatch.INLINE), GC_STRESS, COMPILE_IMMEDIATELY);
            }
            for (MachineMatrix.Setting setting : MachineMatrix.selectSettings(index, 1)) {
                addTest(
                        setting.configuration(),
                        STRESSED.contains(name) ? setting.withFlags(GC_STRESS) : setting.withFlags());
            }
            return DynamicContainer.dynamicContainer(name, tests);
        }

        private void addTest(Configuration configuration, String... flags) {
            String technique = configuration.dispatch().name().toLowerCase(Locale.ROOT);
            String title = String.join(" ", name, configuration.label(), technique, String.join(" ", flags))
                    .strip();
            if (title.matches(System.getProperty("conformance", ".*"))) {
                tests.add(DynamicTest.dynamicTest(title, () -> checkRun(configuration, List.of(flags))));
            }
        }

        private void checkRun(Configuration configuration, List<String> flags) throws IOException {
            boolean isReference = configuration.dispatch() == Dispatch.SWITCH && flags.isEmpty();
            Guest.Result result = isReference ? getReference(configuration) : runGuest(configuration, flags);

            assertThat(result.out().lines().toList())
                    .as("standard output; standard error was: %s", result.err())
                    .containsExactlyElementsOf(Files.readAllLines(resolveFile(".out")));
            assertThat(result.exitStatus()).isZero();
            if (!isReference && !flags.contains(GC_STRESS) && !flags.contains(MachineMatrix.ESCAPE_ANALYSIS)) {
                assertThat(result.run().app().instructions())
                        .as("application instructions, which must equal those under switch dispatch")
                        .isEqualTo(getReference(configuration.with(Dispatch.SWITCH))
                                .run()
                                .app()
                                .instructions());
            }
            if (isReference
                    && (configuration.opt() == Optimisation.NAIVE || configuration.opt() == Optimisation.COPY)) {
                assertThat(countCalls(result))
                        .as("calls of each method, which equal the stack VM's at a level that does not inline")
                        .isEqualTo(countCalls(getReference(STACK)));
            }
        }

        /** The run with switch dispatch and no flags, made on demand so that a narrowed test has its reference too. */
        private Guest.Result getReference(Configuration configuration) throws IOException {
            if (!references.containsKey(configuration)) {
                references.put(configuration, runGuest(configuration, List.of()));
            }
            return references.get(configuration);
        }

        private Guest.Result runGuest(Configuration configuration, List<String> flags) throws IOException {
            if (guest == null) {
                guest = Guest.fromFile(resolveFile(".java"))
                        .withInput(Files.exists(resolveFile(".in")) ? Files.readString(resolveFile(".in")) : "");
            }
            return guest.withFlags(Stream.concat(flags.stream(), Stream.of("-XX:+VerifyTranslation"))
                            .toArray(String[]::new))
                    .run(configuration);
        }

        private static Map<String, Long> countCalls(Guest.Result result) {
            return result.run().methods().stream()
                    .filter(method -> !method.name().equals(OVERFLOWING_METHOD))
                    .collect(Collectors.toMap(MethodCounts::name, MethodCounts::calls, Long::sum));
        }

        private Path resolveFile(String extension) {
            return ROOT.resolve(name + extension);
        }
    }
}
