package twinvm.dispatch.isa;

import java.util.List;

/**
 * How a frame is shown to a reader: as numbered <em>cells</em>, which {@link MethodMetadata#getSlot} maps to slots.
 *
 * @param areas the names of the groups of cells, in order; the first group has a fixed size in each method
 * @param cellPrefix what precedes the number of a cell in the first group, such as the {@code v} of {@code v3}
 * @param hasAccumulator whether the last two cells of that group are the accumulator, which the counters exclude from the frame
 */
public record FrameDisplay(List<String> areas, String cellPrefix, boolean hasAccumulator) {
    /** The name of an accumulator's cells. */
    public static final String ACCUMULATOR_NAME = "acc";

    public FrameDisplay(List<String> areas, String cellPrefix) {
        this(areas, cellPrefix, false);
    }

    /** The number of cells at the end of the first group that hold the accumulator. */
    public int getAccumulatorWidth() {
        return hasAccumulator ? 2 : 0;
    }

    /** The name of {@code cell} in a first group of {@code cellCount} cells. */
    public String formatCell(int cell, int cellCount) {
        return cell >= cellCount - getAccumulatorWidth() ? ACCUMULATOR_NAME : cellPrefix + cell;
    }
}
