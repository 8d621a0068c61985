package twinvm.workbench.listing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.Counts;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Run;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.ListedCode;
import twinvm.workbench.machines.spi.ListedCode.Instruction;
import twinvm.workbench.text.NumberFormats;
import twinvm.workbench.text.TextWidth;

/** Formats a listing for a terminal: under each source line its bytecode, and beside that its translation. */
public final class ListingText {
    /** A wider instruction shifts only its own row, so that one long string does not widen all rows. */
    private static final int MAX_BYTECODE_WIDTH = 48;

    private static final int LABEL_WIDTH = 16;
    private static final String INDENT = "      ";

    private final MethodListing method;
    private final ColumnFormatter bytecodeColumn;
    private final ColumnFormatter codeColumn;
    private final StringBuilder text = new StringBuilder();
    private int lastSourceLine = -1;

    private ListingText(MethodListing method, @Nullable Run baselineRun, @Nullable Run machineRun) {
        this.method = method;
        this.bytecodeColumn = new ColumnFormatter(method, baselineRun);
        this.codeColumn = new ColumnFormatter(method, machineRun);
    }

    /** The listing, with execution counts from whichever runs are given. */
    public static String of(MethodListing method, String label, @Nullable Run baselineRun, @Nullable Run machineRun) {
        ListingText listing = new ListingText(method, baselineRun, machineRun);
        listing.appendLine(method.name());
        if (method.bytecode().instructions().isEmpty()) {
            listing.appendLine("  " + listing.codeColumn.formatSummary(label, method.code()));
            listing.appendUnalignedCode();
        } else {
            listing.appendLine("  "
                    + listing.bytecodeColumn.formatSummary(
                            Machines.get(Machines.BASELINE).getName(), method.bytecode()));
            listing.appendLine("  " + listing.codeColumn.formatSummary(label, method.code()));
            listing.appendAlignedCode();
        }
        return listing.text.toString();
    }

    private void appendAlignedCode() {
        if (!method.code().variables().isEmpty()) {
            appendLine("  variables: " + String.join(", ", method.code().variables()));
        }
        appendLine("");
        List<Instruction> bytecode = method.bytecode().instructions();
        Map<Integer, List<Instruction>> byOrigin =
                method.code().instructions().stream().collect(Collectors.groupingBy(Instruction::origin));
        int width = bytecode.stream()
                .mapToInt(instruction -> TextWidth.measureWidth(bytecodeColumn.formatInstruction(instruction)))
                .filter(columns -> columns <= MAX_BYTECODE_WIDTH + bytecodeColumn.countWidth)
                .max()
                .orElse(0);
        for (Instruction instruction : bytecode) {
            appendSourceLine(instruction.line());
            String left = bytecodeColumn.formatInstruction(instruction);
            for (String right :
                    formatTranslation(instruction, byOrigin.getOrDefault(instruction.origin(), List.of()))) {
                appendLine(INDENT + TextWidth.padRight(left, width) + " | " + right);
                left = "";
            }
        }
        method.bytecode().handlers().forEach(handler -> appendLine(INDENT + handler));
        if (isReordered()) {
            appendLine("");
            appendLine("  The " + method.code().encoding() + " code as it is laid out:");
            method.code()
                    .instructions()
                    .forEach(instruction -> appendLine(INDENT + codeColumn.formatInstruction(instruction)));
        }
        method.code().handlers().forEach(handler -> appendLine(INDENT + handler));
    }

    /** The instructions translated from a bytecode instruction, with its optimization remark as a comment. */
    private List<String> formatTranslation(Instruction instruction, List<Instruction> results) {
        List<String> cells = new ArrayList<>(
                results.stream().map(codeColumn::formatInstruction).toList());
        String remark = method.code().remarks().get(instruction.origin());
        if (cells.isEmpty()) {
            cells.add(" ".repeat(codeColumn.countWidth + "0000: ".length()) + (remark.isEmpty() ? "" : "# " + remark));
        } else if (!remark.isEmpty()) {
            cells.set(0, cells.getFirst() + "  # " + remark);
        }
        return cells;
    }

    /** Whether the layout order differs from the order of the right-hand column. */
    private boolean isReordered() {
        List<Instruction> code = method.code().instructions();
        for (int i = 1; i < code.size(); i++) {
            if (code.get(i).origin() < code.get(i - 1).origin()) {
                return true;
            }
        }
        return false;
    }

    private void appendUnalignedCode() {
        appendLine("");
        for (Instruction instruction : method.code().instructions()) {
            appendSourceLine(instruction.line());
            appendLine(INDENT + codeColumn.formatInstruction(instruction));
        }
        method.code().handlers().forEach(handler -> appendLine(INDENT + handler));
    }

    private void appendSourceLine(int line) {
        if (line != lastSourceLine && line >= 0) {
            String source = method.getSourceLine(line).strip().replace('\t', ' ');
            appendLine(
                    source.isEmpty() ? "  line " + line : TextWidth.padLeft(Integer.toString(line), 4) + "  " + source);
        }
        lastSourceLine = line;
    }

    private void appendLine(String line) {
        text.append(TextWidth.escapeControls(line).stripTrailing()).append('\n');
    }

    /** One VM's column. */
    private static final class ColumnFormatter {
        private final @Nullable MethodCounts counts;
        private final int countWidth;

        ColumnFormatter(MethodListing method, @Nullable Run run) {

            this.counts = run == null ? null : findCounts(run, method.name());
            this.countWidth = counts == null
                    ? 0
                    : (NumberFormats.formatCount(counts.counts().instructions()) + "x  ").length();
        }

        /** The counts of a method that never ran are zero. */
        private static MethodCounts findCounts(Run run, String name) {
            return Stream.concat(run.methods().stream(), run.libraryMethods().stream())
                    .filter(counts -> counts.name().equals(name))
                    .findFirst()
                    .orElse(new MethodCounts(name, 0, Counts.NONE, Map.of()));
        }

        String formatInstruction(Instruction instruction) {
            String count = counts == null
                    ? ""
                    : NumberFormats.formatCount(counts.executions().getOrDefault(instruction.offset(), 0L)) + "x  ";
            return TextWidth.padLeft(count, countWidth) + instruction.address() + ": "
                    + TextWidth.escapeControls(instruction.text());
        }

        String formatSummary(String label, ListedCode body) {
            String size = TextWidth.padRight(label + ": ", LABEL_WIDTH)
                    + NumberFormats.formatQuantity(body.instructions().size(), "instruction") + ", "
                    + NumberFormats.formatQuantity(body.codeBytes(), "byte") + ", " + body.frame();
            return counts == null
                    ? size
                    : size + "; " + NumberFormats.formatCount(counts.counts().instructions()) + " executed in "
                            + NumberFormats.formatQuantity(counts.calls(), "call");
        }
    }
}
