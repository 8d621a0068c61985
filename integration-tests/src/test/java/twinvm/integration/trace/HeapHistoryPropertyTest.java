package twinvm.integration.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.trace.HeapHistory;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.ObjectHistory;
import twinvm.workbench.trace.ObjectHistory.Retainer;
import twinvm.workbench.trace.ObjectHistory.RetainerKind;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceWindow;
import twinvm.workbench.trace.recorder.Tracer;

/** Checks recorded root paths against a model of a generated program, and the Metaspace gauge against its limit. */
class HeapHistoryPropertyTest {
    private static final int SEED = 13;
    private static final int STATEMENT_COUNT = 60;

    /** The array elements that the program uses. A card shows only the first 64. */
    private static final int[] INDEXES = {0, 1, 63, 64, 99};

    private static final String PROLOGUE = """
            class T {
                static class Node { Node next; }
                static Node[] nodes = new Node[100];
                public static void main(String[] args) {
            """;

    @Test
    void eachRootPathOfAGeneratedProgramExistsAndEachReachableNodeHasOne(@TempDir Path directory) throws IOException {
        Random random = new Random(SEED);
        StringBuilder source = new StringBuilder(PROLOGUE);
        // Maps "[index]" and the name of a node to the node that the element or the field `next` references.
        Map<String, String> edges = new HashMap<>();
        List<Map<String, String>> edgesBeforeLine = new ArrayList<>();
        int nodeCount = 0;
        for (int line = 0; line < STATEMENT_COUNT; line++) {
            edgesBeforeLine.add(new HashMap<>(edges));
            String first = "[" + INDEXES[random.nextInt(INDEXES.length)] + "]";
            String second = "[" + INDEXES[random.nextInt(INDEXES.length)] + "]";
            switch (edges.get(first) == null ? 0 : random.nextInt(5)) {
                case 0 -> {
                    source.append("nodes%s = new Node();\n".formatted(first));
                    edges.put(first, "Node#" + ++nodeCount);
                }
                case 1 -> {
                    source.append("nodes%s = null; System.gc();\n".formatted(first));
                    edges.remove(first);
                }
                default -> {
                    source.append("nodes%s.next = nodes%s;\n".formatted(first, second));
                    edges.put(edges.get(first), edges.get(second));
                }
            }
        }
        Path file = Files.writeString(directory.resolve("T.java"), source + "}}");

        for (MachineTrace trace : recordTrace(file, 2, 1_000, "--heap=dalvik").machineTraces()) {
            int checkedLine = -1;
            for (int position = 0; position < trace.steps().size(); position++) {
                int line = trace.getInstruction(trace.steps().get(position)).line()
                        - (int) PROLOGUE.lines().count()
                        - 1;
                if (line > checkedLine && line < STATEMENT_COUNT) {
                    checkedLine = line;
                    assertRootPaths(trace.heap(), position, edgesBeforeLine.get(line));
                }
            }
            assertThat(checkedLine).isEqualTo(STATEMENT_COUNT - 1);
        }
    }

    @Test
    void metaspaceFillsWhileAListRetainsItsClassesAndEmptiesWhenTheyAreUnloaded() {
        HeapHistory heap = recordTrace(
                        Path.of("../samples/memory/ClassLeak.java"), 1, 5_000, "-XX:MaxMetaspaceSize=128k")
                .machineTraces()
                .getFirst()
                .heap();

        List<Long> usedBytes = heap.areas().stream()
                .map(change -> change.areas().getFirst().used())
                .toList();
        long peakBytes = Collections.max(usedBytes);
        assertThat(peakBytes).isBetween(120L * 1024, 128L * 1024);
        assertThat(usedBytes.subList(usedBytes.indexOf(peakBytes), usedBytes.size()))
                .anyMatch(bytes -> bytes < peakBytes / 4);
        assertThat(heap.objects())
                .filteredOn(object -> object.name().equals("PluginLoader#1"))
                .singleElement()
                .satisfies(loader -> assertThat(loader.retainers())
                        .anyMatch(retainer -> retainer.links().equals(List.of(".classLoader"))));
    }

    private static void assertRootPaths(HeapHistory heap, int position, Map<String, String> edges) {
        List<String> reachable = new ArrayList<>();
        for (int index : INDEXES) {
            for (String node = edges.get("[" + index + "]");
                    node != null && !reachable.contains(node);
                    node = edges.get(node)) {
                reachable.add(node);
            }
        }
        for (ObjectHistory node : heap.objects()) {
            if (!node.type().equals("Node") || node.visiblePosition() > position) {
                continue;
            }
            Retainer retainer = findLatest(node.retainers(), Retainer::position, position);
            assertThat(retainer.kind())
                    .as("%s at %d", node.name(), position)
                    .isEqualTo(reachable.contains(node.name()) ? RetainerKind.OBJECT : RetainerKind.UNREACHABLE);
            if (retainer.kind() == RetainerKind.OBJECT) {
                ObjectHistory referrer = heap.getObject(retainer.objectId());
                List<String> sources = referrer.type().equals("Node") ? List.of(referrer.name()) : retainer.links();
                if (sources.isEmpty()) {
                    sources = List.of("[0]", "[1]", "[63]");
                }
                assertThat(sources).map(edges::get).as("at %d", position).contains(node.name());
            }
        }
    }

    private static <T> T findLatest(List<T> changes, ToIntFunction<T> getPosition, int position) {
        return changes.reversed().stream()
                .filter(change -> getPosition.applyAsInt(change) <= position)
                .findFirst()
                .orElseThrow();
    }

    private static Trace recordTrace(Path file, int machineCount, int stepCount, String flag) {
        try (Program program = Program.opener().withLocalNames().open(file)) {
            return Tracer.recordTrace(
                    OpenProgram.of(program),
                    Tracer.createDefaultConfigurations(Optimisation.COPY, List.of())
                            .subList(0, machineCount),
                    new RunSettings(List.of(), List.of(flag), RunSettings.UNLIMITED, null),
                    new TraceWindow(MethodFilter.ALL, 0, stepCount, false, false),
                    InputStream.nullInputStream());
        }
    }
}
