package twinvm.runtime.classes;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.modules.BootLayer;

/** The guest's class library: the host JDK's own classes, and the guest code that twinvm adds to them. */
public final class JdkClasses implements ClassSource {
    /** The package of the classes that are written for the guest and never run on the host. */
    public static final String GUEST_PACKAGE = "twinvm/guest/";

    private final BootLayer bootLayer = new BootLayer();

    /** The modules of the VM that uses this library. */
    public BootLayer getBootLayer() {
        return bootLayer;
    }

    /** The JDK module that holds the package with this dotted name, or null. */
    public @Nullable ModuleReference findModule(String packageName) {
        return bootLayer.findJdkModule(packageName);
    }

    @Override
    public @Nullable ClassFile findClass(String name) {
        return findClass(name, UnaryOperator.identity());
    }

    /** Like {@link #findClass(String)}, but a guest class's bytes first pass through {@code guestTransformer}. */
    public @Nullable ClassFile findClass(String name, UnaryOperator<byte[]> guestTransformer) {
        try {
            return name.startsWith(GUEST_PACKAGE) ? readGuestClass(name, guestTransformer) : readJdkClass(name);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + name + " from the JDK", e);
        }
    }

    private static @Nullable ClassFile readGuestClass(String name, UnaryOperator<byte[]> transformer)
            throws IOException {
        try (InputStream stream = JdkClasses.class.getResourceAsStream("/" + name + ".class")) {
            return stream == null ? null : ClassFile.parseTrusted(transformer.apply(stream.readAllBytes()), "twinvm");
        }
    }

    private @Nullable ClassFile readJdkClass(String name) throws IOException {
        ModuleReference module = findModule(GuestClass.getPackageName(name).replace('/', '.'));
        if (module == null) {
            return null;
        }
        try (ModuleReader reader = module.open()) {
            ByteBuffer content = reader.read(name + ".class").orElse(null);
            if (content == null) {
                return null;
            }
            byte[] bytes = new byte[content.remaining()];
            reader.release(content.get(bytes));
            return ClassFile.parseTrusted(bytes, "jrt:/" + module.descriptor().name());
        }
    }
}
