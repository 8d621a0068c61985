package twinvm.workbench.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A table, rendered as plain text, Markdown, LaTeX or CSV. Each format escapes the cells. */
public final class TextTable {
    private static final String COLUMN_SEPARATOR = "  ";
    private static final String NESTED_ROW_INDENT = "    ";
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?%?");
    private static final Pattern MARKDOWN_SYNTAX = Pattern.compile("[\\\\`*_\\[\\]<>|$&~]");

    private final List<String> headings;
    private final List<Row> rows = new ArrayList<>();
    private int leftAlignedCount = 1;

    private record Row(List<String> cells, boolean isSection) {}

    /** A table whose first column holds labels and whose others hold values. */
    public TextTable(List<String> headings) {
        this.headings = List.copyOf(headings);
    }

    /** Aligns the first {@code columns} columns to the left; the rest stay aligned to the right. */
    public TextTable alignLeft(int columns) {
        leftAlignedCount = columns;
        return this;
    }

    /** Adds a row. Missing cells at its end are empty. */
    public TextTable addRow(List<String> cells) {
        rows.add(new Row(padCells(cells), false));
        return this;
    }

    /** Adds a row of {@code label} and {@code values}. */
    public TextTable addRow(String label, List<String> values) {
        List<String> cells = new ArrayList<>(List.of(label));
        cells.addAll(values);
        return addRow(cells);
    }

    /** Starts a group of rows under a title. */
    public TextTable addSection(String title) {
        rows.add(new Row(padCells(List.of(title)), true));
        return this;
    }

    /** Returns a copy in which {@code localizer} has replaced the text of each cell. Padding is retained. */
    public TextTable localize(UnaryOperator<String> localizer) {
        UnaryOperator<String> localizeCell =
                cell -> cell.isBlank() ? cell : cell.replace(cell.strip(), localizer.apply(cell.strip()));
        TextTable copy = new TextTable(headings.stream().map(localizeCell).toList()).alignLeft(leftAlignedCount);
        for (Row row : rows) {
            copy.rows.add(new Row(row.cells.stream().map(localizeCell).toList(), row.isSection));
        }
        return copy;
    }

    private List<String> padCells(List<String> cells) {
        List<String> all = new ArrayList<>(cells);
        while (all.size() < headings.size()) {
            all.add("");
        }
        return all;
    }

    /** Aligned columns for a terminal. */
    public String toText() {
        int[] widths = new int[headings.size()];
        widenColumns(widths, headings);
        rows.stream().filter(row -> !row.isSection).forEach(row -> widenColumns(widths, row.cells));
        StringBuilder text = new StringBuilder(formatTextRow(headings, widths));
        List<String> rules = new ArrayList<>();
        for (int width : widths) {
            rules.add("-".repeat(width));
        }
        text.append(formatTextRow(rules, widths));
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            text.append(row.isSection && i > 0 ? "\n" : "").append(formatTextRow(row.cells, widths));
        }
        return text.toString();
    }

    private static void widenColumns(int[] widths, List<String> cells) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], TextWidth.measureWidth(TextWidth.escapeControls(cells.get(i))));
        }
    }

    private String formatTextRow(List<String> cells, int[] widths) {
        List<String> padded = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            String cell = TextWidth.escapeControls(cells.get(i));
            padded.add(i < leftAlignedCount ? TextWidth.padRight(cell, widths[i]) : TextWidth.padLeft(cell, widths[i]));
        }
        return String.join(COLUMN_SEPARATOR, padded).stripTrailing() + "\n";
    }

    /** A GitHub-flavoured Markdown table. */
    public String toMarkdown() {
        StringBuilder text = new StringBuilder(formatMarkdownRow(new Row(headings, false)));
        for (int i = 0; i < headings.size(); i++) {
            text.append(i < leftAlignedCount ? "|---" : "|--:");
        }
        text.append("|\n");
        rows.forEach(row -> text.append(formatMarkdownRow(row)));
        return text.toString();
    }

    private static String formatMarkdownRow(Row row) {
        return row.cells.stream()
                .map(cell -> (cell.startsWith(NESTED_ROW_INDENT) && !cell.isBlank() ? "&emsp;" : "")
                        + escapeMarkdown(cell.strip()))
                .map(cell -> row.isSection && !cell.isEmpty() ? "**" + cell + "**" : cell)
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    /** Escapes the Markdown syntax in {@code text}. */
    public static String escapeMarkdown(String text) {
        return MARKDOWN_SYNTAX.matcher(TextWidth.escapeControls(text)).replaceAll("\\\\$0");
    }

    /** A {@code tabular} environment, which needs the package {@code booktabs}. */
    public String toLatex() {
        String columns = "l".repeat(leftAlignedCount) + "r".repeat(headings.size() - leftAlignedCount);
        StringBuilder text = new StringBuilder("\\begin{tabular}{" + columns + "}\n\\toprule\n");
        text.append(formatLatexRow(headings)).append("\\midrule\n");
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            if (row.isSection) {
                text.append(i > 0 ? "\\addlinespace\n" : "")
                        .append("\\multicolumn{%s}{l}{\\textit{%s}} \\\\\n"
                                .formatted(headings.size(), Latex.escape(row.cells.getFirst())));
            } else {
                text.append(row.cells.getFirst().startsWith(NESTED_ROW_INDENT) ? "\\quad{}" : "")
                        .append(formatLatexRow(row.cells));
            }
        }
        return text.append("\\bottomrule\n\\end{tabular}\n").toString();
    }

    private static String formatLatexRow(List<String> cells) {
        return cells.stream().map(cell -> Latex.escape(cell.strip())).collect(Collectors.joining(" & ", "", " \\\\\n"));
    }

    /** The table in {@code format}, which must not be JSON. */
    public String render(ReportFormat format) {
        return switch (format) {
            case TEXT -> toText();
            case MARKDOWN -> toMarkdown();
            case LATEX -> toLatex();
            case CSV -> toCsv();
            case JSON -> throw new IllegalArgumentException("A table has no form for format " + format);
        };
    }

    /** Comma-separated values (RFC 4180, but with line feeds), without the section titles. */
    public String toCsv() {
        StringBuilder text = new StringBuilder(formatCsvRow(headings));
        rows.stream().filter(row -> !row.isSection).forEach(row -> text.append(formatCsvRow(row.cells)));
        return text.toString();
    }

    private static String formatCsvRow(List<String> cells) {
        return cells.stream().map(TextTable::escapeCsvCell).collect(Collectors.joining(",", "", "\n"));
    }

    private static String escapeCsvCell(String cell) {
        // A spreadsheet would evaluate a class named "=cmd" or "@SUM"; an apostrophe makes it text.
        boolean looksLikeFormula = !cell.isEmpty()
                && "=+-@\t\r".indexOf(cell.charAt(0)) >= 0
                && !NUMBER.matcher(cell).matches();
        String text = looksLikeFormula ? "'" + cell : cell;
        boolean needsQuotes = text.chars().anyMatch(c -> ",;\"\r\n".indexOf(c) >= 0);
        return needsQuotes ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
