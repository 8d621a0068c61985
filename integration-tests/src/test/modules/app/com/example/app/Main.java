package com.example.app;

import com.example.library.Library;
import com.example.library.internal.Greeting;
import com.example.library.model.Model;
import com.example.unread.Unread;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Is compiled with access to {@code Greeting} and {@code Unread}, which only launcher options grant at run time. */
public class Main {
    static class Subclass extends Greeting {}

    public static void main(String[] args) {
        Module self = Main.class.getModule();
        Module library = Library.class.getModule();
        print("module", () -> self + " " + self.getClassLoader().getName() + " " + new TreeSet<>(self.getPackages()));
        print("layer", () -> new TreeSet<>(ModuleLayer.boot().modules().stream().map(Module::getName).toList()));
        print("descriptor", () -> library.getDescriptor().toNameAndVersion() + " " + library.getDescriptor().opens());
        print("automatic", () -> ModuleLayer.boot().findModule("plugin").orElseThrow().getDescriptor().provides());
        print("properties", () -> System.getProperty("jdk.module.main") + " " + System.getProperty("sun.java.command"));
        print("location", () -> Library.class.getProtectionDomain().getCodeSource().getLocation());
        print("unresolved", () -> Class.forName("java.sql.Date"));

        print("concealed class", () -> Greeting.provider().get());
        print("concealed superclass", () -> new Subclass().getClass());
        print("unread class", () -> new Unread().getClass());
        print("read edge added", () -> {
            self.addReads(ModuleLayer.boot().findModule("unread").orElseThrow());
            return new Object() {
                final Class<?> type = Unread.class;
            }.type;
        });
        print("closed field", () -> readSecret(Library.class));
        print("open field", () -> readSecret(Model.class));
        print("cast", () -> (Library) (Object) new Main());
        print("frame", () -> {
            try {
                Library.fail();
                return null;
            } catch (IllegalStateException e) {
                return e.getStackTrace()[0] + " " + e.getStackTrace()[1].getModuleName();
            }
        });

        print("services", () -> ServiceLoader.load(Supplier.class).stream().map(found -> found.get().get()).toList());
        print("undeclared service", () -> ServiceLoader.load(Runnable.class));

        print("own resource", () -> readText(Main.class.getResourceAsStream("own.txt")));
        print("concealed resource", () -> readText(Library.class.getResourceAsStream("concealed.txt")));
        print("opened resource", () -> readText(Model.class.getResource("opened.txt").openStream()));
        print("by loader", () -> ClassLoader.getSystemResource("com/example/library/model/opened.txt"));
        print("outside packages", () -> readText(ClassLoader.getSystemResourceAsStream("top.txt")));

        print("child layer", () -> {
            ModuleLayer boot = ModuleLayer.boot();
            ModuleFinder finder = ModuleFinder.of(Path.of(args[0]));
            ModuleLayer child = boot.defineModulesWithOneLoader(
                    boot.configuration().resolve(finder, ModuleFinder.of(), Set.of("library")), null);
            Supplier<?> provider = ServiceLoader.load(Supplier.class, child.findLoader("library")).findFirst().orElseThrow();
            return provider.get() + " " + (provider.getClass().getModule().getLayer() == child);
        });
    }

    private static Object readSecret(Class<?> owner) throws ReflectiveOperationException {
        Field field = owner.getDeclaredField("secret");
        field.setAccessible(true);
        return field.get(null);
    }

    private static String readText(InputStream stream) throws Exception {
        return stream == null ? null : new String(stream.readAllBytes()).strip();
    }

    private static void print(String label, Callable<?> action) {
        Object result;
        try {
            result = action.call();
        } catch (Throwable thrown) {
            result = thrown;
        }
        System.out.println(label + ": " + result);
    }
}
