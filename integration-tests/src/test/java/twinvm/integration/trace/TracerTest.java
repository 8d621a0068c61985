package twinvm.integration.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.dispatch.operations.Operation;
import twinvm.runtime.gc.serial.SerialSpaces;
import twinvm.runtime.heap.PromotionReason;
import twinvm.runtime.threads.GuestThread;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.trace.ContentSnapshot;
import twinvm.workbench.trace.FrameSnapshot;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.ObjectHistory;
import twinvm.workbench.trace.ThreadHistory;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceStep;
import twinvm.workbench.trace.TraceWindow;
import twinvm.workbench.trace.recorder.Tracer;

class TracerTest {
    private static final TraceWindow WHOLE_RUN = new TraceWindow(MethodFilter.ALL, 0, 10_000, false, false);

    private static final String INFINITE_LOOP = """
            class T {
                static int square(int n) { return n * n; }
                public static void main(String[] args) {
                    for (int i = 0, sum = 0; ; i++) {
                        sum += square(i);
                    }
                }
            }""";

    @TempDir
    Path directory;

    @Test
    void recordsJavaValuesAndInstructionCountsOnEveryMachine() throws IOException {
        Trace trace = recordTrace("""
                class T {
                    static class Late { static long big = 1L << 40; }
                    static synchronized double half(long v) { return v / 2.0; }
                    static int divide(int a, int b) { return a / b; }
                    static void use(Object o, float f, double d, int n) {}
                    public static void main(String[] args) throws Exception {
                        float f = 1.5f;
                        double d = half(Late.big) + f;
                        Object o = null;
                        int n = System.in.read();
                        try {
                            n = divide(n, 0);
                        } catch (ArithmeticException e) {
                            o = e.getMessage();
                        }
                        use(o, f, d, n);
                    }
                }""", Optimisation.COPY, WHOLE_RUN);

        for (MachineTrace machineTrace : trace.machineTraces()) {
            assertThat(getVariableValues(machineTrace, "f")).containsExactly("1.5");
            assertThat(getVariableValues(machineTrace, "d")).containsExactly(Double.toString((1L << 40) / 2.0 + 1.5f));
            assertThat(getVariableValues(machineTrace, "o")).contains("\"/ by zero\"");
            assertThat(getVariableValues(machineTrace, "n"))
                    .as("both VMs read the one byte of input")
                    .containsExactly("65");
            assertThat(machineTrace.steps().stream().filter(TraceStep::isCounted))
                    .hasSize((int) machineTrace.run().app().instructions());
            assertThat(findInstructionsWithOutcome(machineTrace, TraceStep.Outcome.INTERRUPTED))
                    .singleElement()
                    .asString()
                    .endsWith("Late.big");
            assertThat(findInstructionsWithOutcome(machineTrace, TraceStep.Outcome.THREW))
                    .singleElement()
                    .asString()
                    .contains("div");
            assertThat(machineTrace.truncated()).isFalse();
        }
    }

    @Test
    void syncPointsAreInTheSameLoopIterationAtEveryLevel() throws IOException {
        for (Optimisation level : Optimisation.values()) {
            Trace trace = recordTrace("""
                    class T {
                        public static void main(String[] args) {
                            int product = args.length + 3;
                            for (int i = 0; i < 9; i++) {
                                product = product * 7 % 1001;
                            }
                            for (int i = 1, n = args.length + 3; i <= n; i++) {
                                product ^= i;
                            }
                            System.exit(product & 1);
                        }
                    }""", level, WHOLE_RUN);

            assertEqualResultsAtSyncPoints(trace, Operation.REMAINDER_INT, 9);
            assertEqualResultsAtSyncPoints(trace, Operation.XOR_INT, 3);
        }
    }

    @Test
    void anyTwoConfigurationsAreAligned() throws IOException {
        Path file = Files.writeString(directory.resolve("T.java"), INFINITE_LOOP);
        TraceWindow window = new TraceWindow(MethodFilter.ALL, 500, 100, false, false);
        Configuration copy = Configuration.register(Optimisation.COPY);

        for (List<Configuration> pair : List.of(
                List.of(copy, Configuration.stack()), List.of(Configuration.register(Optimisation.NAIVE), copy))) {
            Trace trace = recordTrace(file, pair, window);
            assertThat(trace.machineTraces())
                    .extracting(machineTrace -> machineTrace.run().configuration())
                    .isEqualTo(pair);
            assertEqualResultsAtSyncPoints(
                    trace,
                    Operation.MULTIPLY_INT,
                    findStepIndexes(trace.machineTraces().getFirst(), Operation.MULTIPLY_INT)
                            .size());
        }
    }

    @Test
    void windowTruncatesEveryTraceAtTheSameSyncPointsAndHaltsTheProgram() throws IOException {
        Trace trace = recordTrace(
                INFINITE_LOOP, Optimisation.COPY, new TraceWindow(MethodFilter.ALL, 5_000, 100, false, false));

        MachineTrace stack = trace.machineTraces().getFirst();
        assertThat(stack.steps()).hasSize(100);
        assertThat(stack.skippedSteps()).isBetween(5_000L, 5_020L);
        assertThat(stack.truncated()).isTrue();
        assertEqualResultsAtSyncPoints(trace, Operation.MULTIPLY_INT, 9);
    }

    @Test
    void methodFilterRecordsCallerFramesButNoCallerSteps() throws IOException {
        Trace trace = recordTrace(
                INFINITE_LOOP, Optimisation.COPY, new TraceWindow(MethodFilter.of("square"), 0, 12, false, false));

        for (MachineTrace machineTrace : trace.machineTraces()) {
            assertThat(machineTrace.steps())
                    .allMatch(step -> machineTrace.getMethod(step).name().equals("T.square"));
            assertThat(machineTrace.steps()).filteredOn(TraceStep::afterGap).hasSize(2);
            assertThat(getVariableValues(machineTrace, "n")).containsExactly("0", "1", "2");
            FrameSnapshot caller = machineTrace
                    .frames()
                    .get(machineTrace.getFrame(machineTrace.steps().getFirst()).caller());
            assertThat(machineTrace.methods().get(caller.method()).name()).isEqualTo("T.main");
        }
    }

    @Test
    void rejectsWindowThatStartsAfterTheLastStep() {
        assertThatThrownBy(() -> recordTrace(
                        "class T { public static void main(String[] args) {} }",
                        Optimisation.COPY,
                        new TraceWindow(MethodFilter.ALL, 50, 10, false, false)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--from 50 leaves nothing to record");
    }

    @Test
    void recordsObjectLocationsReachabilityAndContents() throws IOException {
        Trace trace =
                recordTrace("""
                import java.util.*;
                class T {
                    static class Kept {}
                    static class Dropped {}
                    static Object[] all;
                    public static void main(String[] args) {
                        Deque<String> deque = new ArrayDeque<>(List.of("b"));
                        deque.addFirst("a");
                        all = new Object[] {new Kept(), new Dropped(), deque, new TreeMap<>(Map.of("y", "2", "x", "1")),
                                new LinkedList<>(deque), new LinkedHashSet<>(deque), List.of("one"), new StringBuilder("字")};
                        all[1] = null;
                        for (int i = 0; i < 8; i++) {
                            byte[] filler = new byte[100_000];
                        }
                        byte[] grows = new byte[40 << 20];
                        System.gc();
                    }
                }""", Optimisation.COPY, WHOLE_RUN, "-Xms2m", "-Xmn256k", "-XX:MaxTenuringThreshold=2");

        for (MachineTrace machineTrace : trace.machineTraces()) {
            List<ObjectHistory.Location> locations =
                    findObject(machineTrace, "Kept#1").locations();
            assertThat(locations)
                    .extracting(ObjectHistory.Location::space)
                    .startsWith(SerialSpaces.EDEN, SerialSpaces.SURVIVOR_1, SerialSpaces.SURVIVOR_0, SerialSpaces.OLD);
            assertThat(locations.get(3).promotionReason()).isEqualTo(PromotionReason.AGE);

            ObjectHistory dropped = findObject(machineTrace, "Dropped#1");
            assertThat(machineTrace
                            .getInstruction(machineTrace.steps().get(dropped.unreachablePosition() - 1))
                            .text())
                    .containsAnyOf("aastore", "aput-object");
            assertThat(dropped.reclaimedIn()).isZero();

            assertThat(formatMembers(machineTrace, "ArrayDeque#1")).containsExactly("\"a\"", "\"b\"");
            assertThat(formatMembers(machineTrace, "LinkedList#1")).containsExactly("\"a\"", "\"b\"");
            assertThat(formatMembers(machineTrace, "LinkedHashSet#1")).containsExactly("\"a\"", "\"b\"");
            assertThat(formatMembers(machineTrace, "TreeMap#1")).containsExactly("\"x\"", "\"1\"", "\"y\"", "\"2\"");
            assertThat(formatMembers(machineTrace, "List12#2")).containsExactly("\"one\"");
            assertThat(getLatestContents(findObject(machineTrace, "StringBuilder#1"))
                            .summary())
                    .isEqualTo("\"字\"");
        }
    }

    @Test
    void recordsLibraryAndNativeFramesOfWaitingThread() throws IOException {
        Trace trace = recordTrace("""
                class T extends Thread {
                    T() { super("worker"); }
                    public void run() {}
                    public static void main(String[] args) throws Exception {
                        Thread worker = new T();
                        worker.start();
                        worker.join();
                    }
                }""", Optimisation.COPY, WHOLE_RUN);

        for (MachineTrace machineTrace : trace.machineTraces()) {
            assertThat(machineTrace.threads()).extracting(ThreadHistory::name).containsExactly("main", "worker");
            ThreadHistory.StateChange joining =
                    machineTrace.threads().getFirst().stateChanges().getFirst();
            FrameSnapshot top = machineTrace.frames().get(joining.frame());
            assertThat(joining.state()).isEqualTo(GuestThread.State.WAITING);
            assertThat(machineTrace.methods().get(top.method()).isNative()).isTrue();
            assertThat(machineTrace
                            .methods()
                            .get(machineTrace.frames().get(top.caller()).method())
                            .name())
                    .isEqualTo("Thread.join");
        }
    }

    @Test
    void recordsDalvikInputOnOneMachineWithVariablesAndLibrarySteps() throws IOException {
        Path file = Files.writeString(directory.resolve("T.smali"), """
                .class public LT;
                .super Ljava/lang/Object;
                .method public static main([Ljava/lang/String;)V
                    .registers 2
                    const/4 v0, -3
                    .local v0, "n":I
                    invoke-static {v0}, Ljava/lang/Integer;->signum(I)I
                    return-void
                .end method""");

        Trace trace = recordTrace(file, Optimisation.COPY, new TraceWindow(MethodFilter.ALL, 0, 5_000, true, false));

        assertThat(trace.machineTraces()).hasSize(1);
        MachineTrace machineTrace = trace.machineTraces().getFirst();
        assertThat(getVariableValues(machineTrace, "n")).containsExactly("-3");
        assertThat(machineTrace.steps())
                .anyMatch(step -> machineTrace.getMethod(step).name().equals("Integer.signum"));
    }

    /**
     * Asserts that each execution of {@code operation} is at a sync point with the same execution on the other machine.
     */
    private static void assertEqualResultsAtSyncPoints(Trace trace, Operation operation, int expectedCount) {
        MachineTrace reference = trace.machineTraces().getFirst();
        MachineTrace aligned = trace.machineTraces().get(1);
        List<Integer> referenceSteps = findStepIndexes(reference, operation);
        List<Integer> alignedSteps = findStepIndexes(aligned, operation);
        assertThat(alignedSteps).isNotEmpty().hasSameSizeAs(referenceSteps).hasSize(expectedCount);
        for (int execution = 0; execution < expectedCount; execution++) {
            int step = referenceSteps.get(execution);
            assertThat(trace.syncPoints()[alignedSteps.get(execution)]).isBetween(step + 1, step + 2);
            assertThat(aligned.formatValue(
                            aligned.steps().get(alignedSteps.get(execution)).writtenValues()[0], 0))
                    .isEqualTo(reference.formatValue(reference.steps().get(step).writtenValues()[0], 0));
        }
    }

    private static List<Integer> findStepIndexes(MachineTrace machineTrace, Operation operation) {
        return IntStream.range(0, machineTrace.steps().size())
                .filter(index -> machineTrace
                                .getInstruction(machineTrace.steps().get(index))
                                .opcode()
                                .getOperation()
                        == operation)
                .boxed()
                .toList();
    }

    private static List<String> findInstructionsWithOutcome(MachineTrace machineTrace, TraceStep.Outcome outcome) {
        return machineTrace.steps().stream()
                .filter(step -> step.outcome() == outcome)
                .map(step -> machineTrace.getInstruction(step).text())
                .toList();
    }

    /** Returns the distinct values of the source variable {@code name}, in order. */
    private static List<String> getVariableValues(MachineTrace machineTrace, String name) {
        return machineTrace.steps().stream()
                .map(machineTrace::getFrame)
                .flatMap(frame -> machineTrace.methods().get(frame.method()).variables().stream()
                        .filter(variable -> variable.name().equals(name)
                                && variable.start() <= frame.instructionIndex()
                                && frame.instructionIndex() < variable.end())
                        .map(variable -> machineTrace.formatValue(
                                frame.cells()[variable.cell()],
                                machineTrace.steps().size())))
                .distinct()
                .toList();
    }

    private static ObjectHistory findObject(MachineTrace machineTrace, String name) {
        return machineTrace.heap().objects().stream()
                .filter(object -> object.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static ContentSnapshot getLatestContents(ObjectHistory object) {
        return object.contents().get(object.contents().size() - 1);
    }

    private static List<String> formatMembers(MachineTrace machineTrace, String name) {
        return getLatestContents(findObject(machineTrace, name)).values().stream()
                .map(value ->
                        machineTrace.formatValue(value, machineTrace.steps().size()))
                .toList();
    }

    private Trace recordTrace(String source, Optimisation level, TraceWindow window, String... flags)
            throws IOException {
        return recordTrace(Files.writeString(directory.resolve("T.java"), source), level, window, flags);
    }

    private static Trace recordTrace(Path file, Optimisation level, TraceWindow window, String... flags) {
        return recordTrace(file, Tracer.createDefaultConfigurations(level, List.of()), window, flags);
    }

    private static Trace recordTrace(
            Path file, List<Configuration> configurations, TraceWindow window, String... flags) {
        try (Program program = Program.opener().withLocalNames().open(file)) {
            RunSettings settings = new RunSettings(List.of(), List.of(flags), RunSettings.UNLIMITED, null);
            InputStream in = new ByteArrayInputStream(new byte[] {'A'});
            return Tracer.recordTrace(OpenProgram.of(program), configurations, settings, window, in);
        }
    }
}
