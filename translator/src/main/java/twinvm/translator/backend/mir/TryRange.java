package twinvm.translator.backend.mir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The instructions from {@code start} to {@code end}, exclusive, of which all that can throw have {@code handlers}. */
public record TryRange(int start, int end, MachineInstruction.Handlers handlers) {
    /** Merges consecutive instructions with the same handlers, into ranges of at most {@code maxLength} instructions. */
    public static List<TryRange> listRanges(LinearCode code, int maxLength) {
        return listRanges(code, 0, code.size(), maxLength);
    }

    /** Like {@link #listRanges(LinearCode, int)}, but no range continues into the next block. */
    public static List<TryRange> listRangesWithinBlocks(LinearCode code) {
        List<TryRange> ranges = new ArrayList<>(0);
        for (MachineBlock block : code.blocks) {
            ranges.addAll(listRanges(code, code.getStart(block), code.getEnd(block), Integer.MAX_VALUE));
        }
        return ranges;
    }

    private static List<TryRange> listRanges(LinearCode code, int start, int end, int maxLength) {
        List<TryRange> ranges = new ArrayList<>(0);
        for (int index = start; index < end; index++) {
            MachineInstruction.Handlers handlers = code.get(index).handlers();
            if (handlers != null) {
                int last = findLast(code, index, handlers, Math.min(maxLength, end - index));
                ranges.add(new TryRange(index, last + 1, handlers));
                index = last;
            }
        }
        return ranges;
    }

    private static int findLast(LinearCode code, int first, MachineInstruction.Handlers handlers, int maxLength) {
        int last = first;
        for (int index = first + 1; index - first < maxLength; index++) {
            MachineInstruction.Handlers other = code.get(index).handlers();
            if (other != null
                    && Arrays.equals(handlers.types(), other.types())
                    && Arrays.equals(handlers.blocks(), other.blocks())) {
                last = index;
            } else if (other != null || code.get(index).canThrow()) {
                break;
            }
        }
        return last;
    }
}
