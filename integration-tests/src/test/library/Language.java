import java.io.*;
import java.nio.*;
import java.util.*;
import java.util.concurrent.Callable;

/** What java.lang asks of the VM: properties, classes, modules, traces, array copies and shutdown. */
public class Language {
    public static void main(String[] args) throws Exception {
        properties();
        classes();
        modules();
        traces();
        copies();
        buffers();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        try {
            System.exit(7);
        } finally {
            System.out.println("not reached");
        }
    }

    static void properties() {
        System.out.println(System.getProperty("java.version") + System.getProperty("none", "-") + Runtime.version());
        attempt(() -> System.getProperty(""));
        System.setProperty("file.encoding", "UTF-16");
        System.setProperty("user.dir", "/nowhere");
        System.out.println("a".getBytes().length + " " + new File("x").getAbsolutePath().startsWith("/nowhere"));
        System.out.println(System.getProperty("user.dir") + System.clearProperty("none") + Integer.getInteger("n", 3));
        System.out.println(System.getenv("PATH").equals(System.getenv().get("PATH")) + " " + System.getenv("NONE"));
    }

    static void classes() throws Exception {
        for (Class<?> type : List.of(int.class, int[][].class, Map.Entry.class, Thread.State.class, Language.class)) {
            System.out.println(type + " " + type.getModifiers() + " " + type.getSuperclass() + " " + type.getPackage()
                    + " " + Arrays.toString(type.getInterfaces()) + " " + type.getModule().getName());
        }
        System.out.println(EnumSet.allOf(Thread.State.class) + " " + Thread.State.valueOf("NEW"));
        System.out.println(String.class.getClassLoader() + " " + Language.class.getClassLoader().getName() + " "
                + Language.class.getClassLoader().getParent().getName());
        System.out.println(Thread.currentThread().getContextClassLoader() == ClassLoader.getSystemClassLoader());
        System.out.println(Language.class.getResourceAsStream("Language.class").read() + " "
                + Object.class.getResource("Object.class") + " " + Language.class.getResource("none.txt"));
        System.out.println(new String("ab").intern() == "ab");
        attempt(() -> new Language().clone());
        System.out.println(Thread.currentThread() + " " + Thread.currentThread().getId());
    }

    static void modules() {
        Module base = Object.class.getModule();
        System.out.println(base + " " + base.isExported("java.util") + base.isExported("sun.nio.ch") + " "
                + base.getDescriptor().name() + " " + ModuleLayer.boot().findModule("java.logging").isPresent());
        attempt(() -> String.class.getDeclaredField("value").trySetAccessible());
    }

    static void traces() {
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) {
            RuntimeException wrapper = new RuntimeException("outer", e);
            wrapper.addSuppressed(new Error("aside"));
            wrapper.printStackTrace(System.out);
        }
        for (Callable<?> substituted : List.<Callable<?>>of(() -> System.getProperty(null), () -> Class.forName("None"))) {
            try {
                substituted.call();
            } catch (Exception e) {
                e.printStackTrace(System.out);
            }
        }
        StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        walker.forEach(frame -> System.out.println(frame + " " + frame.getDescriptor()));
        System.out.println(walker.getCallerClass() + " " + Arrays.toString(Thread.currentThread().getStackTrace()));
    }

    static void copies() {
        copy(new int[2], 1, new int[2], 2);
        copy(new int[2], -1, new int[2], 1);
        copy(new int[2], 0, new long[2], 1);
        copy(new Object[] {"a", 1}, 0, new String[2], 2);
        copy(new Integer[] {1}, 0, new String[2], 1);
        copy("text", 0, new int[1], 1);
        byte[] bytes = "abcdefghijklmnopq".getBytes();
        System.arraycopy(bytes, 1, bytes, 3, 13);
        System.arraycopy(bytes, 6, bytes, 1, 10);
        System.out.println(new String(bytes));
    }

    static void copy(Object source, int from, Object target, int length) {
        attempt(() -> {
            System.arraycopy(source, from, target, 0, length);
            return "copied";
        });
    }

    static void buffers() {
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(32), ByteBuffer.allocateDirect(32))) {
            buffer.put((byte) -1).putLong(0x0102030405060708L).putChar('\uffee').putDouble(Math.PI);
            buffer.asShortBuffer().put(new short[] {-2, 3, 4, 5, 6});
            System.out.println(buffer.order(ByteOrder.LITTLE_ENDIAN).getInt(2) + " " + buffer.clear().hashCode());
        }
        System.out.println(Math.sin(1e10) + " " + StrictMath.log(3) + " " + Math.pow(2.5, 3.3) + " " + Math.cbrt(5));
    }

    static void attempt(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }
}
