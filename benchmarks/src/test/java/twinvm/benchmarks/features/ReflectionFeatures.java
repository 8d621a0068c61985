package twinvm.benchmarks.features;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;

/** Reflection, handles, proxies and class definition. */
final class ReflectionFeatures {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        int value();
    }

    sealed interface Figure permits Point {}

    record Point(int x, String label) implements Figure {}

    @Tag(7)
    public static final class Bean implements Cloneable {
        public int count = 3;
        public char letter;
        public String name = "bean";

        public int add(int amount) {
            return count + amount;
        }

        Bean copy() throws CloneNotSupportedException {
            return (Bean) clone();
        }
    }

    /** The class that the definition rows define repeatedly. */
    public static final class Payload {
        public static int getAnswer() {
            return 42;
        }
    }

    static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    private static final Class<?>[] TYPES = {String.class, Bean.class, Map.Entry.class, int[].class, Point.class};
    private static final Bean BEAN = new Bean();

    private ReflectionFeatures() {}

    static void addTo(Catalog catalog) {
        addClassQueries(catalog);
        addMembers(catalog);
        addHandles(catalog);
        catalog.add("language.lambda", index -> ((IntSupplier) () -> index + 1).getAsInt());
        catalog.add(
                "language.record",
                index -> new Point(index, "p").toString().length() + new Point(index, "p").hashCode());
        catalog.add("language.clone", _ -> BEAN.copy().count);
        catalog.add(
                "language.enum",
                index -> TimeUnit.valueOf(TimeUnit.values()[index & 3].name()).ordinal());
        catalog.addPrepared("define.loader", () -> {
            byte[] bytes = readPayload();
            return _ -> (int) new Loader().define(bytes).getMethod("getAnswer").invoke(null);
        });
        catalog.addPrepared("define.hidden", () -> {
            byte[] bytes = readPayload();
            return _ -> MethodHandles.lookup()
                    .defineHiddenClass(bytes, true)
                    .lookupClass()
                    .getModifiers();
        });
        catalog.add("define.resource", _ -> readPayload().length);
    }

    static byte[] readPayload() throws IOException {
        try (InputStream in = Payload.class.getResourceAsStream("ReflectionFeatures$Payload.class")) {
            return in.readAllBytes();
        }
    }

    private static Class<?> selectType(int index) {
        return TYPES[index % TYPES.length];
    }

    private static void addClassQueries(Catalog catalog) {
        catalog.add(
                "class.forName",
                _ -> Class.forName("java.util.ArrayList").getName().length());
        catalog.add("class.modifiers", index -> selectType(index).getModifiers());
        catalog.add("class.loader", index -> selectType(index).getClassLoader() == null ? 1 : 0);
        catalog.add("class.module", _ -> String.class.getModule().isExported("java.lang") ? 1 : 0);
        catalog.add("class.package", _ -> Bean.class.getPackage().getName().length());
        catalog.add("class.assignable", index -> Serializable.class.isAssignableFrom(selectType(index)) ? 1 : 0);
        catalog.add("class.enclosing", index -> selectType(index).getEnclosingClass() == null ? 1 : 0);
        catalog.add("class.superclass", index -> selectType(index).getSuperclass() == null ? 1 : 0);
        catalog.add("class.nestmate", index -> selectType(index).isNestmateOf(Bean.class) ? 1 : 0);
        catalog.add(
                "class.services",
                _ -> ServiceLoader.load(Runnable.class).stream().count());
        catalog.add("class.nest", _ -> Bean.class.getNestHost().getDeclaredClasses().length);
        catalog.add("class.sealed", _ -> Figure.class.getPermittedSubclasses().length);
        catalog.add("class.components", _ -> Point.class.getRecordComponents().length);
        catalog.add("class.annotation", _ -> Bean.class.getAnnotation(Tag.class).value());
        catalog.add(
                "class.getMethod", _ -> Bean.class.getMethod("add", int.class).getParameterCount());
    }

    private static void addMembers(Catalog catalog) {
        catalog.addPrepared("reflect.invoke", () -> {
            Method method = Bean.class.getMethod("add", int.class);
            return index -> (int) method.invoke(BEAN, index);
        });
        catalog.addPrepared("reflect.newInstance", () -> {
            Constructor<Bean> constructor = Bean.class.getConstructor();
            return _ -> constructor.newInstance().count;
        });
        catalog.addPrepared("reflect.field", () -> {
            Field field = Bean.class.getField("count");
            return _ -> {
                field.setInt(BEAN, 3);
                return field.getInt(BEAN);
            };
        });
        catalog.add("reflect.newArray", index -> Array.getLength(Array.newInstance(selectType(index), 4)));
        int[] numbers = new int[16];
        catalog.add("reflect.arrayElement", index -> {
            Array.setInt(numbers, index & 15, index);
            return Array.getLong(numbers, index & 15);
        });
        catalog.add(
                "reflect.proxy",
                index -> ((IntUnaryOperator) Proxy.newProxyInstance(
                                Bean.class.getClassLoader(),
                                new Class<?>[] {IntUnaryOperator.class},
                                (_, _, arguments) -> arguments[0]))
                        .applyAsInt(index));
    }

    private static void addHandles(Catalog catalog) {
        MethodType addType = MethodType.methodType(int.class, int.class);
        catalog.add("handle.lookup", _ -> MethodHandles.lookup().lookupModes());
        catalog.add(
                "handle.find",
                _ -> MethodHandles.lookup()
                        .findVirtual(Bean.class, "add", addType)
                        .type()
                        .parameterCount());
        catalog.addPrepared("handle.invoke", () -> {
            MethodHandle handle = MethodHandles.lookup()
                    .findVirtual(Bean.class, "add", addType)
                    .bindTo(BEAN);
            return index -> {
                try {
                    return (int) handle.invokeExact(index) + (long) handle.invoke(index);
                } catch (Throwable e) {
                    throw new AssertionError(e);
                }
            };
        });
        catalog.addPrepared("handle.variable", () -> {
            VarHandle handle = MethodHandles.lookup().findVarHandle(Bean.class, "letter", char.class);
            return index -> {
                handle.setVolatile(BEAN, (char) index);
                return (char) handle.get(BEAN);
            };
        });
    }
}
