package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.lecture.lesson.Lesson;
import twinvm.lecture.lesson.LessonSite;
import twinvm.lecture.report.BenchPage;
import twinvm.lecture.report.ComparisonPage;
import twinvm.lecture.report.ReportText;
import twinvm.workbench.Category;
import twinvm.workbench.Comparison;
import twinvm.workbench.Program;
import twinvm.workbench.Run;
import twinvm.workbench.Timing;
import twinvm.workbench.Workbench;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.Paragraph;

class ReportBrowserTest extends BrowserFixture {
    private static final RunSettings SETTINGS =
            new RunSettings(List.of("7"), List.of("-Xmn256k"), RunSettings.UNLIMITED, null);

    @TempDir
    Path directory;

    @Test
    void comparisonChartsShowTheMetricsAndExportAsSvg() throws Exception {
        Path source = Files.writeString(directory.resolve("Litter.java"), """
                class Litter {
                    static Litter last;
                    byte[] bytes = new byte[10_000];
                    public static void main(String[] args) {
                        for (int i = 0; i < 100; i++) {
                            last = new Litter();
                        }
                    }
                }""");
        Path file = directory.resolve("report.html");
        Comparison comparison;
        try (Program program = Program.open(source)) {
            comparison = withTimesAndWaterfall(
                    new Workbench(program).flags("-Xmn256k").compare());
            Files.writeString(
                    file,
                    ComparisonPage.render(
                            comparison, OpenProgram.of(program).code(), SETTINGS, MethodFilter.ALL, Language.EN));
        }
        Run stack = comparison.runs().getFirst();
        Run full = comparison.runs().get(2);

        Page page = browser.openPage(file, "");

        assertThat(getChartLabels(page, "mix"))
                .contains(NumberFormats.formatCount(stack.app().of(Category.MOVE)), "register full");
        assertThat(getChartLabels(page, "waterfall"))
                .contains("−"
                        + NumberFormats.formatCount(
                                stack.app().instructions() - full.app().instructions()));
        assertThat(getChartLabels(page, "time")).contains("20");
        assertThat(getChartLabels(page, "heap-bytes"))
                .contains(
                        "allocated",
                        "promoted",
                        "in use after the last collection",
                        NumberFormats.formatCount(stack.heap().allocatedBytes()),
                        NumberFormats.formatCount(stack.heap().liveBytes()));
        assertThat(getChartLabels(page, "gc")).contains("in use", "old generation");
        assertThat(getChartLabels(page, "ages")).contains("9.8 KB");
        assertThat(page.textContent("#methods tr:has-text('putstatic')")).contains("100", "sput-object");

        Path saved = page.waitForDownload(() -> page.click("#methods [data-action=save]"))
                .path();
        var svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(saved.toFile())
                .getDocumentElement();
        assertThat(svg.getTagName()).isEqualTo("svg");
        assertThat(svg.getTextContent())
                .contains(
                        "Litter.<init>", "Hottest methods", "Instructions executed", "-Xmn256k Litter 7 · Application");

        page.click("[data-group=lang] [data-value=zh]");
        assertThat(getChartLabels(page, "mix")).contains("算术");

        Page largePage = browser.openPage(file, "", 1920, 1080);
        assertThat(largePage.evaluate("document.querySelector('#mix svg').getBoundingClientRect().width > 1400"))
                .isEqualTo(true);
        assertThat(largePage.evaluate("""
                [...document.querySelectorAll(".listing td")].some((cell) => cell.scrollWidth > cell.clientWidth + 1)""")).isEqualTo(false);
    }

    @Test
    void failingProgramIsReportedOnAnyScreenAndInEitherLanguage() throws IOException {
        Path source = Files.writeString(directory.resolve("InvoiceReconciliationService.java"), """
                class InvoiceReconciliationService {
                    static byte[] reconcileOutstandingInvoicesForCustomer() { return new byte[100_000]; }
                    static void reconcileOutstandingInvoicesForSupplier() { throw new IllegalStateException("unpaid"); }
                    public static void main(String[] args) {
                        System.gc();
                        for (int i = 0; i < 6; i++) {
                            reconcileOutstandingInvoicesForCustomer();
                        }
                        reconcileOutstandingInvoicesForSupplier();
                    }
                }""");
        Path file = directory.resolve("report.html");
        try (Program program = Program.open(source)) {
            Comparison comparison = new Workbench(program).flags("-Xmn256k").compare();
            Files.writeString(
                    file,
                    ComparisonPage.render(
                            comparison, OpenProgram.of(program).code(), SETTINGS, MethodFilter.ALL, Language.EN));
        }

        Page page = browser.openPage(file, "");

        assertThat(page.textContent(".verdict .warning")).contains("exits with status 1");
        assertThat(page.innerText("body")).contains("IllegalStateException: unpaid");
        assertThat(page.textContent("#ages"))
                .contains("minor collection 5 of 5, which is GC(5)", "survivor space is empty");
        for (int width : new int[] {390, 1024, 1280}) {
            page.setViewportSize(width, 720);
            page.waitForFunction("document.documentElement.scrollWidth <= innerWidth");
            assertThat(String.join("", getChartLabels(page, "methods"))).contains("ForCustomer", "ForSupplier");
        }

        page.press("#mix [data-value=total]", "Enter");
        assertThat(page.locator("#mix [data-value=total][aria-pressed=true]:focus")
                        .count())
                .isOne();

        page.click("[data-group=lang] [data-value=zh]");
        page.reload();
        assertThat(page.textContent(".verdict"))
                .startsWith("程序在各虚拟机上都以退出码 1 结束")
                .doesNotContain("executes");
        assertThat(page.locator("td.remark").allTextContents())
                .isNotEmpty()
                .allMatch(remark -> remark.matches("\\p{IsHan}.*"));
    }

    /** Adds synthetic timings and a waterfall, because measuring them takes many runs. */
    private static Comparison withTimesAndWaterfall(Comparison counted) {
        Timing timing = new Timing(List.of(10_000_000L, 20_000_000L, 40_000_000L), 0);
        List<Run> runs = counted.runs().stream().map(run -> run.with(timing)).toList();
        List<Comparison.PassStep> waterfall = Stream.of(runs.getFirst(), runs.get(2))
                .map(run -> new Comparison.PassStep(run.configuration().label(), run.app(), run.library()))
                .toList();
        return new Comparison(
                counted.program(),
                runs,
                counted.output(),
                counted.errorOutput(),
                null,
                null,
                waterfall,
                null,
                List.of());
    }

    @Test
    void benchmarkPageEscapesNamesAndQualifiesWeakResults() throws IOException {
        String name = "</script><img src=x>";
        BenchPage.Estimate estimate = new BenchPage.Estimate(1.25, 1.1, 1.4);
        var estimates = Map.of(name, estimate, "noisy", new BenchPage.Estimate(1.05, 0.9, 1.2));
        var series = new BenchPage.Series("register full switch", estimates, estimate);
        var chart = new BenchPage.Chart(BenchPage.Metric.SPEEDUP, List.of(series));
        var texts = ReportText.createForEachLanguage(
                _ -> new ReportText(List.of(new Paragraph("FAILED " + name, List.of(), true)), name));
        BenchPage bench = new BenchPage("a host", List.of(name, "noisy", "failed"), List.of(chart), texts);

        Page page = browser.openPage(
                Files.writeString(directory.resolve("bench.html"), bench.render(Language.EN)), "theme=dark");

        assertThat(getChartLabels(page, "speedup"))
                .contains(name, "failed", "geometric mean", "1.25×", "1.25× (2 of 3)", "no significant difference")
                .doesNotContain("1.05×");
        assertThat(page.textContent(".warning")).isEqualTo("FAILED " + name);
        assertThat(page.locator("img").count()).isZero();
    }

    @Test
    void lessonIndexLinksToAnEmbeddedStepperInTheSelectedLanguage() {
        Path index = new LessonSite(directory.resolve("site"), List.of(Lesson.findByName("system-gc")), Language.EN)
                .writePages(name -> {});

        Page page = browser.openPage(index, "");
        page.click("text=中文");
        page.click(".contents a");
        page.click("summary");

        assertThat(page.innerText("details")).contains("15 次 Full GC");
        assertThat(page.frameLocator("iframe").locator("[data-space=OLD] h3").textContent())
                .isEqualTo("老年代");
    }

    @Test
    void lessonForwardsKeysToAStepperThatShowsItsNumbers() {
        Path site = directory.resolve("site");
        new LessonSite(site, List.of(Lesson.findByName("frames")), Language.ZH).writePages(_ -> {});
        Path index = new LessonSite(site, List.of(Lesson.findByName("loop")), Language.EN).writePages(_ -> {});

        Page page = browser.openPage(index, "");
        assertThat(page.locator(".contents a").allTextContents()).containsExactly("2. A loop", "3. Frames and calls");
        page.click("text=Frames and calls");
        assertThat(site.resolve(page.getAttribute("a[download]", "href")))
                .content()
                .contains("class Factorial");

        FrameLocator stepper = page.frameLocator("iframe");
        stepper.locator(".quoted-metrics").waitFor();
        page.keyboard().press("ArrowRight");
        PlaywrightAssertions.assertThat(stepper.locator(".counter").first())
                .not()
                .hasText("0");

        stepper.locator(".quoted-metrics summary").click();
        page.keyboard().press("End");
        List<String> counters = stepper.locator(".counter").allInnerTexts();
        List<String> metrics = stepper.locator(".quoted-metrics b").allInnerTexts();
        assertThat(metrics).hasSize(5).endsWith(counters.getFirst(), counters.getLast());
        assertThat(page.textContent("details"))
                .contains("take " + metrics.get(1) + " stack instructions and " + metrics.get(2))
                .contains("end at " + counters.getFirst() + " and " + counters.getLast());
    }

    private static List<String> getChartLabels(Page page, String section) {
        return page.locator("#" + section + " svg text").allTextContents();
    }
}
