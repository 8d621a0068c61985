package twinvm.workbench.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static twinvm.workbench.program.OpeningSourcesTest.assertRejected;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import twinvm.workbench.Program;
import twinvm.workbench.files.InputLimits;

class OpeningClassesTest {
    @TempDir
    Path directory;

    @Test
    void classFileResolvesItsPackageTree() throws IOException {
        writeFile("out/c/Far.class", createEmptyClass("c/Far"));

        try (Program program = Program.open(writeFile("out/a/b/App.class", createMainClass("a/b/App")))) {
            assertThat(program.mainClass()).isEqualTo("a.b.App");
            assertThat(getClassPath(program).findClass("c/Far")).isNotNull();
        }
    }

    @Test
    void classFileOutsidePackageTreeResolvesSiblings() throws IOException {
        writeFile("Helper.class", createEmptyClass("a/b/Helper"));

        try (Program program = Program.open(writeFile("Renamed.class", createMainClass("a/b/App")))) {
            assertThat(program.mainClass()).isEqualTo("a.b.App");
            assertThat(getClassPath(program).findClass("a/b/Helper")).isNotNull();
        }
    }

    @Test
    void manifestSuppliesMainClassAndClassPath() throws IOException {
        writeJar("my libs/lib.jar", "Class-Path: ../app.jar\n", Map.of("Lib.class", createEmptyClass("Lib")));
        Path app = writeJar(
                "app.jar",
                "Main-Class: B\nClass-Path: absent.jar my%20libs/lib.jar\n",
                Map.of("A.class", createMainClass("A"), "B.class", createMainClass("B")));

        try (Program program = Program.open(app)) {
            assertThat(program.mainClass()).isEqualTo("B");
            assertThat(getClassPath(program).findClass("Lib")).isNotNull();
        }
    }

    @Test
    void multiReleaseJarUsesHostRelease() throws IOException {
        Path jar = writeJar(
                "app.jar",
                "Multi-Release: true\n",
                Map.of(
                        "A.class", createEmptyClass("A"),
                        "META-INF/versions/11/A.class", createMainClass("A"),
                        "META-INF/versions/99/A.class", new byte[0]));

        try (Program program = Program.open(jar)) {
            assertThat(program.mainClass()).isEqualTo("A");
        }
    }

    @Test
    void classPathExpandsWildcardsAndReportsMissingClass() throws IOException {
        writeJar("lib/one.JAR", "", Map.of("p/App.class", createMainClass("p/App")));
        Program.Opener opener = Program.opener().classPath("nowhere" + File.pathSeparator + directory + "/lib/*");

        try (Program program = opener.mainClass("p.App").open()) {
            assertThat(program.mainClass()).isEqualTo("p.App");
        }
        assertThatThrownBy(() -> opener.mainClass("App").open())
                .hasMessageContainingAll("no class App", "nowhere, which does not exist", "\n  p.App");
    }

    @Test
    void unsupportedClassVersionIsReported() throws IOException {
        byte[] bytes = createMainClass("A");
        bytes[7] = 44 + 70;

        assertRejected(writeFile("A.class", bytes), "A.class was compiled for Java 70", "javac --release");
    }

    @Test
    void oversizedJarEntryIsRejected() throws IOException {
        Path bomb =
                writeJar("bomb.jar", "Main-Class: A\n", Map.of("A.class", new byte[InputLimits.MAX_CLASS_BYTES + 1]));

        assertRejected(bomb, "bomb.jar!/A.class", "limit of 32 MB");
        assertRejected(
                writeJar("long.jar", " ".repeat(InputLimits.MAX_SOURCE_BYTES), Map.of()),
                "MANIFEST.MF",
                "limit of 16 MB");
    }

    private static ClassPath getClassPath(Program program) {
        return OpenProgram.of(program).getClassPath();
    }

    private static byte[] createEmptyClass(String name) {
        return newClassWriter(name).toByteArray();
    }

    private static byte[] createMainClass(String name) {
        ClassWriter writer = newClassWriter(name);
        MethodVisitor main = writer.visitMethod(Opcodes.ACC_STATIC, "main", "()V", null, null);
        main.visitInsn(Opcodes.RETURN);
        main.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    private static ClassWriter newClassWriter(String name) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
        return writer;
    }

    private Path writeFile(String name, byte[] bytes) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }

    private Path writeJar(String name, String manifest, Map<String, byte[]> files) throws IOException {
        Path jar = writeFile(name, new byte[0]);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
            zip.write(("Manifest-Version: 1.0\n" + manifest).getBytes(StandardCharsets.UTF_8));
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return jar;
    }
}
