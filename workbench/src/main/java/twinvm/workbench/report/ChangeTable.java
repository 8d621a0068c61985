package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.ReportFormat;
import twinvm.workbench.text.TextTable;
import twinvm.workbench.text.TextWidth;

/** Builds a table in which each value after the first of a row has its change from the first. */
final class ChangeTable {
    private static final int CHANGE_WIDTH = "+100.0%".length();

    /** Whether a change has a column of its own, and does not share the cell of its value. */
    private final boolean separatesChanges;

    private final TextTable table;

    ChangeTable(List<String> labels, ReportFormat format, String changeHeading) {
        this.separatesChanges = format == ReportFormat.LATEX;
        this.table = new TextTable(createCells("", labels, Collections.nCopies(labels.size(), changeHeading), false));
    }

    TextTable getTable() {
        return table;
    }

    void addSection(String title) {
        table.addSection(title);
    }

    void addCountRow(String label, List<Long> counts) {
        addRow(label, counts.stream().map(NumberFormats::formatCount).toList(), listChanges(counts));
    }

    void addValueRow(String label, List<Double> values, DoubleFunction<String> formatter) {
        addRow(label, values.stream().map(formatter::apply).toList(), listChanges(values));
    }

    /** Adds a row without changes, whose texts are aligned with the values of other rows. */
    void addTextRow(String label, List<String> texts) {
        addRow(label, texts, Collections.nCopies(texts.size(), ""));
    }

    /** Adds a row without changes, whose texts may take the width of a value and its change. */
    void addWideRow(String label, List<String> texts) {
        table.addRow(createCells(label, texts, Collections.nCopies(texts.size(), ""), false));
    }

    private void addRow(String label, List<String> values, List<String> changes) {
        table.addRow(createCells(label, values, changes, true));
    }

    private static List<String> listChanges(List<? extends Number> values) {
        return values.stream()
                .map(value -> NumberFormats.formatChange(values.getFirst().doubleValue(), value.doubleValue()))
                .toList();
    }

    private List<String> createCells(String label, List<String> values, List<String> changes, boolean appendsChanges) {
        List<String> cells = new ArrayList<>(List.of(label, values.getFirst()));
        for (int i = 1; i < values.size(); i++) {
            if (separatesChanges) {
                cells.addAll(List.of(values.get(i), changes.get(i)));
            } else {
                cells.add(
                        values.get(i) + (appendsChanges ? " " + TextWidth.padLeft(changes.get(i), CHANGE_WIDTH) : ""));
            }
        }
        return cells;
    }
}
