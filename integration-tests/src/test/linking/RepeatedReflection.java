import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;

/** Repeats each reflective operation, and prints whether the number of loaded classes grew with the repetitions. */
public class RepeatedReflection {
    public int count;

    public static int increment(int value) {
        return value + 1;
    }

    static void repeat(String label, Callable<?> operation) throws Exception {
        operation.call();
        long before = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
        for (int i = 0; i < 120; i++) {
            operation.call();
        }
        System.out.println(label + ": " + (ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount() - before > 60));
    }

    public static void main(String[] args) throws Exception {
        Class<RepeatedReflection> type = RepeatedReflection.class;
        repeat("method", () -> type.getMethod("increment", int.class).invoke(null, 1));
        repeat("constructor", () -> type.getConstructor().newInstance());
        repeat("serialization constructor", () -> sun.reflect.ReflectionFactory.getReflectionFactory()
                .newConstructorForSerialization(type, Object.class.getConstructor()).newInstance());
        repeat("var handle", () -> MethodHandles.lookup().findVarHandle(type, "count", int.class).getAndAdd(new RepeatedReflection(), 1));
        repeat("method handle", () -> {
            try {
                return MethodHandles.lookup().unreflect(type.getMethod("increment", int.class)).invokeWithArguments(1);
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        });
    }
}
