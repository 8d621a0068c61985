package twinvm.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import twinvm.workbench.Category;
import twinvm.workbench.Configuration;
import twinvm.workbench.Counts;
import twinvm.workbench.Optimisation;

/**
 * Users quote these counts, so only a deliberate change may move them. {@code -Dpinned.update} rewrites the file. Library
 * counts are left out, because they follow the JDK's update release.
 */
class PinnedCountsTest {
    private static final Path PINNED = Path.of("src/test/conformance/counts.txt");
    private static final List<String> PROGRAMS = List.of(
            "core/ArrayBasics",
            "core/Dispatch",
            "core/FinallyAndResources",
            "core/IntegerEdges",
            "core/StackShuffles",
            "core/Switches",
            "threads/MonitorBasics",
            "translator/ManyLocals",
            "translator/PhiLoops",
            "translator/TryLocals");

    @Test
    void applicationCountsAreUnchanged() throws IOException {
        List<Configuration> configurations = new ArrayList<>(List.of(Configuration.stack()));
        Stream.of(Optimisation.values()).map(Configuration::register).forEach(configurations::add);
        List<String> lines = new ArrayList<>(
                List.of(
                        "program, configuration: instructions staticInstructions codeBytes bytesFetched frameReads frameWrites | categories"));
        for (String name : PROGRAMS) {
            Guest guest = Guest.fromFile(PINNED.resolveSibling(name + ".java"));
            for (Configuration configuration : configurations) {
                lines.add(name + ", " + configuration.label() + ": "
                        + formatCounts(guest.run(configuration).run().app()));
            }
        }
        if (System.getProperty("pinned.update") != null) {
            Files.write(PINNED, lines);
        }

        assertThat(lines).containsExactlyElementsOf(Files.readAllLines(PINNED));
    }

    private static String formatCounts(Counts counts) {
        return "%d %d %d %d %d %d | %s"
                .formatted(
                        counts.instructions(),
                        counts.staticInstructions(),
                        counts.codeBytes(),
                        counts.bytesFetched(),
                        counts.frameReads(),
                        counts.frameWrites(),
                        Stream.of(Category.values())
                                .map(category -> Long.toString(counts.of(category)))
                                .collect(Collectors.joining(" ")));
    }
}
