import java.util.ArrayList;
import java.util.List;

/** Everything that must drop the host's stack, or leave host code, happens here in the middle of hot code. */
public class HotCode {
    record Node(int value, long wide, Node next) {}

    interface Shape {
        double area(int a, long b, int c, double d, Object e, int f);
    }

    static final class Slow {
        static int seen = count();
        static final int[] TABLE = {1, 2, 3};

        static int count() {
            int sum = 0;
            for (int i = 0; i < 200; i++) {
                sum += peek();
                if (i == 100) {
                    LATECOMER.start();
                }
                Thread.yield();
            }
            return sum;
        }

        static int read() {
            return TABLE == null ? 1 : TABLE[2];
        }
    }

    static final class Broken {
        static int field;

        static {
            for (int i = 0; i < 50; i++) {
                touchBroken();
            }
            if (field > 0) {
                throw new IllegalStateException("broken");
            }
        }
    }

    static final Thread LATECOMER = new Thread(() -> System.out.println("latecomer sees " + peek()));
    static int shared;

    static int peek() {
        return Slow.read();
    }

    static void touchBroken() {
        Broken.field++;
    }

    static long collectWhileDeep(int depth, Node list, double weight) {
        Node mine = new Node(depth, (long) depth << 33, list);
        if (depth == 0) {
            long sum = 0;
            for (int i = 0; i < 300; i++) {
                sum += new int[2000].length;
            }
            return sum;
        }
        return mine.wide + collectWhileDeep(depth - 1, mine, weight / 2) + mine.value + (long) weight;
    }

    static int overflow(int depth) {
        return overflow(depth + 1) + 1;
    }

    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    static synchronized int fail(int[] values, int index, int depth) {
        return depth > 0 ? fail(values, index, depth - 1) : 100 / values[index];
    }

    static String faults() {
        int[] values = {0, 5};
        StringBuilder seen = new StringBuilder();
        for (int i = 0; i < 40; i++) {
            Object held = "held" + i;
            try {
                seen.append(fail(i % 7 == 6 ? null : values, i % 3, i % 4));
            } catch (RuntimeException e) {
                StackTraceElement[] trace = e.getStackTrace();
                seen.append(e.getClass().getSimpleName()).append(trace.length).append(':').append(trace[0].getLineNumber());
                seen.append(held).append(Thread.holdsLock(HotCode.class));
            }
        }
        return seen.toString();
    }

    static long lateBranches(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) {
            for (int j = i; j < i + 3; j++) {
                switch (i / 50) {
                    case 1 -> sum += Long.toString(j).length();
                    case 2 -> sum ^= new StringBuilder().append(j).length();
                    case 7 -> sum += Math.floorMod(-j, 7);
                    default -> sum += j;
                }
            }
        }
        return sum;
    }

    static double manyArguments() {
        List<Shape> shapes = new ArrayList<>();
        shapes.add((a, b, c, d, e, f) -> a + b + c + d + f);
        shapes.add((a, b, c, d, e, f) -> e.toString().length() * d - f);
        shapes.add((a, b, c, d, e, f) -> new long[50_000].length + e.hashCode() + b);
        double sum = 0;
        for (int i = 0; i < 90; i++) {
            sum += shapes.get(i % 3).area(i, 1L << 40, -i, i / 4.0, "text" + i, 7);
        }
        return sum;
    }

    static int race() throws InterruptedException {
        Runnable work = () -> {
            for (int i = 0; i < 30_000; i++) {
                synchronized (HotCode.class) {
                    shared++;
                }
            }
        };
        Thread other = new Thread(work);
        other.start();
        work.run();
        other.join();
        return shared;
    }

    public static void main(String[] args) throws InterruptedException {
        long total = 0;
        for (int i = 0; i < 12; i++) {
            total += collectWhileDeep(200, null, 1e9);
        }
        System.out.println(total);
        System.out.println(faults());
        System.out.println(lateBranches(500));
        System.out.println(manyArguments());
        System.out.println(race());

        int seen = Slow.seen;
        LATECOMER.join();
        System.out.println(seen);
        for (int i = 0; i < 2; i++) {
            try {
                touchBroken();
            } catch (LinkageError e) {
                System.out.println(e.getClass());
            }
        }
        try {
            overflow(0);
        } catch (StackOverflowError e) {
            System.out.println(descend(60_000));
        }
    }
}
