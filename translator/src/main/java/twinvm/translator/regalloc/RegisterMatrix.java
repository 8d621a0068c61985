package twinvm.translator.regalloc;

import org.jspecify.annotations.Nullable;

/** For each register below {@link #limit}, a bit set of the positions at which it is occupied. */
public class RegisterMatrix {
    public final int limit;

    private final int wordCount;
    private final long[] @Nullable [] occupancy;
    private final boolean[] used;
    private boolean overflowed;

    public RegisterMatrix(int limit, int positionCount) {
        this.limit = limit;

        wordCount = positionCount / Long.SIZE + 1;
        occupancy = new long[limit][];
        used = new boolean[limit];
    }

    /** Whether {@link #recordOverflow} was called, so that the allocation is invalid. */
    public boolean hasOverflowed() {
        return overflowed;
    }

    public boolean isUsed(int register) {
        return used[register];
    }

    public boolean isFree(int register, int width, int position) {
        return isFree(register, width, position, position + 1);
    }

    public boolean isFree(int register, int width, int from, int to) {
        for (int r = register; r < register + width; r++) {
            if (r >= limit || isOccupied(occupancy[r], from, to)) {
                return false;
            }
        }
        return true;
    }

    public boolean fits(Web web, int register) {
        for (int range = 0; range < web.interval.getRangeCount(); range++) {
            if (register < 0
                    || !isFree(register, web.width, web.interval.getStart(range), web.interval.getEnd(range))) {
                return false;
            }
        }
        return true;
    }

    /** The lowest register from {@code lowest} on that is free throughout the web's interval, or {@link Web#NONE}. */
    public int findFirstFit(Web web, int lowest) {
        for (int register = lowest; register < limit; register++) {
            if (fits(web, register)) {
                return register;
            }
        }
        return Web.NONE;
    }

    public void assign(Web web, int register) {
        web.register = register;
        markUsed(register, web.width);
        toggleOccupancy(web);
    }

    /** Occupies {@code width} registers at {@code position} only. */
    public void reserve(int register, int width, int position) {
        assign(new Web(width, LiveInterval.of(position, position + 1)), register);
    }

    public void release(Web web) {
        toggleOccupancy(web);
        web.register = Web.NONE;
    }

    /** Records that the frame must include these registers. */
    public void markUsed(int register, int width) {
        used[register] = true;
        used[register + width - 1] = true;
    }

    /** Records that no register was available, and returns a placeholder with which the failed attempt can finish. */
    public int recordOverflow() {
        overflowed = true;
        return 0;
    }

    private void toggleOccupancy(Web web) {
        for (int r = web.register; r < web.register + web.width; r++) {
            long[] bits = occupancy[r];
            if (bits == null) {
                bits = new long[wordCount];
                occupancy[r] = bits;
            }
            for (int range = 0; range < web.interval.getRangeCount(); range++) {
                int from = web.interval.getStart(range);
                int to = web.interval.getEnd(range);
                for (int word = from / Long.SIZE; word * Long.SIZE < to; word++) {
                    bits[word] ^= computeMask(word, from, to);
                }
            }
        }
    }

    private static boolean isOccupied(long @Nullable [] bits, int from, int to) {
        for (int word = from / Long.SIZE; bits != null && word * Long.SIZE < to; word++) {
            if ((bits[word] & computeMask(word, from, to)) != 0) {
                return true;
            }
        }
        return false;
    }

    private static long computeMask(int word, int from, int to) {
        long above = from > word * Long.SIZE ? -1L << from : -1L;
        return to < (word + 1) * Long.SIZE ? above & ~(-1L << to) : above;
    }
}
