import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Defines one class again and again, each time in a new loader. Classes that are kept fill the method area; classes
 * whose loader is unreachable are unloaded.
 *
 * <pre>
 * twinvm run -XX:MaxMetaspaceSize=256k -Xlog:gc samples/memory/ClassLeak.java
 * twinvm run -XX:MaxPermSize=256k samples/memory/ClassLeak.java
 * </pre>
 */
public class ClassLeak {
    static class Plugin {}

    static class PluginLoader extends ClassLoader {
        Class<?> define(byte[] file) {
            return defineClass(null, file, 0, file.length);
        }
    }

    static int retainedCount;

    public static void main(String[] args) throws IOException {
        byte[] file;
        try (InputStream in = ClassLeak.class.getResourceAsStream("ClassLeak$Plugin.class")) {
            file = in.readAllBytes();
        }
        try {
            leakClasses(file);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        for (int i = 0; i < 3 * retainedCount; i++) {
            new PluginLoader().define(file);
        }
        System.out.println("Three times as many classes come and go when their loaders may die");
    }

    static void leakClasses(byte[] file) {
        List<Class<?>> classes = new ArrayList<>();
        while (true) {
            classes.add(new PluginLoader().define(file));
            retainedCount++;
        }
    }
}
