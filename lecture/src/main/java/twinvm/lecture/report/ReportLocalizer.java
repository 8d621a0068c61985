package twinvm.lecture.report;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;
import twinvm.lecture.Language;
import twinvm.lecture.LectureResources;

/**
 * Translates what twinvm prints in a terminal: reports, errors, progress and thread dumps. These are English strings in
 * the Java API and in saved JSON, so the English text is the message key, as in gettext.
 *
 * <p>{@code messages/reports.CODE.json} maps English templates to translations. For each line, the first template that
 * matches applies. The placeholder {@code {name}} matches any text, {@code {#name}} a number, {@code {*name}} a phrase
 * that has a translation itself, and {@code {?name}} any text, which is translated if possible. A line without a
 * translation, such as a stack frame or a message of javac, is returned unchanged.
 */
public final class ReportLocalizer implements UnaryOperator<String> {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([#*?]?)(\\w+)}");

    /** A line without its indentation. */
    private static final Pattern LINE = Pattern.compile("\\S.*");

    private record Template(Pattern english, List<MatchResult> phrases, String translation) {}

    private final List<Template> templates;

    public ReportLocalizer(Language language) {
        templates = language == Language.EN ? List.of() : readTemplates(language);
    }

    private static List<Template> readTemplates(Language language) {
        return readTranslations(language).entrySet().stream()
                .map(entry -> compileTemplate(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Map<String, String> readTranslations(Language language) {
        String json = LectureResources.readText("messages/reports." + language.getCode() + ".json");
        return new JsonMapper().readValue(json, new TypeReference<LinkedHashMap<String, String>>() {});
    }

    private static Template compileTemplate(String english, String translation) {
        // Each group interrupts the \Q...\E quotation of the literal text.
        String regex = PLACEHOLDER.matcher(Pattern.quote(english)).replaceAll(placeholder -> {
            String content = placeholder.group(1).equals("#") ? "-?[0-9][0-9,.]*" : ".+?";
            return Matcher.quoteReplacement("\\E(?<" + placeholder.group(2) + ">" + content + ")\\Q");
        });
        List<MatchResult> phrases = PLACEHOLDER
                .matcher(english)
                .results()
                .filter(placeholder -> placeholder.group(1).matches("[*?]"))
                .toList();
        return new Template(Pattern.compile(regex), phrases, translation);
    }

    /** Returns the English templates. */
    public static Set<String> listKeys(Language language) {
        return readTranslations(language).keySet();
    }

    @Override
    public String apply(String english) {
        return LINE.matcher(english)
                .replaceAll(line ->
                        Matcher.quoteReplacement(findTranslation(line.group()).orElse(line.group())));
    }

    private Optional<String> findTranslation(String english) {
        return templates.stream()
                .map(template -> applyTemplate(template, english))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<String> applyTemplate(Template template, String english) {
        Matcher match = template.english().matcher(english);
        if (!match.matches()) {
            return Optional.empty();
        }
        Map<String, String> phrases = new HashMap<>();
        for (MatchResult placeholder : template.phrases()) {
            String name = placeholder.group(2);
            Optional<String> phrase = findTranslation(match.group(name));
            if (phrase.isEmpty() && placeholder.group(1).equals("*")) {
                return Optional.empty();
            }
            phrase.ifPresent(text -> phrases.put(name, text));
        }
        return Optional.of(PLACEHOLDER.matcher(template.translation()).replaceAll(placeholder -> {
            String name = placeholder.group(2);
            return Matcher.quoteReplacement(phrases.getOrDefault(name, match.group(name)));
        }));
    }
}
