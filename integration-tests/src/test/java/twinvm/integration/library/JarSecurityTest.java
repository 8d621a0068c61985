package twinvm.integration.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twinvm.integration.Guest;
import twinvm.workbench.Program;

/** The application loader rejects a class that violates a jar's sealing or its signatures. */
class JarSecurityTest {
    private static final String MAIN = """
        public class Main {
            public static void main(String[] args) throws Exception {
                for (String name : args) {
                    try {
                        System.out.println(Class.forName(name));
                    } catch (SecurityException e) {
                        System.out.println(e);
                    }
                }
                try {
                    System.out.println(new closed.Outside());
                } catch (SecurityException e) {
                    System.out.println(e);
                }
            }
        }""";

    @TempDir
    Path root;

    @Test
    void sealingAndSignatureViolationsThrowAsOnHotSpot() throws Exception {
        compile("sealed", "closed.Inside", "closed.Sibling", "late.Inside", "exempt.Inside");
        compile("signed", "trusted.Inside", "trusted.Tampered");
        compile("tampered", "trusted.Tampered");
        compile("classes", "closed.Outside", "late.Outside", "exempt.Outside", "trusted.Outside");
        runTool(
                "javac",
                "-cp",
                resolve("classes"),
                "-d",
                resolve("classes"),
                Files.writeString(root.resolve("Main.java"), MAIN).toString());
        Path manifest = Files.writeString(root.resolve("manifest"), "Sealed: true\n\nName: exempt/\nSealed: false\n");
        runTool("jar", "-cfm", resolve("sealed.jar"), manifest.toString(), "-C", resolve("sealed"), ".");
        runTool("jar", "-cf", resolve("signed.jar"), "-C", resolve("signed"), ".");
        runWithKeyStore("keytool", "-genkeypair", "-keyalg", "EC", "-alias", "test", "-dname", "CN=test");
        runWithKeyStore("jarsigner", resolve("signed.jar"), "test");
        try (FileSystem jar = FileSystems.newFileSystem(root.resolve("signed.jar"))) {
            Files.copy(
                    root.resolve("tampered/trusted/Tampered.class"),
                    jar.getPath("trusted/Tampered.class"),
                    StandardCopyOption.REPLACE_EXISTING);
        }
        String classPath =
                String.join(File.pathSeparator, resolve("classes"), resolve("sealed.jar"), resolve("signed.jar"));

        try (Program program =
                Program.opener().classPath(classPath).mainClass("Main").open()) {
            Guest guest = Guest.of(program)
                    .withArguments(
                            "closed.Inside",
                            "closed.Sibling",
                            "late.Outside",
                            "late.Inside",
                            "exempt.Inside",
                            "exempt.Outside",
                            "trusted.Inside",
                            "trusted.Tampered",
                            "trusted.Outside");

            assertThat(guest.runOnHost().out())
                    .contains("closed is sealed", "can't seal package late", "digest error", "signer information");
            guest.assertSameAsHost();
        }
    }

    private String resolve(String name) {
        return root.resolve(name).toString();
    }

    /** Each class holds the name of {@code outputDirectory}, so its class file differs between directories. */
    private void compile(String outputDirectory, String... classNames) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", resolve(outputDirectory)));
        for (String className : classNames) {
            int dot = className.indexOf('.');
            Path file = root.resolve("src").resolve(className.replace('.', '/') + ".java");
            Files.createDirectories(file.getParent());
            Files.writeString(
                    file,
                    "package %s; public class %s { int %s; }"
                            .formatted(className.substring(0, dot), className.substring(dot + 1), outputDirectory));
            arguments.add(file.toString());
        }
        runTool("javac", arguments.toArray(String[]::new));
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private void runWithKeyStore(String tool, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", tool).toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-keystore", resolve("keys.p12"), "-storepass", "changeit"));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(output).isZero();
    }
}
