package twinvm.lecture.lesson;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import twinvm.lecture.Language;
import twinvm.lecture.MessageCatalog;
import twinvm.lecture.stepper.TracePrinter;
import twinvm.workbench.text.TextWidth;

/** Prints lessons to a terminal. */
public final class LessonPrinter {
    private static final int PROSE_WIDTH = 100;
    private static final int NAME_WIDTH = 16;

    /** An unbreakable unit of text. Chinese may break after any character, except before punctuation. */
    private static final Pattern WORD = Pattern.compile("(?:\\p{IsHan}|[^\\s\\p{IsHan}]+)[，。、；：？！）”]*\\s*");

    private final Language language;
    private final MessageCatalog messages;
    private final Consumer<String> out;

    /** {@code lines} receives the text line by line. */
    public LessonPrinter(Language language, Consumer<String> lines) {
        this.language = language;
        this.messages = new MessageCatalog(language);
        this.out = lines;
    }

    /** Prints the table of contents. */
    public void printIndex() {
        for (Lesson lesson : Lesson.listAll()) {
            String number = TextWidth.padLeft(Integer.toString(lesson.getNumber()), 2);
            out.accept(number + "  " + TextWidth.padRight(lesson.name(), NAME_WIDTH) + lesson.readTitle(language));
        }
        out.accept("");
        out.accept(messages.getMessage("lesson.howToRun"));
    }

    /** Prints the program and the question. */
    public void printQuestion(Lesson lesson) {
        printUnderlined(lesson.getNumber() + ". " + lesson.readTitle(language), "=");
        List<String> source = lesson.readSource().lines().toList();
        for (int line = 1; line <= source.size(); line++) {
            out.accept((TextWidth.padLeft(Integer.toString(line), 4) + "  " + source.get(line - 1)).stripTrailing());
        }
        printHeading("lesson.question");
        printWrapped(lesson.readQuestion(language));
    }

    /** Prints the prompt to press Enter. */
    public void printPrompt() {
        out.accept("");
        out.accept(messages.getMessage("lesson.wait"));
    }

    /** Runs the program, and prints its traces and the explanation. */
    public void printAnswer(Lesson lesson) {
        printHeading("lesson.run");
        LessonResult result = LessonResult.of(lesson);
        result.traces().forEach((run, trace) -> {
            out.accept("$ " + result.formatCommand(run, lesson.readDefinition().program()));
            if (run.printsSteps()) {
                TracePrinter.print(trace, messages, out);
            } else {
                TracePrinter.printEvents(trace, messages, out);
            }
            out.accept("");
        });
        printUnderlined(messages.getMessage("lesson.explanation"), "-");
        printWrapped(result.renderExplanation(language));
    }

    private void printHeading(String key) {
        out.accept("");
        printUnderlined(messages.getMessage(key), "-");
    }

    private void printUnderlined(String title, String underline) {
        out.accept(title);
        out.accept(underline.repeat(TextWidth.measureWidth(title)));
    }

    /** Wraps each line of {@code markdown}, which is a paragraph or a list item, at {@code PROSE_WIDTH} columns. */
    private void printWrapped(String markdown) {
        for (String paragraph : markdown.replace("**", "").lines().toList()) {
            String line = "";
            for (Matcher words = WORD.matcher(paragraph); words.find(); ) {
                String word = words.group();
                if (TextWidth.measureWidth(line + word.stripTrailing()) > PROSE_WIDTH) {
                    out.accept(line.stripTrailing());
                    line = paragraph.startsWith("- ") ? "  " : "";
                }
                line += word;
            }
            out.accept(line);
        }
    }
}
