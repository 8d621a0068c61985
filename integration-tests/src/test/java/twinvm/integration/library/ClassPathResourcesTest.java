package twinvm.integration.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.integration.Guest;
import twinvm.workbench.Program;

/** What a program finds on its class path besides classes, in a directory and in a multi-release jar. */
class ClassPathResourcesTest {
    private static final String LIBRARY = """
            package lib;

            public class Lib implements Runnable {
                public void run() {
                    assert false : "assertions are off in this package";
                    System.out.println("release %s");
                }
            }""";

    @TempDir
    Path root;

    @Test
    void resourcesServicesPackagesAndAssertionsAreAsOnTheHost() throws IOException {
        runTool(
                "javac",
                "--release",
                "11",
                "-d",
                resolvePath("jar"),
                writeFile("base/Lib.java", LIBRARY.formatted("base")));
        runTool(
                "javac",
                "--release",
                "11",
                "-d",
                resolvePath("jar11"),
                writeFile("eleven/Lib.java", LIBRARY.formatted("11")));
        writeFile("jar/lib/motto.txt", "from the jar");
        writeFile("jar/META-INF/services/java.lang.Runnable", "lib.Lib");
        String manifest = writeFile("manifest", "Implementation-Version: 4.2\n");
        runTool(
                "jar",
                "cfm",
                resolvePath("lib.jar"),
                manifest,
                "-C",
                resolvePath("jar"),
                ".",
                "--release",
                "11",
                "-C",
                resolvePath("jar11"),
                ".");
        runTool(
                "javac",
                "-cp",
                resolvePath("lib.jar"),
                "-d",
                resolvePath("classes"),
                "src/test/library/Resources.java");
        writeFile("classes/texts.properties", "greeting=hello");
        writeFile("classes/texts_de.properties", "greeting=hallo");

        try (Program program = Program.opener()
                .classPath(resolvePath("classes") + File.pathSeparator + resolvePath("lib.jar"))
                .mainClass("Resources")
                .open()) {
            // An unknown encoding must not make the boot look at a class path that it does not have yet.
            Guest.of(program)
                    .withFlags("-ea", "-da:lib...", "-Dfile.encoding=unknown")
                    .assertSameAsHost();
        }
    }

    private String resolvePath(String name) {
        return root.resolve(name).toString();
    }

    private String writeFile(String name, String content) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content).toString();
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
