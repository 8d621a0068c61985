package twinvm.integration.dex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;
import static twinvm.integration.dex.SmaliProgramsTest.REGISTER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import twinvm.integration.Guest;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.dexfile.DexOutput;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

/**
 * What {@code translate} writes is valid for Android, and behaves as the classes did. To try other conformance programs
 * than the usual few, give a regular expression for their names: {@code -Ddex.programs='.*'}.
 */
class WrittenDexTest {
    static final Path CONFORMANCE = Path.of("src/test/conformance");

    static final Path SUGAR = Path.of("src/test/dex/Sugar.java");
    private static final String DEFAULT_PROGRAMS = "core/(LambdasAndConcat|RecordsAndSealed)|modern/PatternSwitch"
            + "|translator/(ArrayInitialisers|ManyLocals|MonitorsAndLines)";

    @TempDir
    Path directory;

    static List<String> listPrograms() throws IOException {
        try (Stream<Path> files = Files.walk(CONFORMANCE)) {
            return files.map(file -> CONFORMANCE.relativize(file).toString().replace('\\', '/'))
                    .filter(name -> name.endsWith(".out"))
                    .map(name -> name.replace(".out", ""))
                    .filter(name -> name.matches(System.getProperty("dex.programs", DEFAULT_PROGRAMS)))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listPrograms")
    void printsWhatHotSpotPrinted(String name) throws IOException {
        Path dex = directory.resolve(Path.of(name).getFileName() + ".dex");
        translate(CONFORMANCE.resolve(name + ".java"), TranslatorOptions.FULL).writeDex(dex);

        assertConforms(Guest.fromFile(dex), name);
        assertDexdumpAccepts(dex);
    }

    @Test
    void reflectionAndSugarSurviveAsDexAndAsSmali() throws IOException {
        String expected = Guest.fromFile(SUGAR).runOnHost().out();
        translate(SUGAR, TranslatorOptions.FULL).writeDex(directory.resolve("Sugar.apk"));
        translate(SUGAR, TranslatorOptions.COPY).writeSmali(directory);

        for (String file : List.of("Sugar.apk", "Sugar.smali")) {
            Guest.Result result = Guest.fromFile(directory.resolve(file)).run(REGISTER);
            assertThat(result.out())
                    .as("%s: %s", file, result.err())
                    .isNotEmpty()
                    .isEqualTo(expected);
        }
        assertThat(directory.resolve("Sugar.smali"))
                .content()
                .contains(".line ", ".local ", "declared-synchronized", "monitor-enter")
                .doesNotContain("invoke-custom");
        assertDexdumpAccepts(directory.resolve("Sugar.apk"));
    }

    @Test
    void fieldOverflowCreatesMultidex() throws IOException {
        StringBuilder source = new StringBuilder(
                "public class Many { public static void main(String[] args) { System.out.println(A.f1 + B.f2 + C.f3); } }");
        for (String name : List.of("A", "B", "C")) {
            source.append("class " + name + " { static int f1 = 1, f2 = 20, f3 = 300;");
            IntStream.range(4, 23_000).forEach(field -> source.append("int f" + field + ";"));
            source.append("}");
        }
        List<Path> files = translate(Files.writeString(directory.resolve("Many.java"), source), TranslatorOptions.FULL)
                .writeDex(directory.resolve("many.dex"));

        assertThat(files).containsExactly(directory.resolve("many.dex"), directory.resolve("many2.dex"));
        assertThat(Guest.fromFile(files.get(0)).run(REGISTER).out()).isEqualTo("321\n");
        assertDexdumpAccepts(files.get(1));
    }

    @Test
    void stringOverflowCreatesMultidex() throws IOException {
        StringBuilder source = new StringBuilder("""
                public class Wordy {
                    public static void main(String[] args) throws Throwable {
                        System.out.println((String) java.lang.invoke.MethodHandles.constant(String.class, "z").invokeExact());
                    }
                }""");
        for (int type = 0; type < 5; type++) {
            String prefix = "\"t" + type + "w";
            source.append(IntStream.range(0, 13_500)
                    .mapToObj(word -> prefix + word + "\"")
                    .collect(Collectors.joining(",", "@Words({", "}) class T" + type + " {}")));
        }
        source.append("@interface Words { String[] value(); }");
        List<Path> files = translate(Files.writeString(directory.resolve("Wordy.java"), source), TranslatorOptions.FULL)
                .writeDex(directory.resolve("wordy.dex"));

        assertThat(files).hasSize(2);
        assertThat(Guest.fromFile(files.get(0)).run(REGISTER).out()).isEqualTo("z\n");
    }

    @Test
    void invalidDexNameIsRejectedWithItsClass() throws IOException {
        for (String name : List.of("Plain", "Odd")) {
            ClassWriter writer = new ClassWriter(0);
            writer.visit(Opcodes.V17, 0, name, null, "java/lang/Object", null);
            writer.visitField(0, name.equals("Odd") ? "two words" : "one", "I", null, null);
            Files.write(directory.resolve(name + ".class"), writer.toByteArray());
        }

        assertThatThrownBy(() -> translate(directory, TranslatorOptions.FULL))
                .isInstanceOf(InputException.class)
                .hasMessageEndingWith(
                        "Odd.class: cannot translate Odd: dex does not allow the name 'two words' below --min-api 30");
    }

    @Test
    void archiveKeepsMainClassAndResources() throws IOException {
        Path source = Files.writeString(directory.resolve("Reader.java"), """
                class Reader {
                    public static void main(String[] args) throws Exception {
                        Reader.class.getResourceAsStream("note.txt").transferTo(System.out);
                    }
                }
                class Decoy { public static void main(String[] args) {} }
                """);
        Path classes = Files.createDirectory(directory.resolve("classes"));
        Files.writeString(classes.resolve("note.txt"), "kept\n");
        String jar = directory.resolve("app.jar").toString();
        runTool("javac", "-proc:none", "-d", classes.toString(), source.toString());
        runTool("jar", "cfe", jar, "Reader", "-C", classes.toString(), ".");
        translate(Path.of(jar), TranslatorOptions.FULL).writeDex(directory.resolve("app.apk"));

        assertThat(Guest.fromFile(directory.resolve("app.apk")).run(REGISTER).out())
                .isEqualTo("kept\n");
    }

    static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    static void assertConforms(Guest guest, String name) throws IOException {
        Path input = CONFORMANCE.resolve(name + ".in");
        Guest.Result result = guest.withInput(Files.exists(input) ? Files.readString(input) : "")
                .run(REGISTER);
        assertThat(result.out().lines())
                .as(result.err())
                .containsExactlyElementsOf(Files.readAllLines(CONFORMANCE.resolve(name + ".out")));
    }

    private static DexOutput translate(Path source, TranslatorOptions level) {
        try (ProgramCode code = new ProgramOpener(Program.opener().withLocalNames()).open(source)) {
            return new DexOutput(List.of(code), level.withVerify(true));
        }
    }

    /** dexdump reads a file with ART's own checks. Outside CI a test is aborted without it, so call this last. */
    static void assertDexdumpAccepts(Path file) throws IOException {
        Process process;
        try {
            process = new ProcessBuilder("dexdump", "-d", file.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException missing) {
            assertThat(System.getenv("CI"))
                    .as("dexdump is required if CI is true: %s", missing)
                    .isNotEqualTo("true");
            abort("dexdump is not installed");
            return;
        }
        assertThat(process.getErrorStream()).isEmpty();
        assertThat(process.onExit().join().exitValue()).isZero();
    }
}
