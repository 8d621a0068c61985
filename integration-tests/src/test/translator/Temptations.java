import java.util.Arrays;
import java.util.function.IntSupplier;

/** Code that invites each pass to go one step too far. Every result and every exception is printed. */
public class Temptations {
    int count;
    byte small;
    int[] items = {1, 2, 3, 4};

    static class Lazy {
        static int marker = note("Lazy initialised");
        final int value;

        Lazy(int value) {
            this.value = value;
        }
    }

    static class Meddler {
        static int marker = ++shared.count;
    }

    record Pair(int left, long right) {
        Pair swapped() {
            return new Pair((int) right, left);
        }

        long ratio(Pair other) {
            return right / other.left;
        }
    }

    static class Cell {
        short value;

        int twice() {
            return 2 * value;
        }
    }

    static class OddCell extends Cell {
        @Override
        int twice() {
            return super.twice() + 1;
        }
    }

    static final Temptations shared = new Temptations();

    static int note(String text) {
        System.out.println(text);
        return 1;
    }

    int aliasedFields(Temptations other) {
        count = 1;
        other.count = 2;
        small = (byte) (count * 100);
        return count + small;
    }

    static int aliasedElements(int[] a, int[] b, int i, int j) {
        int before = a[i];
        b[j] = before + 1;
        a[i + 1] = 9;
        return a[i] * 10 + before;
    }

    int initialiserWrites() {
        int before = count;
        return before + 10 * Meddler.marker + 100 * count;
    }

    private void bumpThenFail() {
        count++;
        items[0] = 1 / (count - count);
    }

    int handlerSeesWrite() {
        count = 5;
        try {
            bumpThenFail();
        } catch (ArithmeticException e) {
            return count;
        }
        return -1;
    }

    static int invariantThrowsLate(int[] out, int[] maybeNull, int trips, int divisor) {
        for (int i = 0; i < trips; i++) {
            out[i] = 7;
            out[i] += maybeNull.length / divisor;
        }
        return out[0];
    }

    int loadOnlyIfNonNull(Temptations other, int trips) {
        int sum = 0;
        for (int i = 0; i < trips; i++) {
            sum += other == null ? 1 : other.count;
        }
        return sum;
    }

    static int offsetsWrapAround(int base, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            sum = sum * 31 + (base + i);
        }
        return sum;
    }

    static int oddAndEvenTrips(int from, int to) {
        int sum = 0;
        for (int i = from; i > to; i--) {
            sum += i;
        }
        return sum;
    }

    static int classify(int c) {
        return c == Integer.MIN_VALUE || c == '_' ? 1 : c >= '0' && c <= '9' ? 2 : c == Integer.MAX_VALUE ? 3 : c < 0 ? 4 : 5;
    }

    static String foldedFloats() {
        float zero = 0;
        double big = 1e300;
        int least = Integer.MIN_VALUE;
        int minusOne = -1;
        return -zero + " " + zero / zero + " " + (zero / zero < 1) + " " + (long) big + " " + (float) big + " " + least / minusOne
                + " " + (minusOne >>> 33) + " " + (16_777_216f + minusOne * minusOne) + " " + -5.5 % (zero + 2);
    }

    static int rotatesRegisters(int trips) {
        long a = 1;
        int b = 2;
        long c = 3;
        int d = 4;
        for (int i = 0; i < trips; i++) {
            long wide = a;
            int narrow = b;
            a = c;
            b = d;
            c = wide;
            d = narrow;
        }
        return (int) (a * 1000 + b * 100 + c * 10 + d);
    }

    static int storeIsChecked(Object element) {
        Object[] strings = new String[1];
        strings[0] = element;
        return strings.length;
    }

    static int replacedObjectStillInitialises() {
        note("before Lazy");
        return new Lazy(note("argument")).value;
    }

    static int inlinedCodeThrows(Pair other, int left) {
        try {
            return (int) other.ratio(new Pair(1, left).swapped());
        } finally {
            note("finally");
        }
    }

    static int replacedFieldsMerge(int trips) {
        Cell cell = new OddCell();
        for (int i = 0; i < trips; i++) {
            synchronized (cell) {
                cell.value += cell instanceof OddCell ? 20_000 : 1;
            }
        }
        return cell.twice();
    }

    static void print(IntSupplier attempt) {
        try {
            System.out.println(attempt.getAsInt());
        } catch (RuntimeException e) {
            System.out.println(e + " " + Arrays.asList(e.getStackTrace()).subList(0, 2));
        }
    }

    public static void main(String[] args) {
        Temptations self = new Temptations();
        print(() -> self.aliasedFields(self) * 1000 + self.aliasedFields(shared));
        print(() -> aliasedElements(self.items, self.items, 1, 1));
        print(shared::initialiserWrites);
        print(self::handlerSeesWrite);
        int[] out = new int[2];
        print(() -> invariantThrowsLate(out, null, 0, 0));
        print(() -> invariantThrowsLate(out, null, 2, 1));
        print(() -> out[0] + invariantThrowsLate(out, out, 2, 0));
        print(() -> self.loadOnlyIfNonNull(null, 3) + self.loadOnlyIfNonNull(self, 3));
        print(() -> offsetsWrapAround(Integer.MAX_VALUE - 1, 0, 4) + offsetsWrapAround(5, Integer.MAX_VALUE - 3, Integer.MAX_VALUE));
        for (int from = -1; from < 4; from++) {
            System.out.println(oddAndEvenTrips(from, -1) + " " + rotatesRegisters(from) + " " + replacedFieldsMerge(from));
        }
        for (int c : new int[] {Integer.MIN_VALUE, -1, '/', '0', '9', ':', '_', Integer.MAX_VALUE}) {
            System.out.print(classify(c));
        }
        System.out.println(foldedFloats());
        print(() -> storeIsChecked(1));
        print(Temptations::replacedObjectStillInitialises);
        print(() -> inlinedCodeThrows(new Pair(1, 6), 2));
        print(() -> inlinedCodeThrows(new Pair(1, 6), 0));
        print(() -> inlinedCodeThrows(null, 2));
    }
}
