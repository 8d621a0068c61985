package twinvm.workbench.text;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One of the tables of a report that has several. */
public record TitledTable(String title, TextTable table) {

    /** A report of {@code tables} and then {@code notes}, as text, Markdown or LaTeX. */
    public static String renderReport(
            List<TitledTable> tables, List<String> notes, ReportFormat format, UnaryOperator<String> localizer) {
        String footer = notes.stream()
                .map(localizer)
                .map(note -> formatNote(note, format))
                .collect(Collectors.joining());
        return Stream.concat(tables.stream().map(titled -> titled.render(format, localizer)), Stream.of(footer))
                .collect(Collectors.joining("\n"));
    }

    private String render(ReportFormat format, UnaryOperator<String> localizer) {
        String text = localizer.apply(title);
        String heading = switch (format) {
            case LATEX -> Latex.formatComment(text);
            case MARKDOWN -> "### " + TextTable.escapeMarkdown(text) + "\n\n";
            default -> TextWidth.escapeControls(text) + "\n\n";
        };
        return heading + table.localize(localizer).render(format);
    }

    private static String formatNote(String note, ReportFormat format) {
        return switch (format) {
            case LATEX -> Latex.formatComment(note);
            case MARKDOWN -> "- " + TextTable.escapeMarkdown(note) + "\n";
            default -> TextWidth.escapeControls(note) + "\n";
        };
    }
}
