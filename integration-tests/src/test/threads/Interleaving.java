import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

/** Prints a digest of the order in which threads ran, for each kind of work. One event more or less changes it. */
public class Interleaving {
    record Point(int x, String name) {}

    enum Colour {
        RED,
        GREEN
    }

    static class Late {
        static final int[] TABLE = IntStream.range(0, 50).toArray();
    }

    static class Cell implements Cloneable {
        static Cell last;
        long value;

        synchronized void add(int amount) {
            value = 0;
            value += amount;
        }
    }

    static int order;

    static void race(String kind, IntFunction<Object> work) throws InterruptedException {
        order = 0;
        List<Thread> threads = new ArrayList<>();
        for (int id = 1; id <= 3; id++) {
            int mine = id;
            threads.add(new Thread(() -> {
                for (int i = 0; i < 100; i++) {
                    work.apply(i);
                    order = order * 31 + mine;
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(kind + " " + order);
    }

    static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    static Object attempt(Callable action) {
        try {
            return action.call();
        } catch (Throwable e) {
            return e.getMessage();
        }
    }

    interface Callable {
        Object call() throws Throwable;
    }

    public static void main(String[] args) throws Exception {
        Cell shared = new Cell();
        AtomicReference<Object> atomic = new AtomicReference<>();
        race("stores", i -> Cell.last = new Cell());
        race("monitors", i -> {
            shared.add(i);
            return null;
        });
        race("initialisers", i -> Late.TABLE[i % 50]);
        race("recursion", i -> depth(5 * i));
        race("garbage", i -> new long[20][200].clone());
        race("arithmetic", i -> Math.max(i, 3) + Math.sqrt(i) + Math.abs(-i) + "text".length() + (i % 2.5));
        race("strings", i -> i + "/" + 0.5 * i + String.format("%3d", i));
        race("records", i -> new Point(i, "p").equals(new Point(i, "p")) + "" + new Point(i, "q"));
        race("switches", i -> switch (Colour.values()[i % 2]) {
            case RED -> switch ("k" + i) {
                case "k2" -> 1;
                default -> 2;
            };
            case GREEN -> new int[] {1, 2, i};
        });
        race("exceptions", i -> List.of(
                "" + attempt(() -> 1 / (i % 2)),
                "" + attempt(() -> (String) (Object) i),
                "" + attempt(() -> ((Cell) null).value = i),
                "" + attempt(() -> Integer.parseInt("x"))));
        race("streams", i -> Stream.of(i, 2, 1).map(Function.identity()).sorted().collect(Collectors.toSet()));
        race("atomics", i -> atomic.getAndUpdate(old -> new Object().hashCode()));
        race("reflection", i -> attempt(() -> Interleaving.class.getDeclaredMethod("depth", int.class).invoke(null, i)));
        MethodHandle handle = MethodHandles.lookup()
                .findStatic(Interleaving.class, "depth", MethodType.methodType(int.class, int.class));
        race("handles", i -> attempt(() -> handle.invoke(i)));
        race("sleeps", i -> attempt(() -> {
            Thread.sleep(0, i);
            return depth(i);
        }));
    }
}
