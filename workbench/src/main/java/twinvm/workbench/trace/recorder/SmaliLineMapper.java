package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.List;
import twinvm.workbench.machines.view.InstructionView;

/** Maps instructions to the lines of the smali file that they were assembled from, which the assembler does not record. */
final class SmaliLineMapper {
    private SmaliLineMapper() {}

    /**
     * Returns {@code instructions} with their line numbers in {@code lines}; -1 for a payload or padding.
     *
     * @param signature the method's name and descriptor
     */
    static List<InstructionView> assignLines(List<InstructionView> instructions, String signature, List<String> lines) {
        List<List<String>> tokens = lines.stream()
                .map(line -> List.of(line.replaceFirst("#.*", "").strip().split("\\s+")))
                .toList();
        int cursor = findLine(tokens, 0, tokens.size(), ".method", signature);
        int end = findLine(tokens, cursor, tokens.size(), ".end", "method");
        List<InstructionView> mapped = new ArrayList<>();
        for (InstructionView instruction : instructions) {
            int found = findLine(tokens, cursor + 1, end, instruction.getMnemonic());
            cursor = found < end ? found : cursor;
            mapped.add(instruction.withLine(found < end ? found + 1 : -1));
        }
        return mapped;
    }

    /** Returns the index of the first line in {@code [start, end)} that has all {@code required} tokens, or {@code end}. */
    private static int findLine(List<List<String>> tokens, int start, int end, String... required) {
        for (int index = start; index < end; index++) {
            if (tokens.get(index).containsAll(List.of(required))) {
                return index;
            }
        }
        return end;
    }
}
