package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import twinvm.workbench.Comparison;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.program.MethodFilter;
import twinvm.workbench.text.Latex;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.Paragraph;
import twinvm.workbench.text.ReportFormat;
import twinvm.workbench.text.TextTable;
import twinvm.workbench.text.TextWidth;

/** The output of {@code compare}. Text, Markdown and LaTeX have the same sections and differ only in their markup. */
public final class ComparisonReport {
    private static final int MAX_OUTPUT_LINES = 5;
    private static final int OUTPUT_WIDTH = 100;

    private final Comparison comparison;
    private final UnaryOperator<String> localizer;
    private final List<Paragraph> paragraphs = new ArrayList<>();

    private ComparisonReport(Comparison comparison, UnaryOperator<String> localizer) {
        this.comparison = comparison;
        this.localizer = localizer;
    }

    /**
     * The whole report. The filter narrows the tables of methods; JSON always lists them all. {@code localizer}
     * translates the English sentences and labels, except in JSON and CSV.
     */
    public static String of(
            Comparison comparison, ReportFormat format, MethodFilter filter, UnaryOperator<String> localizer) {
        return switch (format) {
            case JSON -> JsonReport.of(comparison);
            case CSV -> CsvReport.of(comparison, filter);
            case TEXT, MARKDOWN, LATEX -> new ComparisonReport(comparison, localizer).render(filter, format);
        };
    }

    /** Returns everything but the tables. The last paragraph is the verdict. */
    public static List<Paragraph> listParagraphs(Comparison comparison, UnaryOperator<String> localizer) {
        ComparisonReport report = new ComparisonReport(comparison, localizer);
        report.addOutput();
        report.addFindings();
        return report.paragraphs;
    }

    /** Like {@link #listParagraphs}, without the guest's output. */
    static List<Paragraph> listFindings(Comparison comparison, UnaryOperator<String> localizer) {
        ComparisonReport report = new ComparisonReport(comparison, localizer);
        report.addFindings();
        return report.paragraphs;
    }

    private String render(MethodFilter filter, ReportFormat format) {
        addOutput();
        int tableIndex = paragraphs.size();
        addFindings();
        List<TextTable> tables = new ArrayList<>(List.of(ComparisonTables.createMainTable(comparison, filter, format)));
        List<GainSplit> splits = GainSplit.listAll(comparison);
        if (!splits.isEmpty()) {
            tables.add(GainSplit.createTable(splits));
        }
        if (!comparison.waterfall().isEmpty()) {
            tables.add(ComparisonTables.createWaterfallTable(comparison));
        }
        List<String> blocks = new ArrayList<>();
        paragraphs.forEach(paragraph -> blocks.add(formatParagraph(paragraph, format)));
        blocks.addAll(
                tableIndex,
                tables.stream()
                        .map(table -> table.localize(localizer))
                        .map(table -> table.render(format))
                        .toList());
        return String.join("\n", blocks);
    }

    private void addFindings() {
        addStops();
        comparison.notes().forEach(this::addSentence);
        if (comparison.hostCheck() != null) {
            addHostCheck(comparison.hostCheck());
        }
        if (comparison.disagreement() != null) {
            addDisagreement(comparison.disagreement());
        }
        addParagraph(Verdict.of(comparison), List.of(), !comparison.agree() || hasBaselineFailed());
    }

    private boolean hasBaselineFailed() {
        Run baseline = comparison.runs().getFirst();
        return baseline.stop() != null || baseline.exitStatus() != 0;
    }

    private void addOutput() {
        List<String> lines = listFirstLines(comparison.output());
        Run baseline = comparison.runs().getFirst();
        String ending = baseline.stop() == null
                ? "exits with status " + baseline.exitStatus()
                : "was " + StopReport.describeCause(baseline.stop());
        addParagraph(
                comparison.program() + " " + ending + (lines.isEmpty() ? ", printing nothing." : ", printing:"),
                lines,
                hasBaselineFailed());
        if (comparison.errorOutput().bytes() > 0) {
            addParagraph("On standard error it prints:", listFirstLines(comparison.errorOutput()), hasBaselineFailed());
        }
    }

    private List<String> listFirstLines(Comparison.Output output) {
        List<String> lines = output.head()
                .lines()
                .limit(MAX_OUTPUT_LINES)
                .map(line -> TextWidth.truncate(line.replace("\t", "    "), OUTPUT_WIDTH))
                .collect(Collectors.toCollection(ArrayList::new));
        if (output.lines() > lines.size()) {
            lines.add(localizer.apply("... " + NumberFormats.formatCount(output.lines()) + " lines in all"));
        }
        return lines;
    }

    /** Runs with identical thread dumps, as after a deadlock, share one. */
    private void addStops() {
        Set<Stop> reportedStops = new HashSet<>();
        for (Run run : comparison.runs()) {
            if (run.stop() != null) {
                List<String> lines = localizer
                        .apply(StopReport.of(run, run.stop()))
                        .replace("\t", "    ")
                        .lines()
                        .toList();
                paragraphs.add(new Paragraph(
                        lines.getFirst(),
                        reportedStops.add(run.stop()) ? lines.subList(1, lines.size()) : List.of(),
                        true));
            }
        }
    }

    private void addHostCheck(Comparison.HostCheck check) {
        if (check.skipped() != null) {
            addSentence("The check against java was skipped: " + check.skipped() + ".");
        } else if (check.disagreement() != null) {
            addSentence("The real java gives the same output and exit status as "
                    + (check.matchingLabels().isEmpty()
                            ? "no column"
                            : String.join(" and ", check.matchingLabels()) + " only")
                    + ".");
            addDisagreement(check.disagreement());
        } else {
            addSentence("The real java gives the same output and exit status.");
        }
    }

    private void addDisagreement(Comparison.Disagreement difference) {
        String location = difference.line() == 0 ? "" : " at line " + NumberFormats.formatCount(difference.line());
        List<Comparison.Side> sides = List.of(difference.first(), difference.second());
        int width = sides.stream().mapToInt(side -> side.label().length()).max().orElseThrow() + ": ".length();
        addParagraph(
                "The " + difference.subject() + " differs" + location + ":",
                sides.stream()
                        .map(side ->
                                TextWidth.padRight(side.label() + ":", width) + formatSide(side, difference.line() > 0))
                        .toList(),
                true);
        if (difference.likelyCause() != null) {
            addSentence("Likely cause: " + difference.likelyCause() + ".");
        }
    }

    /** The text is the guest's output, unless it ends in twinvm's remark or describes the use of files. */
    private String formatSide(Comparison.Side side, boolean isOutput) {
        String text = Objects.requireNonNullElse(side.text(), "(the output has ended)");
        return side.text() == null || !isOutput || text.endsWith(" (the output ends here)")
                ? localizer.apply(text)
                : text;
    }

    private void addSentence(String text) {
        addParagraph(text, List.of(), false);
    }

    private void addParagraph(String sentence, List<String> lines, boolean isWarning) {
        paragraphs.add(new Paragraph(localizer.apply(sentence), lines, isWarning));
    }

    /** Indents the quoted lines, which makes them a code block in Markdown. In LaTeX a paragraph is a comment. */
    private static String formatParagraph(Paragraph paragraph, ReportFormat format) {
        boolean markdown = format == ReportFormat.MARKDOWN;
        String sentence = paragraph.sentence();
        List<String> lines = paragraph.lines();
        StringBuilder block =
                new StringBuilder(markdown ? TextTable.escapeMarkdown(sentence) : TextWidth.escapeControls(sentence));
        block.append(markdown && !lines.isEmpty() ? "\n\n" : "\n");
        lines.forEach(line ->
                block.append("    ").append(TextWidth.escapeControls(line)).append('\n'));
        return format == ReportFormat.LATEX ? Latex.formatComment(block.toString()) : block.toString();
    }
}
