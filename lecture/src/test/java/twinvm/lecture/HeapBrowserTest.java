package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.lecture.stepper.StepperPage;
import twinvm.workbench.Optimisation;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.recorder.Tracer;

class HeapBrowserTest extends BrowserFixture {

    @TempDir
    Path directory;

    private MachineTrace machineTrace;
    private Path file;

    @Test
    void rootPathsLeadThroughLibraryObjectsAndElisionIsVisible() throws IOException {
        recordProgram("Retention");
        String step = "step=" + (machineTrace.steps().size() - 1);

        assertThat(getRetainer(step, "Cat#90"))
                .isEqualTo("Kept alive by statics of Retention, cache → ArrayList#1 elementData[89].");
        assertThat(getRetainer(step, "Dog#1")).contains("dog → Optional#1 value");
        assertThat(getRetainer(step, "Fish#1")).contains("tank → ConcurrentHashMap#1 value");
        assertThat(getRetainer(step, "Mouse#1")).startsWith("Garbage");
        assertThat(getRetainer(step, "Bird#1")).startsWith("Only weakly reachable, from WeakReference#1");

        Page page = selectObject(step, "MapN#1");
        assertThat(page.locator(".inspector .field").allTextContents()).contains("\"x\" →1", "\"y\" →2");
        assertThat(page.locator(".omitted-target").count()).isPositive();
        int cardCount = page.locator(".object").count();
        page.click("[data-action=expand-EDEN]");
        assertThat(page.locator(".object").count()).isGreaterThan(cardCount);
        assertThat(page.locator(".object .title").allTextContents()).contains("ArrayList#1(100)", "ArrayList#2(0)");
    }

    @Test
    void outOfMemoryErrorIsShownOverTheFullHeapWithTheOtherDataAreas() throws IOException {
        recordProgram("Exhaustion", "-Xmx2m", "-Xmn256k", "-XX:MaxDirectMemorySize=1m", "-XX:MaxMetaspaceSize=4m");

        Page page = selectObject("", "ArrayList#1");
        page.keyboard().press("e");

        assertThat(page.textContent(".description")).contains("OutOfMemoryError");
        assertThat(page.textContent("[data-space=OLD] .used")).matches("1\\.[78] MB / 1\\.8 MB");
        assertThat(page.textContent(".retainer")).startsWith("Kept alive by Exhaustion.main");
        assertThat(page.locator(".arrows .from-root").count()).isPositive();
        assertThat(page.textContent("[data-area=DIRECT] .used")).isEqualTo("256 KB / 1 MB");
        assertThat(page.textContent("[data-area=METASPACE] .used")).matches("[1-9].*B / 4 MB");
    }

    @Test
    void addressMapDrawsTheBytesInUse() throws IOException {
        recordProgram("Exhaustion", "--heap=dalvik", "-Xms1m", "-Xmx1m");
        int step = machineTrace.steps().size() / 2;
        var usage = machineTrace.heap().usage().stream()
                .filter(change -> change.position() <= step)
                .toList()
                .getLast()
                .spaces()
                .getFirst();

        Number drawn = (Number) browser.openPage(file, "view=heap&step=" + step).evaluate("""
                [...document.querySelectorAll(".occupied")].reduce(
                  (sum, { style }) => sum + parseFloat(style.width) * parseFloat(style.height) / 1e4, 0)""");

        assertThat(drawn.doubleValue()).isCloseTo((double) usage.used() / usage.capacity(), within(1e-4));
    }

    @Test
    void survivalAndPromotionAreExplained() throws IOException {
        recordProgram("Promotion", "-Xmx2m", "-Xmn256k");

        Page page = browser.openPage(file, "gc=1-1");
        assertThat(page.locator(".object.marked .title").allTextContents()).contains("✓ Node#2");
        assertThat(page.textContent(".collection")).contains("Node#2 is unreachable", "from Node#1, on a dirty card");

        page = selectObject("step=" + (machineTrace.steps().size() - 1), "Cat#1");
        assertThat(page.innerText(".history")).contains("promoted it", "had set the threshold to 1");
        String folded = page.innerText(".history");
        page.locator(".history summary").first().click();
        assertThat(page.innerText(".history")).hasSizeGreaterThan(folded.length());
    }

    @Test
    void survivorsKeepTheirFieldsAndTheEmptySemispaceTakesNoWidth() throws IOException {
        recordProgram("Survivors", "-Xmx2m", "-Xmn256k");

        Page page =
                browser.openPage(file, "view=heap&step=" + (machineTrace.steps().size() - 1), 1920, 1080);

        Locator survivorSpace = page.locator(".semispaces .space:not(.empty)");
        assertThat(survivorSpace.boundingBox().width)
                .isEqualTo(page.locator("[data-space=EDEN]").boundingBox().width);
        assertThat(survivorSpace.locator(".tag").first().textContent()).isEqualTo("from");
        assertThat(survivorSpace.locator(".field").allTextContents())
                .contains("name\"Ann\"", "name\"Bob\"", "name\"Cy\"", "name\"Di\"", "name\"Ed\"", "age20");

        page = browser.openPage(file, "gc=0-2");
        assertThat(page.locator(".space > .bar .tag").allTextContents()).containsExactly("from", "to");
        assertThat(page.textContent("[data-space=EDEN] > .bar"))
                .as("copied objects are not the library's")
                .doesNotContain("library");
    }

    @Test
    void drawsEveryRootArrayLengthSelfReferenceAndWeakReference() throws IOException {
        recordProgram("Structures");

        Page page = browser.openPage(file, "view=heap&breaks=L0.23", 1920, 1080);
        page.keyboard().press("b");

        assertThat(page.locator(".root > :first-child").allTextContents())
                .containsExactly("a", "b", "c", "d", "both", "builder", "wide", "row", "self", "empty", "none", "weak");
        assertThat(page.locator(".arrows .from-root").count()).isEqualTo(12);
        assertThat(page.locator(".object .title").allTextContents())
                .contains("int[][]#1(6)", "char[]#1(3)", "int[]#7(0)", "ArrayList#1(0)");
        assertThat(page.locator(".elements .written").allTextContents()).containsExactly("7");
        assertThat(page.locator(".arrows .weak path").evaluate("(path) => getComputedStyle(path).strokeDasharray"))
                .isEqualTo("1.5px, 3px");

        // The rows of `wide` are labeled, and two of them have arrows. The others are of `both`, `self` and `weak`.
        assertThat(page.locator(".referrer").allTextContents())
                .isEqualTo(IntStream.range(0, 6)
                        .mapToObj("← int[][]#1 [%d]"::formatted)
                        .toList());
        assertThat(page.locator(".arrows g:not(.from-root)").count()).isEqualTo(2 + 2 + 1 + 1);

        ElementHandle card = page.querySelector(".object");
        page.keyboard().press("ArrowLeft");
        assertThat(card.evaluate("(card) => card.isConnected"))
                .as("a step reuses the cards")
                .isEqualTo(true);
    }

    @Test
    void membersOfALargeCollectionDoNotDisplaceTheirReferents() throws IOException {
        recordProgram("Listeners");

        Page page =
                browser.openPage(file, "view=heap&step=" + (machineTrace.steps().size() - 1));

        assertThat(page.locator(".object .title code").allTextContents())
                .contains("ArrayList#1", "Lambda#1", "Window#1", "byte[]#1")
                .doesNotContain("Lambda#50");
    }

    private void recordProgram(String name, String... flags) throws IOException {
        Trace trace = TraceFixtures.recordTrace(
                Path.of("src/test/resources/programs/heap", name + ".java"),
                100_000,
                List.of(Tracer.createDefaultConfigurations(Optimisation.COPY, List.of())
                        .getFirst()),
                flags);
        machineTrace = trace.machineTraces().getFirst();
        file = Files.writeString(directory.resolve("page.html"), StepperPage.render(trace, Language.EN));
    }

    private Page selectObject(String fragment, String name) {
        int objectId = IntStream.rangeClosed(1, machineTrace.heap().objects().size())
                .filter(id -> machineTrace.heap().getObject(id).name().equals(name))
                .findFirst()
                .orElseThrow();
        return browser.openPage(file, "view=heap&object=" + objectId + "&" + fragment);
    }

    private String getRetainer(String fragment, String name) {
        return selectObject(fragment, name).textContent(".retainer");
    }
}
