package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.lecture.stepper.StepperPage;
import twinvm.stackvm.opcodes.JvmOpcodes;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;

class StepperBrowserTest extends BrowserFixture {
    private static final String BREAK_IN_WORK = "breaks=L0.14";

    /** Presses {@code key} until the position stops changing, and returns the code view's text at each position. */
    private static final String STEP_TO_END_SCRIPT = """
            (key) => {
              const texts = (root, selector) => [...root.querySelectorAll(selector)].map((it) => it.textContent);
              const machine = (column) => [
                column.querySelector(".counter").textContent,
                ...texts(column, ".row.next .text"),
                ...texts(column.querySelector(".frame:not(.native)") ?? column, ".cell .value"),
              ].join(" | ");
              const seen = [];
              for (let last; last !== document.querySelector(".status b").textContent; ) {
                last = document.querySelector(".status b").textContent;
                seen.push([...document.querySelectorAll(".machine")].map(machine));
                document.dispatchEvent(new KeyboardEvent("keydown", { key }));
              }
              return seen;
            }""";

    private static Trace trace;
    private static Path file;

    @BeforeAll
    static void recordTour(@TempDir Path directory) throws IOException {
        trace = TraceFixtures.recordTrace(TraceFixtures.TOUR, 1_000);
        file = Files.writeString(directory.resolve("tour.html"), StepperPage.render(trace, Language.EN));
    }

    @Test
    @SuppressWarnings("unchecked")
    void steppingForwardAndBackwardShowsTheRecordedFrames() {
        Page page = browser.openPage(file, "");

        List<List<String>> forward = (List<List<String>>) page.evaluate(STEP_TO_END_SCRIPT, "ArrowRight");
        List<List<String>> back = new ArrayList<>((List<List<String>>) page.evaluate(STEP_TO_END_SCRIPT, "ArrowLeft"));

        Collections.reverse(back);
        assertThat(back).isEqualTo(forward);
        for (int vm = 0; vm < 2; vm++) {
            int column = vm;
            MachineTrace machineTrace = trace.machineTraces().get(vm);
            List<String> displayed = forward.stream()
                    .map(columns -> columns.get(column))
                    .distinct()
                    .toList();
            assertThat(displayed).startsWith(formatExpectedFrames(machineTrace).toArray(String[]::new));
            assertThat(displayed.getLast())
                    .startsWith(Long.toString(machineTrace.run().app().instructions()));
        }
    }

    /** Returns, for each step, the preceding dispatch count, the instruction and the values of the top frame. */
    private static List<String> formatExpectedFrames(MachineTrace machineTrace) {
        return IntStream.range(0, machineTrace.steps().size())
                .mapToObj(position -> {
                    var step = machineTrace.steps().get(position);
                    long dispatches = machineTrace.steps().stream()
                            .limit(position)
                            .filter(earlier -> earlier.isCounted())
                            .count();
                    Stream<String> values = Arrays.stream(
                                    machineTrace.getFrame(step).cells())
                            .mapToObj(value ->
                                    machineTrace.formatValue(value, position).replaceFirst("^(\".{17}).+", "$1…"));
                    return Stream.concat(
                                    Stream.of(
                                            dispatches + "",
                                            machineTrace.getInstruction(step).text()),
                                    values)
                            .collect(Collectors.joining(" | "));
                })
                .toList();
    }

    @Test
    void groupStepAdvancesBothMachinesToTheNextSyncPoint() {
        Page page = browser.openPage(file, BREAK_IN_WORK + "&by=group");

        pressKeys(page, "b", "ArrowRight");

        assertThat(getTexts(page, "[data-machine=stack] .row.done .text"))
                .containsExactly("iload_0", "iload_1", "iadd");
        assertThat(getTexts(page, "[data-machine=register] .row.done .text"))
                .singleElement()
                .asString()
                .startsWith("add-int");
        assertThat(getTexts(page, ".added")).containsExactly("+3", "+1");
        assertThat(getTexts(page, ".source .row.done .text")).containsExactly("int z = (x + y) * 10;");
        assertThat(getTexts(page, "[data-machine=stack] .description"))
                .singleElement()
                .asString()
                .contains("Computes 2 + 3 and pushes 5.");
        assertThat(getTexts(page, "[data-machine=stack] .cell.read .value")).containsExactly("2", "3");
        assertThat(getTexts(page, ".cell.written .value")).containsExactly("5", "5");
    }

    @Test
    void stepsByLineOverCallsAndOnOneMachine() {
        Page page = browser.openPage(file, BREAK_IN_WORK + "&by=line");
        pressKeys(page, "b", "ArrowRight");
        assertThat(getNextSourceLine(page)).isEqualTo("return z / (z - 30);");
        pressKeys(page, "u");
        assertThat(getNextSourceLine(page)).isEqualTo("work(2, 3);");
        page.click(".source .row.breakpoint .margin");
        pressKeys(page, "o", "o");
        assertThat(getNextSourceLine(page)).as("the second call throws").isEqualTo("} catch (ArithmeticException e) {");

        List<String> syncedCounters = getTexts(page, ".counter");
        page.click("[data-group=stepTarget] [data-value=register]");
        pressKeys(page, "ArrowRight", "ArrowRight");
        List<String> divergedCounters = getTexts(page, ".counter");
        assertThat(divergedCounters.getFirst()).isEqualTo(syncedCounters.getFirst());
        assertThat(divergedCounters.get(1)).isNotEqualTo(syncedCounters.get(1));
        page.click("[data-group=stepTarget] [data-value=both]");
        assertThat(getTexts(page, ".counter"))
                .doesNotContain(syncedCounters.getFirst())
                .endsWith(divergedCounters.get(1));
    }

    @Test
    void playbackStopsAtBreakpointAndSliderSeeksToTheEnd() {
        Page page = browser.openPage(file, "breaks=L0.20&by=line");
        page.click("[data-action=speed]");
        page.click("[data-action=speed]");
        page.click("[data-action=play]");
        page.waitForSelector(".source .row.next.breakpoint");
        assertThat(page.getAttribute("[data-action=play]", "title")).isEqualTo("Play or pause");

        page.fill("input[type=range]", page.getAttribute("input[type=range]", "max"));
        assertThat(page.textContent(".coverage")).isEqualTo("the program exits with status 0");
    }

    @Test
    void seeksToExceptionAndDescribesItInBothLanguages() {
        Page page = browser.openPage(file, "");

        pressKeys(page, "e");
        assertThat(page.textContent("[data-machine=stack] .description"))
                .contains("Throws ArithmeticException#1 (/ by zero). One frame is popped, and Tour.main catches it");
        page.click("[data-group=lang] [data-value=zh]");
        assertThat(page.textContent("[data-machine=register] .description")).contains("抛出 ArithmeticException#1");
    }

    @Test
    void collectionIsShownInPhasesAndUrlRestoresThePhase() {
        Page page = browser.openPage(file, "");

        pressKeys(page, "g");
        assertThat(getTexts(page, "[data-space=EDEN] .object.garbage .title")).containsExactly("✗ Cat#2");
        pressKeys(page, "ArrowRight");
        assertThat(getTexts(page, ".object.marked .title")).contains("✓ Cat#1", "✓ ArrayList#1(1)");
        pressKeys(page, "ArrowRight");
        page.locator(".object .title", new Page.LocatorOptions().setHasText("Cat#1"))
                .click();
        assertThat(page.textContent(".inspector"))
                .contains(
                        "Kept alive by Tour.main, cat",
                        "Allocated at Tour.main:19, in Eden",
                        "GC 0 promoted it at age 0");
        assertThat(getTexts(page, "[data-space=EDEN] .object .title")).containsExactly("✗ Cat#2");
        assertThat(page.locator(".arrows .from-root").count()).isEqualTo(2);

        page.waitForURL(Pattern.compile("gc=0-2&object="));
        String displayed = page.innerText("body");
        assertThat(browser.openPage(file, page.url().split("#")[1]).innerText("body"))
                .isEqualTo(displayed);
        pressKeys(page, "ArrowRight");
        assertThat(getTexts(page, "[data-space=EDEN] .object")).isEmpty();
    }

    @Test
    void methodAreaShowsResolutionOfSymbolicReference() {
        Page page = browser.openPage(file, "view=classes&" + BREAK_IN_WORK);
        String work = "tr:has-text('Tour.work(II)I') .status";

        assertThat(page.textContent("[data-class=Tour] .tag")).isEqualTo("initialising");
        assertThat(page.textContent(work)).isEqualTo("○ symbolic");
        pressKeys(page, "b");
        assertThat(page.textContent(work)).isEqualTo("● resolved");
        assertThat(getTexts(page, "[data-class=Tour] .cell")).containsExactly("catsArrayList#1");
    }

    @Test
    void guestTextIsEscapedInEveryViewAndLanguage() {
        for (String language : List.of("en", "zh")) {
            Page page = browser.openPage(file, "step=999-999&object=-1&gc=7&view=x&lang=" + language);
            assertThat(page.textContent(".output pre").strip()).isEqualTo("</script><img src=x>");
            pressKeys(page, "2");
            assertThat(getTexts(page, "[data-machine=stack] .thread h3")).containsExactly("main", "<b>helper</b>");
            for (String view : List.of("2", "3", "4")) {
                pressKeys(page, view, "Home");
                page.evaluate("""
                        () => {
                          while (!document.querySelector("[data-action=forward]").disabled) {
                            document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
                            if (/undefined|NaN|\\[object/.test(document.querySelector(".description").textContent)
                                || document.querySelector("img")) {
                              throw new Error(document.body.innerText);
                            }
                          }
                        }""");
            }
            assertThat(page.title()).isEqualTo("Tour · twinvm");
        }
    }

    @Test
    void oneMachineAtTwoLevelsIsShownSideBySideWithAFreeListHeap(@TempDir Path directory) throws IOException {
        List<Configuration> configurations =
                List.of(Configuration.register(Optimisation.NAIVE), Configuration.register(Optimisation.FULL));
        Trace levels = TraceFixtures.recordTrace(TraceFixtures.TOUR, 1_000, configurations, "--heap=dalvik");
        Page page = browser.openPage(
                Files.writeString(directory.resolve("levels.html"), StepperPage.render(levels, Language.EN)), "");

        assertThat(getTexts(page, ".machine-heading h2 + span")).containsExactly("Dalvik, naive", "Dalvik, full");
        page.click("[data-group=stepTarget] [data-value=register-2]");
        pressKeys(page, "ArrowRight");
        assertThat(getTexts(page, ".counter")).containsExactly("0", "1");
        pressKeys(page, "g");
        assertThat(page.textContent(".collection")).contains("mark and sweep");
        assertThat(page.locator("[data-space=DALVIK] .address-map div").count()).isPositive();
    }

    @Test
    void omittedMachineIsExplained(@TempDir Path directory) throws IOException {
        Trace single = new Trace(
                trace.program(),
                trace.flags(),
                trace.window(),
                trace.sources(),
                trace.machineTraces().subList(0, 1),
                new int[0],
                true);
        Path page = Files.writeString(directory.resolve("single.html"), StepperPage.render(single, Language.EN));

        assertThat(browser.openPage(page, "").textContent(".coverage")).startsWith("only one VM is shown");
    }

    @Test
    void hoveringOverMnemonicShowsTooltip() {
        Page page = browser.openPage(file, "");

        page.hover("[data-opcode=putstatic]");
        assertThat(page.textContent(".tooltip"))
                .contains(JvmOpcodes.INSTANCE.findOpcode("putstatic").effect(), "Writes a static field.");
        pressKeys(page, "?");
        assertThat(page.textContent("dialog"))
                .contains("Step over calls", "invoke-direct", "one register instruction with the stack instructions");
    }

    @Test
    void pageOfHundredThousandStepsIsUnderTenMegabytes(@TempDir Path directory) throws IOException {
        Trace sieve = TraceFixtures.recordTrace(TraceFixtures.SIEVE, 100_000);
        Path large = Files.writeString(directory.resolve("large.html"), StepperPage.render(sieve, Language.EN));

        assertThat(Files.size(large)).isLessThan(10_000_000);
        Page page = browser.openPage(large, "");
        pressKeys(page, "End");
        assertThat(page.textContent(".coverage")).isEqualTo("recording cut after 100,000 steps");
        assertThat(page.textContent("[data-machine=stack] .counter")).isEqualTo("100,000");
    }

    private static void pressKeys(Page page, String... keys) {
        Arrays.stream(keys).forEach(page.keyboard()::press);
    }

    private static List<String> getTexts(Page page, String selector) {
        return page.locator(selector).allTextContents();
    }

    private static String getNextSourceLine(Page page) {
        return page.textContent(".source .row.next .text");
    }
}
