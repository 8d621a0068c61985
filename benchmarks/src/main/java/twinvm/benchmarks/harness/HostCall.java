package twinvm.benchmarks.harness;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.guest.result.ResultHash;
import twinvm.workbench.program.ClassBytes;
import twinvm.workbench.program.ClassPath;
import twinvm.workbench.timing.CallResult;
import twinvm.workbench.timing.ChecksumOutput;
import twinvm.workbench.timing.ResultCheck;
import twinvm.workbench.timing.TimedMethod;

/** A task's method, loaded into the host JVM apart from twinvm's own classes and libraries. */
final class HostCall implements AutoCloseable {
    private final Loader loader;
    private final Class<?> type;
    private final Method method;
    private final Object[] arguments;
    private final ChecksumOutput output;
    private final @Nullable ResultCheck check;

    /** {@code output} is where {@code System.out} leads. */
    HostCall(BenchmarkTask task, ChecksumOutput output) throws IOException, ReflectiveOperationException {
        this.output = output;
        check = task.reference() == null ? null : ResultCheck.forPeer(task.reference());
        TimedMethod target = task.target();
        loader = new Loader(target.program().getClassPath());
        type = loader.loadClass(target.program().mainClass());
        Optional<Method> withArguments =
                target.method().equals("main") ? findMethod(type, "main", String[].class) : Optional.empty();
        method = withArguments
                .or(() -> findMethod(type, target.method()))
                .orElseThrow(() -> new NoSuchMethodException(target.method()));
        method.setAccessible(true);
        arguments = withArguments.isPresent()
                ? new Object[] {target.settings().arguments().toArray(String[]::new)}
                : new Object[0];
    }

    @Nullable
    Object call() throws ReflectiveOperationException {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            Object returned = method.invoke(Modifier.isStatic(method.getModifiers()) ? null : newInstance(), arguments);
            if (check != null) {
                boolean primitive = method.getReturnType().isPrimitive();
                int objectHash = !primitive && check.isFirstCall() ? ResultHash.hashText(returned) : 0;
                check.checkResult(
                        new CallResult(primitive ? toFrameValue(returned) : 0, objectHash, output.takeChecksum()));
            }
            return returned;
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    private static long toFrameValue(@Nullable Object primitive) {
        return switch (primitive) {
            case Boolean flag -> flag ? 1 : 0;
            case Character character -> character;
            case Float number -> Float.floatToRawIntBits(number);
            case Double number -> Double.doubleToRawLongBits(number);
            case Number number -> number.longValue();
            case null, default -> 0;
        };
    }

    /** The receiver of an instance {@code main} (JLS §12.1.4). */
    private Object newInstance() throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static Optional<Method> findMethod(Class<?> type, String name, Class<?>... parameters) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Stream.concat(Stream.of(owner.getDeclaredMethods()), Stream.of(owner.getMethods())))
                .filter(each -> each.getName().equals(name) && Arrays.equals(each.getParameterTypes(), parameters))
                .findFirst();
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }

    /** Loads classes from the guest's class path, which may be in memory, and resources from its files. */
    private static final class Loader extends URLClassLoader {
        private final ClassPath classPath;

        Loader(ClassPath classPath) throws MalformedURLException {
            super(new URL[0], ClassLoader.getPlatformClassLoader());
            this.classPath = classPath;
            for (File file : classPath.getFiles()) {
                addURL(file.toURI().toURL());
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            ClassBytes file = classPath.readClassBytes(name.replace('.', '/'));
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, file.bytes(), 0, file.bytes().length);
        }
    }
}
