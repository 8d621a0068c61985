package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * D8 is not in Maven Central, so these tests build a mock with its main class and command line. Like an old D8, it reads
 * Java 11 class files at most. It compiles them with twinvm's translator at the level {@code copy}.
 */
class D8ColumnTest {
    private static final String MOCK_D8 = """
            package com.android.tools.r8;
            import java.nio.charset.StandardCharsets;
            import java.nio.file.*;
            public class D8 {
                public static void main(String[] args) throws Exception {
                    String options = String.join(" ", java.util.List.of(args).subList(0, args.length - 2));
                    if (!options.equals("--release --no-desugaring --min-api 34 --output")) {
                        throw new IllegalArgumentException("Unknown options: " + options);
                    }
                    String input = args[args.length - 1];
                    try (var archive = FileSystems.newFileSystem(Path.of(input))) {
                        Path file = archive.getPath("Main.class");
                        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
                        if (bytes.charAt(7) > 55) {
                            throw new IllegalArgumentException("Unsupported class file major version");
                        }
                        // Simulates a miscompilation of one string constant.
                        Files.writeString(file, bytes.replace("original", "modified"), StandardCharsets.ISO_8859_1);
                    }
                    twinvm.cli.Twinvm.main(new String[] {"translate", "--opt", "copy", input, "-o", args[args.length - 2]});
                }
            }
            """;
    private static final String PROGRAM = """
            public class Main {
                static int sum(int limit) {
                    int sum = 0;
                    for (int i = 0; i < limit; i++) {
                        sum += i;
                    }
                    return sum;
                }
                public static void main(String[] args) {
                    try {
                        System.out.println(((int[]) null).length);
                    } catch (NullPointerException e) {
                        System.out.println(e.getMessage());
                    }
                    System.out.println("%s".concat(Integer.toString(sum(100))));
                }
            }
            """;

    @TempDir
    static Path directory;

    private static Path jar;

    @BeforeAll
    static void buildMock() throws IOException {
        String classPath = System.getProperty("java.class.path");
        String classes = directory.resolve("classes").toString();
        Path source = Files.writeString(directory.resolve("D8.java"), MOCK_D8);
        runTool("javac", "-proc:none", "-cp", classPath, "-d", classes, source.toString());
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Stream.of((classes + File.pathSeparator + classPath).split(File.pathSeparator))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        jar = directory.resolve("d8.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }

    /** The programs agree although the D8 column has ART's message for the NullPointerException. */
    @Test
    void columnCountsTheCompiledCode() throws IOException {
        CommandResult result = CommandResult.of(
                "compare", "--no-time", "--opt", "copy", "--format", "json", "--d8", jar, writeProgram("sum"));

        assertThat(result.status()).as(result.out() + result.err()).isZero();
        JsonNode runs = new JsonMapper().readTree(result.out()).get("runs");
        assertThat(runs).extracting(run -> run.get("opt").stringValue(null)).containsExactly(null, "copy", "d8");
        assertThat(runs.at("/2/methods/0/name").asString()).isEqualTo("Main.sum(I)I");
        assertThat(runs.at("/2/methods/0")).isEqualTo(runs.at("/1/methods/0"));
    }

    @Test
    void miscompilationIsADisagreement() throws IOException {
        CommandResult result =
                CommandResult.of("compare", "--no-time", "--opt", "copy", "--d8", jar, writeProgram("original"));

        assertThat(result.status()).isOne();
        assertThat(result.out()).contains("line 2").containsPattern("register d8: +modified4950");
    }

    @Test
    void showListsTheCompiledCodeWithCounts() throws IOException {
        CommandResult result =
                CommandResult.of("show", "--counts", "--method", "sum", "--d8", jar, writeProgram("sum"));

        assertThat(result.out()).containsPattern("(?s)register d8: .* 100x +\\p{XDigit}{4}: add-int");
    }

    @Test
    void compilerFailureIsReportedInOneLine() throws IOException {
        Path source = Files.writeString(directory.resolve("Other.java"), "void main() {}");
        CommandResult outcome = CommandResult.of("show", "--d8", jar, source);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("could not compile", "R8 9.5").hasLineCount(1);
    }

    private static Path writeProgram(String label) throws IOException {
        return Files.writeString(directory.resolve("Main.java"), PROGRAM.formatted(label));
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
