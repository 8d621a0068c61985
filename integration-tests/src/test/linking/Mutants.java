import java.io.DataInputStream;
import java.io.FileInputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.function.IntSupplier;

/** Defines and runs each class file in the file that its argument names, and prints what became of it. */
public class Mutants {
    /** The class to damage. It has references and numbers of each kind in its frames when it asks for a collection. */
    public static class Victim implements IntSupplier {
        static final String NAME = "victim";
        static long total = 1L << 33;
        Victim next;
        int[] numbers = {1, 2, 3};
        double ratio = 0.5;

        public static Object run() {
            Victim first = new Victim();
            first.next = new Victim();
            Object[][] grid = new Object[2][2];
            grid[1][0] = first;
            long wide = total + first.getAsInt();
            String text = first.describe(wide, grid[1], 'c');
            return new StringBuilder(text).append(first.next.ratio).append(wide).toString();
        }

        @Override
        public int getAsInt() {
            return switch (numbers[1]) {
                case 1, 2, 3 -> next == null ? 7 : numbers.length + next.getAsInt();
                default -> -1;
            };
        }

        private String describe(long wide, Object[] row, char mark) {
            Object chosen = wide > 0 ? row[0] : NAME;
            byte[] bytes = new byte[mark];
            try {
                collect();
                ((Victim) chosen).next.ratio += bytes.length / (int) (wide >> 60);
            } catch (ArithmeticException e) {
                total = wide * 2;
            }
            return chosen instanceof Victim victim ? NAME.concat(Integer.toString(victim.numbers[2])) : null;
        }
    }

    static int collections;

    /** A collection is slow, so only some mutants get one. */
    public static void collect() {
        if (collections++ % 8 == 0) {
            System.gc();
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static Object outcome(byte[] bytes) {
        try {
            return "returned " + (new Loader().define(bytes).getMethod("run").invoke(null) instanceof String text ? text : "");
        } catch (Throwable thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            return cause instanceof LinkageError ? "rejected: " + cause : cause.getClass().getName();
        }
    }

    public static void main(String[] args) throws Exception {
        DataInputStream in = new DataInputStream(new FileInputStream(args[0]));
        for (int count = in.readInt(); count > 0; count--) {
            System.out.println(outcome(in.readNBytes(in.readInt())).toString().replaceAll("[^ -~]", "?"));
        }
    }
}
