package twinvm.workbench.dexfile;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import twinvm.translator.ClassLookup;
import twinvm.workbench.InputException;
import twinvm.workbench.program.ProgramCode;

/** The classes that a translated program uses but does not contain. Each is read once, without its code. */
public final class LibraryClasses {
    private LibraryClasses() {}

    /** The host JDK's classes, which substitute for the device's. */
    public static ClassLookup openPlatform() {
        return cacheClasses(LibraryClasses::readPlatformClass);
    }

    public static ClassLookup openClassPath(List<ProgramCode> inputs) {
        return cacheClasses(name -> readLibraryClass(inputs, name));
    }

    private static ClassLookup cacheClasses(ClassLookup reader) {
        Map<String, Optional<ClassNode>> classes = new ConcurrentHashMap<>();
        return name -> classes.computeIfAbsent(name, key -> Optional.ofNullable(reader.findClass(key)))
                .orElse(null);
    }

    private static @Nullable ClassNode readPlatformClass(String name) {
        try (InputStream in = ClassLoader.getPlatformClassLoader().getResourceAsStream(name + ".class")) {
            if (in == null) {
                return null;
            }
            ClassNode node = new ClassNode();
            new ClassReader(in).accept(node, ClassReader.SKIP_CODE);
            return node;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A malformed library class is unresolved, as it would be on a device. */
    private static @Nullable ClassNode readLibraryClass(List<ProgramCode> inputs, String name) {
        try {
            for (ProgramCode input : inputs) {
                ClassNode node = input.classPath().readHeader(name);
                if (node != null && node.name.equals(name)) {
                    return node;
                }
            }
            return null;
        } catch (InputException _) {
            return null;
        }
    }
}
