package twinvm.lecture.lesson;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;
import twinvm.lecture.Language;
import twinvm.lecture.LectureResources;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.text.NameSuggester;

/** A lesson's resources: its definition, its program and its text in each language. */
public record Lesson(String name) {
    /** Separates the question from the explanation in a lesson's Markdown file. */
    private static final String SEPARATOR = "\n---\n";

    /**
     * The contents of {@code lesson.json}.
     *
     * @param program the name of the source file in the lesson's directory
     */
    record Definition(String program, List<RunDefinition> runs) {}

    /**
     * One traced run of the program.
     *
     * @param name the first segment of this run's template keys
     * @param printsSteps whether the terminal shows the instructions, in addition to the output and the collections
     * @param urlFragment the stepper's initial URL parameters
     */
    record RunDefinition(
            String name,
            Optimisation opt,
            List<String> passes,
            List<String> flags,
            String method,
            @JsonProperty("steps") boolean printsSteps,
            @JsonProperty("link") String urlFragment) {}

    /** Returns all lessons in course order. */
    public static List<Lesson> listAll() {
        return LectureResources.readText("lessons/index.txt")
                .lines()
                .map(Lesson::new)
                .toList();
    }

    /**
     * Returns the lesson whose name or number is {@code name}.
     *
     * @throws InputException if there is none
     */
    public static Lesson findByName(String name) {
        return listAll().stream()
                .filter(lesson -> lesson.name.equals(name)
                        || Integer.toString(lesson.getNumber()).equals(name))
                .findFirst()
                .orElseThrow(() -> new InputException("There is no lesson " + name + ". "
                        + NameSuggester.findNearest(
                                        name,
                                        listAll().stream().map(Lesson::name).toList())
                                .map(suggestion -> "Did you mean " + suggestion + "?")
                                .orElse("'twinvm lesson' lists them.")));
    }

    public int getNumber() {
        return listAll().indexOf(this) + 1;
    }

    public String readTitle(Language language) {
        return readMarkdown(language).lines().findFirst().orElseThrow().substring("# ".length());
    }

    /** Returns the Markdown between the title and the separator. */
    String readQuestion(Language language) {
        String text = readMarkdown(language);
        return text.substring(text.indexOf('\n'), text.indexOf(SEPARATOR)).strip();
    }

    /** Returns the Markdown after the separator, which is a Mustache template. */
    String readExplanation(Language language) {
        String text = readMarkdown(language);
        return text.substring(text.indexOf(SEPARATOR) + SEPARATOR.length()).strip();
    }

    String readSource() {
        return readFile(readDefinition().program());
    }

    Definition readDefinition() {
        return JsonMapper.builder()
                .changeDefaultNullHandling(_ -> JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .build()
                .readValue(readFile("lesson.json"), Definition.class);
    }

    private String readMarkdown(Language language) {
        return readFile(language.getCode() + ".md");
    }

    private String readFile(String fileName) {
        return LectureResources.readText("lessons/" + name + "/" + fileName).replace("\r\n", "\n");
    }
}
