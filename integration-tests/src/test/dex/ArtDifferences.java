import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/** Code that the JVM accepts, and that ART would reject or reflect differently if it were translated word for word. */
public class ArtDifferences {
    interface Shape {}

    static class Square implements Shape {}

    static class Circle implements Shape {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        int value();
    }

    enum Unit {
        METRE(1);

        Unit(@Tag(1) int scale) {}
    }

    class Member {
        Member(@Tag(2) String name) {}
    }

    static Square[] squares = new Square[1];
    static Circle[] circles = new Circle[2];
    static Shape[] stored;

    static Shape[] findByKind(int kind) {
        Square[] first = squares;
        if (kind == 0) return first;
        Circle[] second = circles;
        if (kind == 1) return second;
        System.out.println("unknown kind " + kind);
        return null;
    }

    static int countShapes(Shape[] shapes, long a, long b, long c) {
        return shapes.length;
    }

    static int joinArrays(int kind) throws Throwable {
        MethodHandle counter = MethodHandles.lookup().findStatic(ArtDifferences.class, "countShapes",
                MethodType.methodType(int.class, Shape[].class, long.class, long.class, long.class));
        Shape[] shapes;
        switch (kind) {
            case 0, 5, 6 -> shapes = squares;
            case 1, 7 -> shapes = circles;
            default -> shapes = null;
        }
        try {
            return (int) counter.invokeExact(shapes, 1L, 2L, 3L);
        } catch (NullPointerException e) {
            stored = kind == 2 ? squares : circles;
            return -stored.length;
        }
    }

    static synchronized int nestMonitors(Object lock) {
        synchronized (lock) {
            synchronized (ArtDifferences.class) {
                try {
                    return lock.toString().length();
                } catch (IllegalStateException e) {
                    return -1;
                }
            }
        }
    }

    static void loopForever() {
        while (true) {}
    }

    static void printAnnotations(Class<?> type) {
        System.out.println(Arrays.deepToString(type.getDeclaredConstructors()[0].getParameterAnnotations()));
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(findByKind(0).length + " " + findByKind(1).length);
        System.out.println(joinArrays(0) + " " + joinArrays(1) + " " + joinArrays(2) + " " + nestMonitors("lock"));
        int captured = args.length;
        class Local {
            int sum;

            Local(@Tag(3) String name, long size) {
                sum = captured;
            }
        }
        printAnnotations(Unit.class);
        printAnnotations(Member.class);
        printAnnotations(Local.class);
        System.out.println(Local.class.getNestHost() + " " + ArtDifferences.class.getNestMembers().length);
    }
}
