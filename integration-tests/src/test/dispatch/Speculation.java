import java.util.function.IntSupplier;

/** Makes each assumption of compiled code fail, after the code has become hot. */
public class Speculation {
    static final int HOT = 200;

    static class Shape {
        int size;
        long weight;
        Shape next;
        int[] cells = new int[4];

        Shape(int size, long weight) {
            this.size = size;
            this.weight = weight;
        }

        int getSize() {
            return size;
        }

        int getNextSize() {
            return next.getSize();
        }

        long clampWeight(long limit) {
            return weight > limit ? limit : weight;
        }

        /** A guard follows the first store, so executing the call again would repeat that store. */
        void append(int value) {
            cells[size++] = value;
        }
    }

    /** Loaded only after the calls of getSize have been compiled. */
    static class Larger extends Shape {
        Larger() {
            super(1, 2);
        }

        static Shape create() {
            return new Larger();
        }

        @Override
        int getSize() {
            return 1000;
        }
    }

    static class Late {
        static int value = 7;
    }

    static final RuntimeException STOP = new RuntimeException("stop");
    static int counter;
    static int depth;

    static long measure(Shape shape, IntSupplier supplier, int i) {
        return shape.getSize() + shape.getNextSize() + shape.clampWeight(i) + supplier.getAsInt() + pickLate(i);
    }

    static int pickLate(int i) {
        return i > 3 * HOT ? Late.value : i & 1;
    }

    static void invalidateBindings() {
        Shape shape = new Shape(3, 300);
        shape.next = shape;
        IntSupplier supplier = () -> 1;
        long sum = 0;
        for (int i = 0; i < 8 * HOT; i++) {
            if (i == HOT) {
                shape.next = Larger.create();
            } else if (i == 2 * HOT) {
                supplier = () -> 2;
            }
            sum += measure(shape, supplier, i);
        }
        System.out.println(sum);
    }

    static void failInInlinedCalls() {
        Shape shape = new Shape(0, 0);
        for (int i = 0; i <= HOT; i++) {
            shape.next = i < HOT ? shape : null;
            try {
                counter += shape.getNextSize();
            } catch (NullPointerException e) {
                System.out.println(e.getStackTrace()[0] + " " + e.getStackTrace()[1]);
            }
        }
        for (int i = 0; i <= HOT; i++) {
            shape.size = i < HOT ? i & 3 : 4;
            try {
                shape.append(i);
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(shape.size + " " + e.getStackTrace()[0]);
            }
        }
    }

    static long descend(int level, long sum, Shape shape, int kind, int fifth) {
        if (level == 0) {
            if (kind == 0) {
                throw STOP;
            }
            return kind == 1 ? new Throwable().getStackTrace().length : 60 / (kind - 2);
        }
        try {
            return sum + descend(level - 1, sum + level, new Shape(level, sum), kind, fifth + 1);
        } catch (ArithmeticException e) {
            if (level < 3) {
                throw e;
            }
            return sum + shape.getSize() + fifth;
        }
    }

    static void unwindOften() {
        long sum = 0;
        for (int i = 0; i < HOT; i++) {
            try {
                sum += descend(5, 1L << 40, new Shape(i, i), i & 3, i);
            } catch (RuntimeException e) {
                sum++;
            }
        }
        System.out.println(sum);
    }

    static void increment(Shape shape, int count) {
        for (int i = 0; i < count; i++) {
            shape.size = shape.getSize() + 1;
        }
    }

    static void overflow(Shape shape) {
        depth += shape.getNextSize();
        overflow(shape);
    }

    /** These results differ from HotSpot's, and between machines, but not between dispatch techniques. */
    static void printVmDependentResults() throws InterruptedException {
        Shape shape = new Shape(0, 0);
        increment(shape, HOT);
        Thread other = new Thread(() -> increment(shape, 100_000));
        other.start();
        increment(shape, 100_001);
        other.join();
        Shape unit = new Shape(1, 0);
        unit.next = unit;
        try {
            overflow(unit);
        } catch (StackOverflowError e) {
            System.err.println(shape.size + " " + depth + " " + e.getStackTrace()[0]);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        invalidateBindings();
        failInInlinedCalls();
        unwindOften();
        printVmDependentResults();
    }
}
