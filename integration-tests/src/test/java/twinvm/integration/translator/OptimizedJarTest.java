package twinvm.integration.translator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Program;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.host.HostJava;
import twinvm.workbench.jarfile.JarOutput;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

/** HotSpot verifies and runs the jars of {@code translate --vm stack-opt}. {@code -Dmachines.all} tries every conformance program. */
class OptimizedJarTest {
    @TempDir
    Path directory;

    @Test
    void conformanceProgramsPrintTheSame() throws IOException {
        List<Path> files = FilePaths.listFiles(Path.of("src/test/conformance"), ".out", 2);
        for (int index = 0; index < files.size(); index += System.getProperty("machines.all") == null ? 6 : 1) {
            Path expected = files.get(index);
            String name = expected.getFileName().toString().replace(".out", "");
            Path jar = writeJar(expected.resolveSibling(name + ".java"), name);
            Path input = expected.resolveSibling(name + ".in");
            ProcessBuilder java = HostJava.newProcessBuilder(List.of(
                            "-XX:+UseSerialGC",
                            "-XX:TieredStopAtLevel=1",
                            "-Dstdout.encoding=UTF-8",
                            "-cp",
                            jar.toString(),
                            name))
                    .redirectError(ProcessBuilder.Redirect.DISCARD);
            Process process = (Files.exists(input) ? java.redirectInput(input.toFile()) : java).start();

            assertThat(process.inputReader(StandardCharsets.UTF_8).lines().toList())
                    .as(name)
                    .isEqualTo(Files.readAllLines(expected));
        }
    }

    @Test
    void libraryIsVerifiableAndReproducible() throws Exception {
        Path library = Path.of(ClassReader.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path jar = writeJar(library, "first");

        assertThat(writeJar(library, "second")).hasSameBinaryContentAs(jar);
        try (FileSystem before = FileSystems.newFileSystem(library);
                FileSystem after = FileSystems.newFileSystem(jar);
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            String reader = "org/objectweb/asm/ClassReader.class";
            assertThat(Files.readAllBytes(after.getPath(reader)))
                    .isNotEqualTo(Files.readAllBytes(before.getPath(reader)));
            assertThat(after.getPath("META-INF/MANIFEST.MF"))
                    .hasSameBinaryContentAs(before.getPath("META-INF/MANIFEST.MF"));
            for (Path file : FilePaths.listFiles(after.getPath("org"), ".class", 4)) {
                String name = file.toString().replace(".class", "").replace('/', '.');
                assertThat(Class.forName(name, true, loader).getClassLoader()).isSameAs(loader);
            }
        }
    }

    private Path writeJar(Path input, String name) {
        Path jar = directory.resolve(name + ".jar");
        try (ProgramCode code = new ProgramOpener(Program.opener()).open(input)) {
            new JarOutput(List.of(code), TranslatorOptions.FULL).writeJar(jar);
        }
        return jar;
    }
}
