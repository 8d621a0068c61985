package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import twinvm.lecture.Language;
import twinvm.lecture.report.ReportLocalizer;
import twinvm.runtime.hostio.NondeterminismSource;

/** A changed English sentence would lose its translation silently, so these tests search real reports for English. */
class LocalizedReportsTest {
    private static final String ENGLISH_WORD =
            "(?i)(?<!-)\\b(the|an?|of|to|in|is|and|with|per|against|instructions?|bytes|speed|time|collections?|forks?)\\b";

    private final ReportLocalizer localizer = new ReportLocalizer(Language.ZH);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "compare --lang zh ../samples/Man.java",
                "compare --lang zh --opt copy --max-instructions 5 ../samples/Man.java",
                "bench --lang zh --load src/test/released/bench-saved.json --baseline src/test/released/bench-saved.json"
            })
    void chineseReportContainsNoEnglish(String command) {
        CommandResult result = CommandResult.of((Object[]) command.split(" "));

        assertThat(result.out()).contains("指令").doesNotContainPattern(ENGLISH_WORD);
        assertThat(result.err()).doesNotContain("no effect");
    }

    @Test
    void composedSentencesAreTranslated() {
        assertThat(localizer.apply("Likely cause: "
                        + NondeterminismSource.formatClause(Arrays.stream(NondeterminismSource.values())) + "."))
                .doesNotContainPattern("[a-z]");
        assertThat(
                        localizer.apply(
                                "The VMs agree. Against A, B executes 1.5% more application instructions, with a time"
                                        + " within noise; C executes 40.0% fewer application instructions and runs 1.48x as fast."))
                .isEqualTo("各虚拟机结果一致。与 A 相比，B 执行的应用指令多 1.5%，时间差异在噪声范围内；C 执行的应用指令少 40.0%，速度为 1.48 倍。");
    }

    @Test
    void guestTextIsUnchanged() {
        assertThat(localizer.apply("Arguments: $1 {count} calls")).isEqualTo("程序参数：$1 {count} calls");
        assertThat(localizer.apply("Heap.calls")).isEqualTo("Heap.calls");
    }
}
