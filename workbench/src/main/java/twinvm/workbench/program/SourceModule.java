package twinvm.workbench.program;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.workbench.files.FilePaths;

/**
 * A module that was compiled in memory. The other files under its source root are its resources.
 *
 * @param classFiles by resource name, {@code module-info.class} among them
 * @param resources by resource name
 */
record SourceModule(File root, Map<String, byte[]> classFiles, Map<String, File> resources) implements Serializable {
    /** The internal name under which javac writes a module's descriptor. */
    static final String MODULE_INFO = "module-info";

    private static final String CLASS_SUFFIX = ".class";

    /** {@code classes} is javac's output, by internal name. */
    static SourceModule of(File root, Map<String, ClassBytes> classes) {
        Map<String, File> resources = new TreeMap<>();
        for (var file : FilePaths.listFiles(root.toPath(), null, Integer.MAX_VALUE)) {
            String name = root.toPath().relativize(file).toString().replace(File.separatorChar, '/');
            if (!name.endsWith(CLASS_SUFFIX)) {
                resources.put(name, file.toFile());
            }
        }
        Map<String, byte[]> classFiles = new TreeMap<>();
        classes.forEach((name, file) -> classFiles.put(name + CLASS_SUFFIX, file.bytes()));
        Set<String> packages = new TreeSet<>();
        Stream.concat(classFiles.keySet().stream(), resources.keySet().stream())
                .map(GuestClass::getPackageName)
                .filter(name -> SourceVersion.isName(name.replace('/', '.')))
                .forEach(packages::add);
        classFiles.computeIfPresent(MODULE_INFO + CLASS_SUFFIX, (_, bytes) -> addPackages(bytes, packages));
        return new SourceModule(root, classFiles, resources);
    }

    /** javac does not write the ModulePackages attribute (JVMS §4.7.26); the {@code jar} tool would. */
    private static byte[] addPackages(byte[] moduleInfo, Set<String> packages) {
        ClassNode node = new ClassNode();
        new ClassReader(moduleInfo).accept(node, 0);
        packages.forEach(node.module::visitPackage);
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }

    ModuleReference toReference() {
        byte[] moduleInfo = Objects.requireNonNull(classFiles.get(MODULE_INFO + CLASS_SUFFIX));
        return new ModuleReference(
                ModuleDescriptor.read(ByteBuffer.wrap(moduleInfo)),
                root.toPath().toAbsolutePath().normalize().toUri()) {
            @Override
            public ModuleReader open() {
                return new Reader(SourceModule.this);
            }
        };
    }

    private record Reader(SourceModule module) implements ModuleReader {
        @Override
        public Optional<URI> find(String name) {
            if (module.classFiles.containsKey(name)) {
                return Optional.of(URI.create("memory:/" + name));
            }
            return Optional.ofNullable(module.resources.get(name))
                    .map(file -> file.toPath().toAbsolutePath().normalize().toUri());
        }

        @Override
        public Optional<InputStream> open(String name) throws IOException {
            File resource = module.resources.get(name);
            return resource != null
                    ? Optional.of(Files.newInputStream(resource.toPath()))
                    : Optional.ofNullable(module.classFiles.get(name)).map(ByteArrayInputStream::new);
        }

        @Override
        public Stream<String> list() {
            return Stream.concat(module.classFiles.keySet().stream(), module.resources.keySet().stream());
        }

        @Override
        public void close() {}
    }
}
