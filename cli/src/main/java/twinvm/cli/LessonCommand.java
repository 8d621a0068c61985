package twinvm.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import twinvm.lecture.lesson.Lesson;
import twinvm.lecture.lesson.LessonPrinter;
import twinvm.lecture.lesson.LessonSite;

@Command(
        name = "lesson",
        description = "List the lessons, run one, or export them as a static site.",
        customSynopsis = "twinvm lesson [options] [NAME]",
        footer = {
            "%nExamples:",
            "  twinvm lesson",
            "  twinvm lesson --lang zh system-gc",
            "  twinvm lesson --html site arithmetic"
        })
final class LessonCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--html",
            paramLabel = "DIR",
            description = "Write the lesson, or all of them, as pages that work offline.")
    @Nullable
    Path html;

    @Mixin
    LanguageOption language = new LanguageOption();

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "A lesson's name or number.")
    @Nullable
    String name;

    LessonCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        LessonPrinter text = new LessonPrinter(language.selected, terminal.getOut()::println);
        if (html != null) {
            exportSite(new LessonSite(
                    html, name == null ? Lesson.listAll() : List.of(Lesson.findByName(name)), language.selected));
        } else if (name == null) {
            text.printIndex();
        } else {
            Lesson lesson = Lesson.findByName(name);
            text.printQuestion(lesson);
            if (terminal.isInteractive()) {
                text.printPrompt();
                new BufferedReader(new InputStreamReader(terminal.getIn(), StandardCharsets.UTF_8)).readLine();
            }
            text.printAnswer(lesson);
        }
        return 0;
    }

    private void exportSite(LessonSite site) {
        Path index;
        try (ProgressLine progress = new ProgressLine(terminal)) {
            index = site.writePages(progress);
        }
        terminal.printMessage("Wrote the site. Open " + index + ".");
    }
}
