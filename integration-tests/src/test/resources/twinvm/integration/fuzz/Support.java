/** What generated methods call, and the driver that prints one line for each of them. */
abstract class Support {
    static int sharedInt;
    static long sharedLong;
    static Cell sharedCell;
    static long trail;

    static class Cell {
        int i;
        long j;
        float f;
        double d;
        byte b;
        volatile int v;
        final int fixed;
        Cell next;

        Cell(int seed) {
            i = seed;
            j = seed * 0x1_0000_0001L;
            fixed = ~seed;
            next = this;
        }

        final int get() {
            return i;
        }

        final void set(int value) {
            i = value;
        }

        int step(int by) {
            return i += by;
        }

        long digest() {
            return ((i * 31L + j) * 31 + Float.floatToIntBits(f)) * 31 + Double.doubleToLongBits(d) + b + v + next.fixed;
        }
    }

    static final class Twin extends Cell {
        Twin(int seed) {
            super(seed);
        }

        @Override
        int step(int by) {
            return next.i -= by;
        }
    }

    static final class Oops extends RuntimeException {
        Oops() {
            super(null, null, false, false);
        }
    }

    /** Makes the order of evaluation visible. */
    static int note(int value) {
        trail = trail * 31 + value;
        return value;
    }

    /** Changes whatever a caller may have kept in a register. */
    static int disturb(Cell cell, int[] array) {
        sharedInt += 3;
        sharedCell.j++;
        return cell.i++ + array[0]--;
    }

    static int risk(int value) {
        if ((value & 3) == 0) {
            throw new Oops();
        }
        return value;
    }

    static boolean isOdd(int value) {
        return (value & 1) != 0;
    }

    static byte lowByte(int value) {
        return (byte) value;
    }

    static long mix(int a, long b, double c, int d, long e, float f) {
        return a + 3 * b + Double.doubleToLongBits(c) + 5L * d + 7 * e + Float.floatToIntBits(f);
    }

    abstract long call(int number, int a, long b, double c, int[] p, int[] q, Cell x, Cell y);

    abstract void reset(int[] p, boolean aliased);

    abstract long digest();

    void print(int first, int end) {
        for (int number = first; number < end; number++) {
            StringBuilder line = new StringBuilder().append(number);
            observe(line, number, 3, -5L, 0.75, false);
            observe(line, number, -70_001, 0x1234_5678_9abcL, -1e9, true);
            observe(line, number, 0, Long.MIN_VALUE, Double.NaN, false);
            System.out.println(line);
        }
    }

    private void observe(StringBuilder line, int number, int a, long b, double c, boolean aliased) {
        int[] p = {a, 1, -2, 3, 40, 5, 600, 7};
        int[] q = aliased ? p : new int[] {9, 8, 0, 6, -5, 4, 3, a};
        Cell x = new Cell(a + 1);
        Cell y = aliased ? x : new Twin(17);
        x.next = y;
        sharedCell = y;
        sharedInt = 11;
        sharedLong = b;
        trail = 0;
        reset(p, aliased);
        try {
            line.append(' ').append(call(number, a, b, c, p, q, x, y));
        } catch (RuntimeException e) {
            line.append(' ').append(e.getClass().getName());
        } catch (LinkageError e) {
            line.append(' ').append(e);
        }
        long state = (((trail * 31 + sharedInt) * 31 + sharedLong) * 31 + x.digest()) * 31 + y.digest() + digest();
        for (int i = 0; i < p.length; i++) {
            state = (state * 31 + p[i]) * 31 + q[i];
        }
        line.append('/').append((int) (state ^ state >>> 32) + sharedCell.fixed);
    }
}
