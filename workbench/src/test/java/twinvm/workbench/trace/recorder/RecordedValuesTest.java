package twinvm.workbench.trace.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.trace.ContentSnapshot;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.ObjectHistory;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceWindow;

/** Checks how a recording displays primitive values and the library's collections, and where its window starts. */
class RecordedValuesTest {
    @TempDir
    Path directory;

    @Test
    void temporariesAndConstantsHaveTheirSourceTypes() throws IOException {
        Trace trace = recordTrace("""
                class T {
                    static boolean isUpper(char c) { return c < 'a'; }
                    static void use(boolean b, char c, int n, float f, double d) {}
                    public static void main(String[] args) {
                        boolean[] flags = new boolean[2];
                        use(flags[args.length] | isUpper("AB".charAt(1)), 'x', "C".charAt(0) + 3, 2.5f, 0.1);
                    }
                }""", Optimisation.COPY, 0);

        for (MachineTrace machine : trace.machineTraces()) {
            assertThat(machine.steps().stream()
                            .flatMap(
                                    step -> Arrays.stream(machine.getFrame(step).cells())
                                            .boxed()))
                    .map(value -> machine.formatValue(value, 0))
                    .contains("false", "true", "'B'", "'a'", "'x'", "'C'", "70", "2.5", "0.1")
                    .doesNotContain("66", "97", "120", "67", "'F'");
        }
        assertThat(trace.machineTraces().getLast().methods())
                .flatMap(method -> method.instructions().stream()
                        .map(InstructionView::text)
                        .toList())
                .anyMatch(text -> text.matches("const/high16 .* # 2\\.5"))
                .anyMatch(text -> text.matches("const-wide .* # 0\\.1"));
    }

    @Test
    void windowInAnUnrolledLoopStartsInTheSameIteration() throws IOException {
        Trace trace = recordTrace("""
                class T {
                    public static void main(String[] args) {
                        int[] data = new int[args.length + 101];
                        for (int i = 0; i < data.length; i++) {
                            data[i] = i * i;
                        }
                    }
                }""", Optimisation.FULL, 500);
        MachineTrace aligned = trace.machineTraces().getLast();

        assertThat(aligned.getMethod(aligned.steps().getFirst()).passes().generated())
                .containsValue("unroll-loops");
        assertThat(trace.machineTraces())
                .map(machine -> machine.steps().stream()
                        .filter(step ->
                                machine.getInstruction(step).getMnemonic().contains("mul"))
                        .map(step -> machine.formatValue(step.writtenValues()[0], 0))
                        .toList())
                .satisfies(squares -> assertThat(squares.getLast()).isNotEmpty().isEqualTo(squares.getFirst()));
        assertThat(new PairChecker(trace).failures).isEmpty();
    }

    @Test
    void exceptionReferencesItsCause() throws IOException {
        MachineTrace machine =
                recordTrace("""
                class T {
                    public static void main(String[] args) {
                        Error cause = new Error();
                        Exception wrapper = new Exception(cause);
                    }
                }""", Optimisation.COPY, 0).machineTraces().getFirst();

        assertThat(machine.heap().objects())
                .filteredOn(object -> object.fieldNames().equals(List.of("cause")))
                .map(object ->
                        machine.formatValue(object.contents().getLast().values().getFirst(), 0))
                .containsExactly("null", "Error#1");
    }

    /** The guest prints each collection with its own iterator. */
    @Test
    void membersOfLibraryCollectionsEqualThoseThatTheGuestPrints() throws IOException {
        Trace trace = recordTrace("""
                import java.util.*;
                import java.util.concurrent.*;
                class T {
                    enum Color { RED, GREEN, BLUE }
                    static class Cache extends LinkedHashMap<String, Integer> {}
                    static Object[] all;
                    static Object fill(Collection<String> c) {
                        c.addAll(List.of("x", "b", "a"));
                        c.remove("x");
                        c.add("c");
                        return c;
                    }
                    static Object fill(Map<? super String, ? super Integer> m) {
                        m.putAll(Map.of("a", 1));
                        m.put("x", 0);
                        m.put("b", 2);
                        m.remove("x");
                        return m;
                    }
                    public static void main(String[] args) {
                        Map<Color, Integer> colors = new EnumMap<>(Color.class);
                        colors.put(Color.BLUE, 1);
                        colors.put(Color.RED, null);
                        Map<Long, Integer> treeBin = new ConcurrentHashMap<>(64);
                        java.util.stream.LongStream.range(0, 9).forEach(n -> treeBin.put(n << 32 | n, 1));
                        all = new Object[] {
                            colors, treeBin, EnumSet.of(Color.RED, Color.BLUE),
                            EnumSet.of(Character.UnicodeScript.LATIN, Character.UnicodeScript.UNKNOWN),
                            fill(new ConcurrentHashMap<>()), fill(new ConcurrentSkipListMap<>()), fill(new Cache()),
                            fill(new IdentityHashMap<>()), fill(new Properties()), fill(new Hashtable<>()),
                            fill(new HashMap<>()), fill(new WeakHashMap<>()), fill(new Stack<>()), fill(new TreeSet<>()),
                            fill(new ArrayBlockingQueue<>(3)), fill(new LinkedBlockingQueue<>()),
                            fill(new LinkedBlockingDeque<>()), fill(new PriorityBlockingQueue<>()),
                            fill(new ConcurrentLinkedQueue<>()), fill(new ConcurrentLinkedDeque<>()),
                            fill(new ConcurrentSkipListSet<>()), fill(new CopyOnWriteArraySet<>()),
                            fill(ConcurrentHashMap.newKeySet()), fill(Collections.newSetFromMap(new HashMap<>())),
                            new ArrayList<>(List.of(1, 2, 3)).subList(1, 3), Collections.nCopies(2, "z"),
                            List.of(1), Set.of(7), Map.of("a", 1, "b", 2), Collections.singletonMap("a", 1)
                        };
                        for (Object collection : all) {
                            System.out.println(collection);
                        }
                    }
                }""", Optimisation.COPY, 0);
        MachineTrace machine = trace.machineTraces().getFirst();
        ObjectHistory all = machine.heap().objects().stream()
                .filter(object -> object.type().equals("Object[]"))
                .findFirst()
                .orElseThrow();
        String output =
                machine.output().stream().map(MachineTrace.OutputChunk::text).collect(Collectors.joining());

        assertThat(all.contents().getLast().values())
                .map(value -> sortMembers(formatContents(machine, value)))
                .containsExactlyElementsOf(output.lines()
                        .map(line -> sortMembers(line.substring(1, line.length() - 1)))
                        .toList());
    }

    /** The iteration order of {@code Map.of} is not that of its table. */
    private static List<String> sortMembers(String members) {
        return Arrays.stream(members.split(", ")).sorted().toList();
    }

    private static String formatContents(MachineTrace machine, int value) {
        if (value >= 0) {
            return machine.formatValue(value, 0);
        }
        ObjectHistory object = machine.heap().getObject(-value);
        ContentSnapshot contents = object.contents().getLast();
        List<String> members = contents.values().stream()
                .map(member -> formatContents(machine, member))
                .toList();
        return switch (object.contentKind()) {
            case FIELDS -> contents.summary().replace("\"", "");
            case WEAK_FIELDS -> String.join("=", members);
            case ELEMENTS ->
                IntStream.range(0, contents.length()).mapToObj(members::get).collect(Collectors.joining(", "));
            case ENTRIES ->
                IntStream.range(0, contents.length())
                        .mapToObj(index -> members.get(2 * index) + "=" + members.get(2 * index + 1))
                        .collect(Collectors.joining(", "));
        };
    }

    private Trace recordTrace(String source, Optimisation level, int stepsToSkip) throws IOException {
        try (Program program =
                Program.opener().withLocalNames().open(Files.writeString(directory.resolve("T.java"), source))) {
            return Tracer.recordTrace(
                    OpenProgram.of(program),
                    Tracer.createDefaultConfigurations(level, List.of()),
                    new RunSettings(List.of(), List.of(), RunSettings.UNLIMITED, null),
                    new TraceWindow(MethodFilter.ALL, stepsToSkip, 5_000, false, false),
                    InputStream.nullInputStream());
        }
    }
}
