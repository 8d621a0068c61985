package twinvm.workbench.trace.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceUsage;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.Run;
import twinvm.workbench.Workbench;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.trace.ClassHistory;
import twinvm.workbench.trace.HeapHistory;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceStep;
import twinvm.workbench.trace.TraceWindow;

/**
 * Checks every step of a recording against independent sources: the other machine, the real heap, {@code javap} and
 * {@code compare}.
 *
 * <p>By default it records generated programs and a seeded choice of the conformance programs. {@code
 * -Dtrace.programs=REGEX} records all whose test names match, with longer windows; {@code -Dtrace.seed=N} changes the
 * generated programs, the choice and each program's heap.
 */
class TracePropertyTest {
    private static final Path CONFORMANCE = Path.of("../integration-tests/src/test/conformance");
    private static final String NAME_PATTERN = System.getProperty("trace.programs");
    private static final long SEED = Long.getLong("trace.seed", 4);
    private static final int MAX_STEPS = NAME_PATTERN == null ? 1_000 : 3_000;
    private static final int GENERATED_COUNT = NAME_PATTERN == null ? 1 : 6;
    private static final int MAX_FAILURES = 3;
    private static final int CONFORMANCE_COUNT = 2;
    private static final List<List<String>> HEAPS = List.of(List.of("--heap=dalvik"), List.of("-Xmn512k"));

    /** Matches an instruction's pool index, and the kind and the text of its entry. */
    private static final Pattern JAVAP_REFERENCE = Pattern.compile("(?m)^ +\\d+: \\w+ +#(\\d+).*?// (\\w+) ?(.*)");

    private final Map<Path, String> listings = new HashMap<>();

    @TempDir
    Path directory;

    @TestFactory
    Stream<DynamicTest> createTests() throws IOException {
        List<Path> sources = new ArrayList<>(FilePaths.listFiles(CONFORMANCE, ".java", 2));
        if (NAME_PATTERN == null) {
            // The others spend seconds in the library.
            sources.removeIf(source -> !source.getParent().toString().matches(".*(core|translator)"));
            // It overflows its stack several times.
            sources.removeIf(source -> source.endsWith("FinallyAndResources.java"));
            Collections.shuffle(sources, new Random(SEED));
            sources.subList(CONFORMANCE_COUNT, sources.size()).clear();
        }
        for (int index = 0; index < GENERATED_COUNT; index++) {
            Path parent = Files.createDirectory(directory.resolve("seed" + (SEED + index)));
            sources.add(Files.writeString(
                    parent.resolve("Generated.java"), TracedProgramGenerator.generateSource(SEED + index)));
        }
        List<DynamicTest> tests = new ArrayList<>();
        List<DynamicTest> otherTests = new ArrayList<>();
        for (Path source : sources) {
            for (Optimisation level : List.of(Optimisation.COPY, Optimisation.FULL)) {
                String name = "%s/%s %s".formatted(source.getParent().getFileName(), source.getFileName(), level);
                List<String> flags = HEAPS.get(Math.floorMod(SEED + tests.size() + tests.size() / 2, HEAPS.size()));
                tests.add(DynamicTest.dynamicTest(
                        name, () -> checkProgram(source, Tracer.createDefaultConfigurations(level, List.of()), flags)));
                if (NAME_PATTERN != null || source.endsWith("Generated.java")) {
                    for (MachineVariant machine : Machines.listAllVariants()) {
                        List<Configuration> pair =
                                List.of(Configuration.stack(), machine.toConfiguration(level, List.of()));
                        if (!Machines.listDefaultVariants().contains(machine)) {
                            otherTests.add(DynamicTest.dynamicTest(
                                    name + " " + machine, () -> checkProgram(source, pair, flags)));
                        }
                    }
                }
            }
        }
        return Stream.concat(tests.stream(), otherTests.stream())
                .filter(test -> NAME_PATTERN == null || test.getDisplayName().matches(NAME_PATTERN));
    }

    private void checkProgram(Path source, List<Configuration> configurations, List<String> flags) throws IOException {
        String mainClass = source.getFileName().toString().replace(".java", "");
        Path classes = directory.resolve(source.getParent().getFileName() + mainClass);
        if (!Files.exists(classes)) {
            runTool("javac", "-g", "-encoding", "UTF-8", "-d", classes.toString(), source.toString());
        }
        Path inputFile = source.resolveSibling(mainClass + ".in");
        byte[] input = Files.exists(inputFile) ? Files.readAllBytes(inputFile) : new byte[0];
        List<HeapCheckingProbe> probes = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        try (Program program = Program.opener().open(classes.resolve(mainClass + ".class"))) {
            Trace trace = Tracer.recordTrace(
                    OpenProgram.of(program),
                    configurations,
                    new RunSettings(List.of(), flags, RunSettings.UNLIMITED, null),
                    new TraceWindow(MethodFilter.ALL, 0, MAX_STEPS, false, true),
                    new ByteArrayInputStream(input),
                    (vm, recorder) -> {
                        probes.add(new HeapCheckingProbe(vm, recorder));
                        return probes.getLast();
                    });
            List<Run> compared = new Workbench(program)
                    .flags(flags.toArray(String[]::new))
                    .input(new ByteArrayInputStream(input))
                    .output(OutputStream.nullOutputStream(), OutputStream.nullOutputStream())
                    .compare(configurations)
                    .runs();

            PairChecker pairs = new PairChecker(trace);
            pairs.failures.stream().limit(MAX_FAILURES).forEach(failures::add);
            assertThat(pairs.pairCount).isGreaterThan(trace.syncPoints().length / 4);
            assertThat(pairs.variableCount > 0 || configurations.getLast().opt() == Optimisation.FULL)
                    .isTrue();
            for (int index = 0; index < configurations.size(); index++) {
                MachineTrace machineTrace = trace.machineTraces().get(index);
                HeapCheckingProbe probe = probes.get(index);
                String label = configurations.get(index).label();
                assertThat(probe.checkedPathCount).isPositive();
                Stream.of(
                                probe.failures.stream(),
                                findWrongOccupancy(machineTrace.heap(), probe.usage),
                                findWrongPoolEntries(machineTrace, classes),
                                findWrongCounters(machineTrace, compared.get(index)))
                        .flatMap(messages -> messages.limit(MAX_FAILURES))
                        .forEach(message -> failures.add(label + ": " + message));
            }
        }
        assertThat(failures).as("with %s", flags).isEmpty();
    }

    private static Stream<String> findWrongCounters(MachineTrace trace, Run compared) {
        long stepCount = trace.steps().stream().filter(TraceStep::isCounted).count();
        long instructionCount = compared.app().instructions();
        List<Object> expected = List.of(instructionCount, compared.app(), compared.library());
        List<Object> actual = List.of(
                trace.truncated() ? instructionCount : stepCount,
                trace.run().app(),
                trace.run().library());
        return IntStream.range(0, expected.size())
                .filter(index -> !actual.get(index).equals(expected.get(index)))
                .mapToObj(index -> "expected count %s, found %s".formatted(expected.get(index), actual.get(index)));
    }

    /** Describes each position at which the drawn usage or address map differs from {@code realUsage}. */
    private static Stream<String> findWrongOccupancy(HeapHistory heap, Map<Integer, List<SpaceUsage>> realUsage) {
        NavigableMap<Integer, List<SpaceUsage>> drawnUsage = new TreeMap<>();
        heap.usage().forEach(usage -> drawnUsage.put(usage.position(), usage.spaces()));
        NavigableMap<Integer, Long> mappedWords = new TreeMap<>(Map.of(0, 0L));
        Map<Integer, Long> wordsByCollection = new HashMap<>();
        for (HeapHistory.Occupancy change : heap.occupancy()) {
            long words = change.extents().stream()
                    .mapToLong(HeapHistory.Extent::usedWords)
                    .sum();
            mappedWords.put(change.position(), wordsByCollection.merge(change.collectionCount(), words, Long::sum));
        }
        return realUsage.entrySet().stream().flatMap(real -> {
            List<SpaceUsage> drawn = drawnUsage.floorEntry(real.getKey()).getValue();
            long mappedBytes =
                    ObjectLayout.toBytes(mappedWords.floorEntry(real.getKey()).getValue());
            long freeListBytes = real.getValue().stream()
                    .filter(usage -> usage.space().policy() == SpaceDescriptor.Policy.FREE_LIST)
                    .mapToLong(SpaceUsage::used)
                    .sum();
            return drawn.equals(real.getValue()) && mappedBytes == freeListBytes
                    ? Stream.empty()
                    : Stream.of("expected %s, found %s and a map of %d bytes".formatted(real, drawn, mappedBytes));
        });
    }

    /** Describes each pool entry that is not both in the trace and in the listing of {@code javap}. */
    private Stream<String> findWrongPoolEntries(MachineTrace trace, Path classes) {
        return trace.classes().stream().filter(ClassHistory::application).flatMap(type -> {
            Path file = classes.resolve(type.name() + ".class");
            if (!Files.exists(file)) {
                return Stream.empty();
            }
            Map<Integer, String> expected = JAVAP_REFERENCE
                    .matcher(listings.computeIfAbsent(file, _ -> runTool("javap", "-v", "-p", file.toString())))
                    .results()
                    .collect(Collectors.toMap(
                            match -> Integer.valueOf(match.group(1)),
                            match -> formatJavapPattern(match.group(2), match.group(3)),
                            (first, _) -> first));
            List<String> wrong = new ArrayList<>();
            for (ClassHistory.Constant constant : type.constants()) {
                String pattern = expected.remove(constant.poolIndex());
                if (pattern == null || !constant.symbol().matches(pattern)) {
                    wrong.add("%s: expected %s, found %s".formatted(type.name(), pattern, constant));
                }
            }
            expected.forEach((index, pattern) -> wrong.add(type.name() + " lacks #" + index + " " + pattern));
            return wrong.stream();
        });
    }

    /** {@code javap} omits the class's own name as an owner, quotes some names, and escapes strings. */
    private static String formatJavapPattern(String kind, String text) {
        String name = text.replace("\"", "");
        return "(?is)" + kind.replace("Interface", "").replaceFirst("^int$", "Integer") + " "
                + switch (kind) {
                    case "Field", "Method", "InterfaceMethod" -> "(.*\\.)?" + Pattern.quote(name.replace(":(", "("));
                    case "InvokeDynamic" -> Pattern.quote(name.split(":", 2)[1].replace(":(", "(")) + ".*";
                    case "class", "int" -> Pattern.quote(name);
                    case "long", "float", "double" -> Pattern.quote(name.substring(0, name.length() - 1));
                    default -> text.matches("[\\w ]*") ? text + " *" : ".*";
                };
    }

    private static String runTool(String name, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(writer, writer, arguments))
                .as("%s", output)
                .isZero();
        return output.toString();
    }
}
