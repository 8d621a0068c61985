package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.lecture.stepper.StepperPage;
import twinvm.workbench.Optimisation;
import twinvm.workbench.trace.recorder.Tracer;

/** Checks the variables and the step descriptions that the stepper displays. */
class CodeViewBrowserTest extends BrowserFixture {
    /** Steps to the end. For each position, returns each machine's top frame name, description and variables. */
    private static final String READ_POSITIONS_SCRIPT = """
            () => {
              const readMachine = (column) => {
                const frame = column.querySelector(".frame:not(.native)");
                const entries = [...(frame?.querySelectorAll(".cell:has(.name)") ?? [])].flatMap((cell) =>
                  cell.querySelector(".name").textContent.split(/,? /).slice(1).filter(Boolean)
                    .map((name) => [name, cell.querySelector(".value").textContent]));
                return {
                  ...Object.fromEntries(entries),
                  "#method": frame?.querySelector("code.name").textContent ?? "",
                  "#description": column.querySelector(".description").textContent,
                };
              };
              const positions = [];
              for (let last; last !== document.querySelector(".status b").textContent; ) {
                last = document.querySelector(".status b").textContent;
                positions.push([...document.querySelectorAll(".machine")].map(readMachine));
                document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
              }
              return positions;
            }""";

    @TempDir
    Path directory;

    @Test
    void namedVariableHasOneValueOnBothMachines() throws IOException {
        int referenceCount = 0;
        int alignedCount = 0;
        for (var machines : readPositions(AssignmentProgramGenerator.generateSource(2, 4), Optimisation.COPY)) {
            Map<String, String> reference = machines.getFirst();
            Map<String, String> aligned = machines.getLast();
            if (reference.get("#method").equals(aligned.get("#method"))) {
                reference.keySet().removeIf(key -> key.startsWith("#"));
                aligned.keySet().removeIf(key -> key.startsWith("#"));
                assertThat(reference.entrySet()).containsAll(aligned.entrySet());
                referenceCount += reference.size();
                alignedCount += aligned.size();
            }
        }
        // A dead variable may have no register.
        assertThat(alignedCount).isGreaterThan(referenceCount * 3 / 4);
    }

    @Test
    void displaysSwapsDeclaredTypesAndEveryPoppedFrame() throws IOException {
        var positions = readPositions("""
                class Generated {
                    static int divide(int n) { return 10 / n; }
                    public static void main(String[] args) {
                        int a = 1;
                        int b = 2;
                        int t = a;
                        a = b;
                        b = t;
                        char c = 'A';
                        boolean ok = a > b;
                        try {
                            java.util.stream.IntStream.of(0).map(Generated::divide).sum();
                        } catch (ArithmeticException e) {
                            int poppedCount = e.getStackTrace().length - 1;
                            System.out.println(poppedCount + c + (ok ? a : b));
                        }
                    }
                }""", Optimisation.COPY);

        assertThat(positions.get(4))
                .allSatisfy(frame -> assertThat(frame).containsEntry("a", "1").containsEntry("b", "2"));
        assertThat(positions)
                .anySatisfy(machines -> assertThat(machines)
                        .allSatisfy(frame ->
                                assertThat(frame).containsEntry("c", "'A'").containsEntry("ok", "true")));
        String poppedCount = listValues(positions, "poppedCount").getFirst();
        assertThat(listValues(positions, "#description"))
                .anyMatch(text -> text.contains(poppedCount + " frames are popped"));
    }

    @Test
    void namesThePassThatAddedOrMovedAnInstruction() throws IOException {
        var positions = readPositions("""
                class Generated {
                    static int sum(int[] data, int k) {
                        int sum = 0;
                        for (int i = 0; i < data.length; i++) {
                            sum += data[i] * (k + 7);
                        }
                        return sum;
                    }
                    public static void main(String[] args) {
                        sum(new int[] {5, 6, 7}, 3);
                    }
                }""", Optimisation.FULL);

        assertThat(String.join("\n", listValues(positions, "#description")))
                .contains("unroll-loops", "hoist-invariants", "fill-arrays");
    }

    @Test
    void describesNullTestsAndLibraryCallsThatHaveNotReturned() throws IOException {
        var positions = readPositions("""
                class Generated {
                    public static void main(String[] args) {
                        if (args != null) java.util.List.of(1, 2).forEach(element -> {});
                    }
                }""", Optimisation.COPY);

        assertThat(listValues(positions, "#description"))
                .anyMatch(text -> text.matches("if-eqz .* String\\[]#1 == null is false.*"))
                .anyMatch(text -> text.matches(".*forEach\\. It has not returned yet.*"))
                .noneMatch(text -> text.matches(".*forEach\\. The library takes.*"));
    }

    @Test
    void equalStringsAndBoxedValuesAreDistinguished() throws IOException {
        Path file = Files.writeString(directory.resolve("T.java"), """
                class T {
                    public static void main(String[] args) {
                        String literal = "a", copy = new String(literal), other = "b";
                        Long boxed = 1L;
                        System.gc();
                    }
                }""");
        String html = StepperPage.render(TraceFixtures.recordTrace(file, 100), Language.EN);
        Page page = browser.openPage(Files.writeString(directory.resolve("page.html"), html), "breaks=L0.5");
        page.keyboard().press("b");

        assertThat(page.locator("[data-machine=stack] .cell .reference").evaluateAll("""
                (links) => links.map((link) => [link.dataset.box, link.textContent, link.dataset.ordinal].join(""))"""))
                .isEqualTo(List.of("String[]#1", "\"a\"#1", "\"a\"#2", "\"b\"", "Long1"));
    }

    @Test
    void methodAreaOmitsUnloadedClasses() throws IOException {
        Path file = Files.writeString(directory.resolve("T.java"), """
                class T extends ClassLoader {
                    static class Plugin {}
                    static void define() throws Exception {
                        byte[] file = T.class.getResourceAsStream("T$Plugin.class").readAllBytes();
                        new T().defineClass(null, file, 0, file.length);
                    }
                    public static void main(String[] args) throws Exception {
                        define();
                        System.gc();
                    }
                }""");
        String html = StepperPage.render(TraceFixtures.recordTrace(file, 100), Language.EN);
        Page page = browser.openPage(Files.writeString(directory.resolve("page.html"), html), "view=classes");

        for (int step = 0; page.locator("[data-class='T$Plugin']").count() == 0; step++) {
            assertThat(step).isLessThan(100);
            page.keyboard().press("ArrowRight");
        }
        page.keyboard().press("End");

        assertThat(page.locator("[data-class='T$Plugin']").count()).isZero();
        assertThat(page.locator(".classes").textContent()).contains("One class has been unloaded.");
    }

    private static List<String> listValues(List<List<Map<String, String>>> positions, String key) {
        return positions.stream()
                .flatMap(List::stream)
                .filter(frame -> frame.containsKey(key))
                .map(frame -> frame.get(key))
                .toList();
    }

    @SuppressWarnings("unchecked")
    private List<List<Map<String, String>>> readPositions(String source, Optimisation level) throws IOException {
        Path file = Files.writeString(directory.resolve("Generated.java"), source);
        String html = StepperPage.render(
                TraceFixtures.recordTrace(file, 400, Tracer.createDefaultConfigurations(level, List.of())),
                Language.EN);
        Page page = browser.openPage(Files.writeString(directory.resolve("page.html"), html), "");
        return (List<List<Map<String, String>>>) page.evaluate(READ_POSITIONS_SCRIPT);
    }
}
