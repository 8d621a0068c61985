package twinvm.cli;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * A step of the build, which adds stack map frames to the jar's Java 5 classes. ASM and picocli are compiled for Java 5,
 * and JDK 25 excludes such classes and all their subclasses from an AOT cache.
 */
public final class ClassVersionUpgrader {
    private static final int MAJOR_VERSION_OFFSET = 6;

    private ClassVersionUpgrader() {}

    /** Takes the jar to rewrite. Its libraries must be on the class path, for their class hierarchy. */
    public static void main(String[] args) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
                Stream<Path> files = Files.walk(jar.getPath("/"))) {
            for (Path file : files.filter(path -> path.toString().matches("[^-]*\\.class"))
                    .toList()) {
                ClassReader reader = new ClassReader(Files.readAllBytes(file));
                if (reader.readUnsignedShort(MAJOR_VERSION_OFFSET) < Opcodes.V1_6) {
                    Files.write(file, upgradeClass(reader));
                }
            }
        }
    }

    private static byte[] upgradeClass(ClassReader reader) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        ClassVisitor versionSetter = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public void visit(
                    int version, int access, String name, String signature, String superName, String[] interfaces) {
                super.visit(Opcodes.V1_6, access, name, signature, superName, interfaces);
            }
        };
        reader.accept(versionSetter, ClassReader.SKIP_FRAMES);
        return writer.toByteArray();
    }
}
