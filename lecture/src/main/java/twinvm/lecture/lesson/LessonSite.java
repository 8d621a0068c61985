package twinvm.lecture.lesson;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import twinvm.lecture.Language;
import twinvm.lecture.LectureResources;
import twinvm.lecture.MessageCatalog;
import twinvm.lecture.page.HtmlPage;
import twinvm.lecture.stepper.StepperPage;
import twinvm.workbench.InputException;
import twinvm.workbench.files.OutputFile;

/** Writes lessons as a static site: an index and a page for each lesson in each language, and a stepper for each run. */
public final class LessonSite {
    private static final String SOURCE_DIRECTORY = "sources";
    private static final HtmlPage STEPPER_PAGE = StepperPage.extendPage("lesson/stepper.js", "lesson/stepper.css");

    private record Link(String href, String text, boolean current) {}

    private record EmbeddedStepper(String href, String command) {}

    private final Path outputDirectory;
    private final List<Lesson> lessons;
    private final Language defaultLanguage;

    /**
     * Pages in {@code defaultLanguage} have names like {@code index.html}, and the others like {@code index.zh.html}.
     * Lessons that {@code outputDirectory} already contains are written again, so that the index and the links between
     * lessons cover them too.
     */
    public LessonSite(Path outputDirectory, List<Lesson> requestedLessons, Language defaultLanguage) {
        this.outputDirectory = outputDirectory;
        this.lessons = Lesson.listAll().stream()
                .filter(lesson -> requestedLessons.contains(lesson) || containsLesson(outputDirectory, lesson))
                .toList();
        this.defaultLanguage = defaultLanguage;
    }

    private static boolean containsLesson(Path directory, Lesson lesson) {
        String stepper =
                getStepperFileName(lesson, lesson.readDefinition().runs().getFirst());
        return Stream.of(lesson.name() + ".html", stepper)
                .map(directory::resolve)
                .allMatch(Files::exists);
    }

    /**
     * Runs the lessons and writes their pages, passing each name to {@code progress}. Returns the path of the index
     * page.
     */
    public Path writePages(Consumer<String> progress) {
        try {
            Files.createDirectories(outputDirectory.resolve(SOURCE_DIRECTORY));
        } catch (IOException e) {
            throw Files.isRegularFile(outputDirectory)
                    ? new InputException(outputDirectory + " is a file, but the site requires a directory")
                    : new InputException(outputDirectory, e);
        }
        for (Lesson lesson : lessons) {
            progress.accept(lesson.name());
            writePages(LessonResult.of(lesson));
        }
        for (Language language : Language.values()) {
            List<Link> contents =
                    lessons.stream().map(lesson -> createLink(lesson, language)).toList();
            writePage(
                    "index",
                    language,
                    new MessageCatalog(language).getMessage("lesson.title"),
                    Map.of("contents", contents));
        }
        return outputDirectory.resolve(getFileName("index", defaultLanguage));
    }

    private void writePages(LessonResult result) {
        Lesson lesson = result.lesson();
        String sourcePath = SOURCE_DIRECTORY + "/" + lesson.readDefinition().program();
        // An existing source file may hold the user's edits.
        if (Files.notExists(outputDirectory.resolve(sourcePath))) {
            writeFile(sourcePath, lesson.readSource());
        }
        result.traces()
                .forEach((run, trace) -> writeFile(
                        getStepperFileName(lesson, run),
                        StepperPage.render(trace, defaultLanguage, STEPPER_PAGE, result.listQuotedMetrics(run))));
        for (Language language : Language.values()) {
            List<EmbeddedStepper> runs = result.traces().keySet().stream()
                    .map(run -> new EmbeddedStepper(
                            getStepperFileName(lesson, run) + "#lang=" + language.getCode() + "&" + run.urlFragment(),
                            result.formatCommand(run, sourcePath)))
                    .toList();
            Map<String, Object> parts = Map.of(
                    "source", lesson.readSource().lines().toList(),
                    "sourcePath", sourcePath,
                    "script", LectureResources.readText("web/lesson/key-forwarding.js"),
                    "question", renderMarkdown(lesson.readQuestion(language)),
                    "runs", runs,
                    "explanation", renderMarkdown(result.renderExplanation(language)),
                    "next",
                            lessons.stream()
                                    .skip(lessons.indexOf(lesson) + 1L)
                                    .limit(1)
                                    .map(next -> createLink(next, language))
                                    .toList());
            writePage(lesson.name(), language, createLink(lesson, language).text(), Map.of("lesson", parts));
        }
    }

    private void writePage(String name, Language language, String title, Map<String, Object> content) {
        Map<String, Object> page = new HashMap<>(Map.of("contents", List.of(), "lesson", false));
        page.putAll(content);
        page.put("title", title);
        page.put("language", language.getCode());
        page.put("index", getFileName("index", language));
        page.put("isIndex", name.equals("index"));
        page.put(
                "styles",
                Stream.of("common/theme.css", "lesson/lesson.css")
                        .map(css -> LectureResources.readText("web/" + css))
                        .toList());
        page.put(
                "languages",
                Arrays.stream(Language.values())
                        .map(other -> new Link(
                                getFileName(name, other),
                                new MessageCatalog(other).getMessage("language.name"),
                                other == language))
                        .toList());
        MessageCatalog messages = new MessageCatalog(language);
        page.put("t", (Mustache.Lambda) (key, out) -> out.write(messages.getMessage(key.execute())));
        writeFile(
                getFileName(name, language),
                Mustache.compiler()
                        .compile(LectureResources.readText("web/lesson/lesson.mustache"))
                        .execute(page));
    }

    private Link createLink(Lesson lesson, Language language) {
        return new Link(
                getFileName(lesson.name(), language), lesson.getNumber() + ". " + lesson.readTitle(language), false);
    }

    private String getFileName(String name, Language language) {
        return name + (language == defaultLanguage ? "" : "." + language.getCode()) + ".html";
    }

    private static String getStepperFileName(Lesson lesson, Lesson.RunDefinition run) {
        return lesson.name() + "-" + run.name() + ".html";
    }

    private static String renderMarkdown(String markdown) {
        return HtmlRenderer.builder()
                .escapeHtml(true)
                .build()
                .render(Parser.builder().build().parse(markdown));
    }

    private void writeFile(String name, String text) {
        new OutputFile(outputDirectory.resolve(name), List.of()).write(text);
    }
}
