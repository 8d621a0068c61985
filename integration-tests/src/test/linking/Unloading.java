import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.lang.reflect.*;
import java.util.function.IntSupplier;

/** Defines, runs and drops a class in each of as many rounds as its argument says, by a new loader or as hidden. */
public class Unloading {
    public static class Plugin implements IntSupplier {
        int count;

        @Override
        public int getAsInt() {
            for (int i = 0; i < 50; i++) {
                count += ("round " + i).length();
            }
            return count + (int) findCountHandle().get((Object) this);
        }

        static VarHandle findCountHandle() {
            try {
                return MethodHandles.lookup().findVarHandle(Plugin.class, "count", int.class);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        public Exception createException() {
            return new Exception();
        }
    }

    static class PluginLoader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static Class<?> define(byte[] bytes, boolean isHidden) throws Exception {
        return isHidden ? MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass() : new PluginLoader().define(bytes);
    }

    static WeakReference<Class<?>> watched;

    static Object keep(Class<?> type, String part) throws Exception {
        watched = new WeakReference<>(type);
        Object instance = type.getConstructor().newInstance();
        return switch (part) {
            case "instance" -> instance;
            case "array" -> Array.newInstance(type, 0);
            case "exception" -> type.getMethod("createException").invoke(instance);
            default -> null;
        };
    }

    public static void main(String[] args) throws Throwable {
        byte[] bytes = Unloading.class.getResourceAsStream("Unloading$Plugin.class").readAllBytes();
        Object[] kept = new Object[1];
        for (String part : new String[] {"instance", "array", "exception", "nothing"}) {
            for (boolean isHidden : new boolean[] {false, true}) {
                kept[0] = keep(define(bytes, isHidden), part);
                System.gc();
                System.out.println(part + (isHidden ? ", hidden" : "") + ": unloaded " + watched.refersTo(null)
                        + (kept[0] instanceof Exception e ? ", " + e.getStackTrace()[0].getMethodName() : ""));
            }
        }
        long sum = 0;
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            Class<?> type = define(bytes, round % 2 == 0);
            Object plugin = type.getConstructor().newInstance();
            sum += ((IntSupplier) plugin).getAsInt();
            if (round % 20 == 19) {
                System.gc();
            }
        }
        System.out.println(sum);
    }
}
