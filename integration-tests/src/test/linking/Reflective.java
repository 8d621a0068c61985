import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** Reflection, annotations and proxies, with the ways in which each can fail. */
public class Reflective {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Note {
        String value() default "é\u0000\uD83D\uDE00";
        long[] sizes() default {1L << 40};
        double ratio() default 0.5;
        float share() default -1f;
        char mark() default 'x';
        Class<?> type() default int[].class;
        ElementType kind() default ElementType.FIELD;
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use {
        int value();
    }

    @Note("base")
    static class Base<T extends Comparable<T>> {
        private int hidden = 7;
        final String fixed = new String("fixed");
        static final Object CONSTANT = new Object[0];
        static long wide = 1L << 40;
        byte small = -3;
        char letter = '\uFFFE';
        short medium = -300;
        boolean flag;
        float single = 1.5f;
        double precise;
        @Note(sizes = {}) List<@Use(1) String> names;

        Base() {
            System.out.println("Base constructed");
        }

        double mix(@Note byte a, short b, char c, int d, long e, float f, double g, boolean h) {
            return a + b + c + d + e + f + g;
        }

        private static void fail(String why) throws @Use(2) IOException {
            throw new IOException(why);
        }

        @Use(3) String name() {
            return "base";
        }
    }

    static class Derived extends Base<String> implements Serializable {
        int kept = 5;

        @Override
        String name() {
            return "derived";
        }
    }

    abstract static class Abstract {}

    static class Broken {
        static int value = Integer.parseInt("x");

        static void touch() {}
    }

    sealed interface Shape permits Point, Blank {}

    record Point(@Note("x") int x, List<@Use(4) String> tags) implements Shape, Serializable {}

    enum Blank implements Shape { ONE }

    public interface Greeter {
        int count(long a, String b) throws IOException;

        default String greet() {
            return "hello";
        }
    }

    interface Action {
        void run() throws Exception;
    }

    static void show(Callable<Object> question) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {question.call()}));
        } catch (InvocationTargetException | ExceptionInInitializerError | UndeclaredThrowableException e) {
            System.out.println(e.getClass().getName() + " <- " + e.getCause());
        } catch (NullPointerException e) {
            System.out.println("NullPointerException");
        } catch (Throwable e) {
            System.out.println(e);
        }
    }

    static void attempt(Action action) {
        show(() -> {
            action.run();
            return "done";
        });
    }

    static List<String> sorted(Object[] things) {
        return Arrays.stream(things).map(Object::toString).sorted().toList();
    }

    static Object copy(Object original) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(original);
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        Derived target = new Derived();
        methods(target);
        fields(target);
        arrays();
        structure();
        annotations();
        proxies();
        show(() -> ((Derived) copy(target)).kept);
        show(() -> copy(new Point(1, List.of("a"))));
        int captured = args.length + 2;
        show(() -> ((IntSupplier) copy((IntSupplier & Serializable) () -> captured * 21)).getAsInt());
    }

    static void methods(Derived target) throws Exception {
        Method mix = Base.class.getDeclaredMethod(
                "mix", byte.class, short.class, char.class, int.class, long.class, float.class, double.class, boolean.class);
        show(() -> mix.invoke(target, (byte) 1, (byte) 2, 'a', 'b', 5, 6L, 7f, true));
        show(() -> mix.invoke(target, 1, 2, 'a', 'b', 5, 6L, 7f, true));
        show(() -> mix.invoke(target, 1));
        show(() -> mix.invoke(null));
        Method name = Base.class.getDeclaredMethod("name");
        show(() -> name.invoke(target, (Object[]) null));
        show(() -> name.invoke("wrong"));
        show(() -> Base.class.getDeclaredMethod("fail", String.class).invoke(null, "on purpose"));
        show(() -> Base.class.getDeclaredMethod("fail", String.class).invoke(null, 1));
        show(() -> Broken.class.getDeclaredMethod("touch").invoke(null));
        show(() -> Broken.class.getDeclaredMethod("touch").invoke(null));
        show(() -> Abstract.class.getDeclaredConstructor().newInstance());
        show(() -> Point.class.getDeclaredConstructors()[0].newInstance((short) 4, null));
        show(() -> Blank.class.getDeclaredConstructors()[0].newInstance("TWO", 1));
        show(() -> String.class.getMethod("format", String.class, Object[].class).invoke(null, "%s", new Object[] {1}));
        show(() -> Comparable.class.getMethod("compareTo", Object.class).invoke("a", "c"));
        show(() -> Object.class.getMethod("getClass").invoke(new int[0][0]));
        show(() -> java.lang.invoke.MethodHandles.class.getMethod("lookup").invoke(null));
        show(() -> Class.class.getMethod("forName", String.class).invoke(null, "Reflective$Base"));
        show(() -> String.class.getDeclaredField("value").trySetAccessible());
    }

    static void fields(Derived target) throws Exception {
        for (String name : List.of("hidden", "wide", "small", "letter", "medium", "flag", "single", "precise", "names")) {
            Field field = Base.class.getDeclaredField(name);
            show(() -> field.getDouble(target));
            show(() -> field.getInt(target));
            attempt(() -> field.setByte(target, (byte) -9));
            attempt(() -> field.setChar(target, '\uFFF0'));
            attempt(() -> field.set(target, true));
            attempt(() -> field.set(target, null));
            show(() -> field.get(target) instanceof Character c ? (int) c : field.get(target));
        }
        System.out.println(target.small + " " + (int) target.letter + " " + target.medium + " " + target.precise);
        Field fixed = Base.class.getDeclaredField("fixed");
        attempt(() -> fixed.set(target, "changed"));
        fixed.setAccessible(true);
        attempt(() -> fixed.set(target, "changed"));
        show(() -> fixed.get(target));
        show(() -> fixed.get("wrong"));
        show(() -> fixed.get(null));
        for (Field trusted : List.of(Base.class.getDeclaredField("CONSTANT"), Point.class.getDeclaredField("tags"))) {
            trusted.setAccessible(true);
            attempt(() -> trusted.set(new Point(1, null), List.of()));
        }
    }

    static void arrays() {
        show(() -> Array.newInstance(int.class, 2, 1));
        show(() -> Array.newInstance(void.class, 1));
        show(() -> Array.newInstance(String.class, -1));
        show(() -> Array.newInstance(int.class, new int[0]));
        show(() -> Array.getLength("text"));
        show(() -> Array.get(new char[] {'q'}, 0));
        show(() -> Array.get(new char[0], 0));
        show(() -> Array.getLong(new short[] {-2}, 0));
        show(() -> Array.getInt(new long[1], 0));
        show(() -> Array.getInt(new Integer[] {1}, 0));
        attempt(() -> Array.set(new String[1], 0, 1));
        attempt(() -> Array.set(new int[1], 0, "text"));
        attempt(() -> Array.set(new int[1], 0, null));
        attempt(() -> Array.setInt(new Object[1], 0, 1));
        double[] numbers = new double[2];
        Array.set(numbers, 0, 'a');
        Array.setFloat(numbers, 1, 0.5f);
        show(() -> numbers);
    }

    static void structure() {
        class Local {}
        Runnable lambda = () -> {};
        for (Class<?> type : List.of(Local.class, new Object() {}.getClass(), Point.class, Blank.class, int[].class)) {
            show(() -> Arrays.asList(type.toGenericString(), type.getSimpleName(), type.getCanonicalName(),
                    type.getDeclaringClass(), type.getEnclosingMethod(), type.getNestHost(), type.isRecord()));
        }
        Class<?> spun = lambda.getClass();
        show(() -> List.of(spun.isHidden(), spun.isSynthetic(), spun.getNestHost(), spun.getDeclaredMethods().length));
        show(() -> sorted(Reflective.class.getDeclaredClasses()));
        show(() -> sorted(Point.class.getNestMembers()));
        show(() -> Shape.class.getPermittedSubclasses());
        show(() -> sorted(Derived.class.getMethods()));
        show(() -> Derived.class.getGenericSuperclass());
        show(() -> Base.class.getTypeParameters()[0].getBounds());
        show(() -> Point.class.getDeclaredConstructors()[0].getParameters());
        show(() -> sorted(Integer.class.getFields()));
        for (String name : List.of("[[I", "[Ljava.lang.String;", "int", "java/lang/String", "[Lno.Such;", "no.Such", "[V", "")) {
            show(() -> Class.forName(name));
            show(() -> Class.forName(name, false, null));
        }
    }

    static void annotations() throws Exception {
        Note note = Derived.class.getAnnotation(Note.class);
        show(() -> new Object[] {note.value(), note.sizes(), note.ratio(), note.share(), note.mark(), note.type(), note.kind()});
        show(() -> ((String) Note.class.getMethod("value").getDefaultValue()).chars().toArray());
        Field names = Base.class.getDeclaredField("names");
        show(() -> names.getAnnotation(Note.class).sizes());
        show(() -> names.getAnnotatedType());
        show(() -> Base.class.getDeclaredMethod("name").getAnnotatedReturnType());
        show(() -> Base.class.getDeclaredMethod("fail", String.class).getAnnotatedExceptionTypes());
        for (Method method : Base.class.getDeclaredMethods()) {
            if (method.getName().equals("mix")) {
                show(() -> Arrays.stream(method.getParameterAnnotations()).map(each -> each.length).toList());
            }
        }
        for (RecordComponent part : Point.class.getRecordComponents()) {
            show(() -> List.of(part.getAnnotatedType(), part.isAnnotationPresent(Note.class), part.getAccessor()));
        }
        show(() -> Runnable.class.getAnnotations());
    }

    static void proxies() {
        InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
            case "greet" -> InvocationHandler.invokeDefault(proxy, method) + "!";
            case "count" -> arguments[1] == null ? null : ((String) arguments[1]).length();
            default -> throw new Exception("checked");
        };
        Greeter greeter = (Greeter) Proxy.newProxyInstance(
                Reflective.class.getClassLoader(), new Class<?>[] {Greeter.class, Runnable.class}, handler);
        show(greeter::greet);
        show(() -> greeter.count(1, "four"));
        show(() -> greeter.count(1, null));
        attempt(((Runnable) greeter)::run);
        show(() -> Proxy.isProxyClass(Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, handler).getClass()));
    }
}
