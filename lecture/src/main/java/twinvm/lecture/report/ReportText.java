package twinvm.lecture.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import twinvm.lecture.Language;
import twinvm.workbench.text.Paragraph;

/**
 * The terminal's report in one language. A page embeds it, so that it omits no failure, warning or note.
 *
 * @param paragraphs the statements that the page shows above its charts
 * @param fullText the whole report, with its tables
 */
public record ReportText(List<Paragraph> paragraphs, String fullText) {

    /** Calls {@code factory} for each language, and returns the results by language code. */
    public static <T> Map<String, T> createForEachLanguage(Function<ReportLocalizer, T> factory) {
        Map<String, T> results = new HashMap<>();
        for (Language language : Language.values()) {
            results.put(language.getCode(), factory.apply(new ReportLocalizer(language)));
        }
        return results;
    }
}
