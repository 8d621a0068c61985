import java.io.IOException;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** What a dex file must say in other words than a class file, and what Android lacks altogether. */
public class Sugar {
    static final byte SMALL = -3;
    static final char LETTER = 'x';
    static final boolean FLAG = true;
    static final double HALF = 0.5;
    static final String TEXT = "nul \0 and \ud83d\ude00";

    private static int hidden = 4;

    @Retention(RetentionPolicy.RUNTIME)
    @interface Mark {
        int[] sizes() default {1, 2};

        Thread.State state() default Thread.State.NEW;

        Class<?> type() default void.class;

        String value();
    }

    sealed interface Shape permits Point {
        private String secret() {
            return "secret";
        }

        default Supplier<String> teller() {
            return this::secret;
        }
    }

    @Mark(value = "point", sizes = 7, type = int[].class)
    record Point(@Mark("x") int x, List<String> names) implements Shape {}

    private class Inner {
        private long count = 5;

        private Inner(@Mark("seed") int seed) {
            count += seed + hidden++;
        }
    }

    static synchronized <T extends Comparable<T>> boolean locked(@Mark("in") T value) throws IOException {
        if (value == null) {
            throw new IOException();
        }
        return Thread.holdsLock(Sugar.class);
    }

    public static void main(String[] args) throws Throwable {
        for (String name : List.of("SMALL", "LETTER", "FLAG", "HALF", "TEXT")) {
            System.out.println(Sugar.class.getDeclaredField(name).get(null).hashCode());
        }
        Mark mark = Point.class.getAnnotation(Mark.class);
        System.out.println(mark.value() + Arrays.toString(mark.sizes()) + mark.state() + mark.type());
        System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()));
        System.out.println(Point.class.getRecordComponents()[0].getAnnotation(Mark.class).value());
        System.out.println(Point.class.getRecordComponents()[1].getGenericType());
        Method method = Sugar.class.getDeclaredMethod("locked", Comparable.class);
        System.out.println(method.toGenericString() + ((Mark) method.getParameterAnnotations()[0][0]).value());
        Object anonymous = new Object() {};
        System.out.println(anonymous.getClass().getEnclosingMethod().getName() + anonymous.getClass().isAnonymousClass());
        System.out.println(Inner.class.getDeclaringClass() + " " + Inner.class.getModifiers());

        Point point = new Point(1, List.of("a"));
        System.out.println(point + " " + point.hashCode() + point.equals(new Point(1, List.of("a"))) + point.teller().get());
        Inner inner = new Sugar().new Inner(2);
        IntSupplier counter = (IntSupplier & Serializable) () -> (int) inner.count++ + hidden;
        Function<Integer, StringBuilder> builder = StringBuilder::new;
        System.out.println(counter.getAsInt() + " " + inner.count + " " + builder.apply(9).capacity());
        MethodType type = MethodType.methodType(boolean.class, Comparable.class);
        System.out.println((boolean) MethodHandles.lookup().findStatic(Sugar.class, "locked", type).invoke("a"));
        try {
            locked(null);
        } catch (IOException e) {
            System.out.println(Arrays.toString(Arrays.copyOf(e.getStackTrace(), 2)) + Thread.holdsLock(Sugar.class));
        }
    }
}
