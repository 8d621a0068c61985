import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

public class Overflows {
    static int depth;

    static void recurse() {
        depth++;
        recurse();
    }

    static Object newClass() throws Exception {
        var file = Overflows.class.getResourceAsStream("Overflows.class");
        byte[] code = file.readAllBytes();
        return new ClassLoader() {
            Class<?> copy = defineClass(null, code, 0, code.length);
        };
    }

    static Object newThread() {
        Thread thread = new Thread(LockSupport::park);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void hoard(String area, Callable<Object> maker) throws Exception {
        List<Object> kept = new ArrayList<>();
        try {
            while (true) {
                kept.add(maker.call());
            }
        } catch (OutOfMemoryError e) {
            int count = kept.size();
            kept = null;
            System.out.println(area + ": " + count);
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        try {
            recurse();
        } catch (StackOverflowError e) {
            System.out.println("depth: " + depth);
        }
        hoard("heap", () -> new byte[256 * 1024]);
        hoard("direct", () -> ByteBuffer.allocateDirect(256 * 1024));
        hoard("threads", Overflows::newThread);
        hoard("classes", Overflows::newClass);
    }
}
