package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.lecture.stepper.StepperPage;
import twinvm.workbench.trace.Trace;

class ControlsBrowserTest extends BrowserFixture {
    /** Presses the right arrow until the end, and returns each step at which a match of {@code selector} is hidden. */
    private static final String FIND_HIDDEN_SCRIPT = """
            (selector) => {
              const hidden = [];
              while (!document.querySelector("[data-action=forward]").disabled) {
                document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
                for (const element of document.querySelectorAll(selector)) {
                  const { x, y, width, height } = element.getBoundingClientRect();
                  if (!element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) {
                    hidden.push(`${document.querySelector(".status b").textContent}: ${element.textContent}`);
                  }
                }
              }
              return hidden;
            }""";

    /** Returns the text of each element that is cut off at its side or by the screen, and of a hidden description. */
    private static final String FIND_CLIPPED_SCRIPT = """
            () => {
              const selector = ".panel, button, .roots .name, .root, .root span, .pool td, .row .text";
              const clipped = [...document.querySelectorAll(selector)].filter((element) =>
                element.getBoundingClientRect().right > innerWidth || element.scrollWidth > element.clientWidth + 1);
              const [description, main] = [".description", "main"].map((name) => document.querySelector(name));
              if (description.getBoundingClientRect().bottom > main.getBoundingClientRect().bottom
                  || description.scrollHeight > description.clientHeight + 1) {
                clipped.push(description);
              }
              return clipped.map((element) => element.textContent);
            }""";

    private static Path squares;
    private static Path workers;

    @BeforeAll
    static void recordPrograms(@TempDir Path directory) throws IOException {
        squares = writePage(directory, "Squares");
        workers = writePage(directory, "Workers");
    }

    private static Path writePage(Path directory, String name) throws IOException {
        Trace trace = TraceFixtures.recordTrace(TraceFixtures.TOUR.resolveSibling(name + ".java"), 1_000);
        return Files.writeString(directory.resolve(name + ".html"), StepperPage.render(trace, Language.EN));
    }

    @Test
    void stepOverVisitsEachLineOncePerExecution() {
        Page page = browser.openPage(squares, "by=line");
        assertThat(collectNextLines(page, "o", 8)).containsExactly("8", "9", "8", "9", "8", "9", "8", "11");
    }

    @Test
    void breakpointMovesToCodeAndStopsOncePerIteration() {
        Page page = browser.openPage(squares, "");
        page.focus(".source .margin[tabindex='0']");
        pressKeys(page, "ArrowDown", "Space", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
        assertThat(page.locator(".source .breakpoint .margin").allTextContents())
                .containsExactly("7", "8");

        assertThat(collectNextLines(page, "b", 4)).containsOnly("8");
        pressKeys(page, "b");
        assertThat(page.isDisabled("[data-action=forward]")).isTrue();
    }

    @Test
    void slowClickPausesPlaybackAndButtonsKeepTheFocus() {
        Page page = browser.openPage(squares, "");
        page.focus("[data-action=forward]");
        pressKeys(page, "Space", "Enter", "Space");
        assertThat(page.textContent(".status b")).startsWith("3 /");

        page.click("[data-action=speed]");
        page.click("[data-action=play]");
        page.locator("[data-action=play]").click(new Locator.ClickOptions().setDelay(450));
        assertThat(page.getAttribute("[data-action=play]", "title")).isEqualTo("Play or pause");
    }

    @Test
    void browserBackReturnsFromAReference() {
        Page page = browser.openPage(squares, "step=1-0");
        page.focus("a.reference");
        pressKeys(page, "Enter");
        assertThat(page.getAttribute("body", "data-view")).isEqualTo("heap");
        page.goBack();
        page.waitForSelector("body[data-view=code]");
        assertThat(page.textContent(".status b")).startsWith("1 /");
    }

    @Test
    void keyFindsEachThreadSwitchAndStepOutStopsWhenTheThreadEnds() {
        Page page = browser.openPage(workers, "view=threads");
        List<String> descriptions = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            pressKeys(page, "t");
            descriptions.add(page.textContent("[data-machine=stack] .thread-switch"));
        }
        assertThat(descriptions)
                .containsExactly(
                        "main waits in wait() or join(); worker (1) runs next.",
                        "worker (1) yields; worker (2) runs next.",
                        "worker (2) yields; worker (1) runs next.",
                        "worker (1) terminates; worker (2) runs next.");
        String position = page.textContent(".status b");
        for (String key : List.of("o", "u")) {
            pressKeys(page, "ArrowLeft", key);
            assertThat(page.textContent(".status b")).isEqualTo(position);
        }
    }

    @Test
    void operandStackWrittenCellsAndRacingThreadsStayInView() {
        assertThat(browser.openPage(squares, "lang=zh")
                        .evaluate(FIND_HIDDEN_SCRIPT, ".frames > .frame:first-child :is(.operands, .written)"))
                .isEqualTo(List.of());
        assertThat(browser.openPage(workers, "view=threads")
                        .evaluate(FIND_HIDDEN_SCRIPT, ".thread h3, .running .written"))
                .isEqualTo(List.of());
    }

    @Test
    void everyViewFitsANarrowScreen() {
        for (String language : List.of("en", "zh")) {
            Page page = browser.openPage(workers, "step=20-10&lang=" + language, 390, 844);
            for (String view : List.of("1", "2", "3", "4")) {
                pressKeys(page, view);
                assertThat(page.evaluate(FIND_CLIPPED_SCRIPT))
                        .as("clipped in view " + view)
                        .isEqualTo(List.of());
            }
        }
    }

    @Test
    void listingGetsTheHeightThatTheFramesDoNotNeedOnALargeScreen() {
        Page page = browser.openPage(squares, "", 1920, 1080);
        assertThat(page.locator("[data-machine=stack] .listing").boundingBox().height)
                .isGreaterThan(300);
        assertThat(page.locator(".output").boundingBox().height).isGreaterThan(300);
    }

    private static List<String> collectNextLines(Page page, String key, int pressCount) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < pressCount; i++) {
            pressKeys(page, key);
            lines.add(page.textContent(".source .row.next .margin"));
        }
        return lines;
    }

    private static void pressKeys(Page page, String... keys) {
        Arrays.stream(keys).forEach(page.keyboard()::press);
    }
}
