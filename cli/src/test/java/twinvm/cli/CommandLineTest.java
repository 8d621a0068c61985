package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The contract of docs/cli.md. */
class CommandLineTest {
    private static final String MAN = "../samples/Man.java";
    private static final String SIEVE = "../samples/Sieve.java";

    @TempDir
    Path directory;

    @Test
    void runBehavesLikeJava() throws IOException {
        Path program = writeProgram("""
                System.out.println(String.join("|", args) + System.getProperty("k") + (char) System.in.read());
                assert false : "enabled";""");

        CommandResult result = CommandResult.withInput("!", "run", "-ea", "-Dk=v", program, "--vm", "@x", "a b");

        assertThat(result.out()).isEqualTo("--vm|@x|a bv!\n");
        assertThat(result.err())
                .isEqualTo("Exception in thread \"main\" java.lang.AssertionError: enabled\n\tat T.main(T.java:2)\n");
        assertThat(result.status()).isEqualTo(1);
        assertThat(CommandResult.of("run", writeProgram("System.exit(7);")).status())
                .isEqualTo(7);
    }

    @Test
    void statsFileContainsRunObject() throws IOException {
        Path stats = directory.resolve("stats.json");

        assertThat(CommandResult.of("run", "--opt", "copy", "--stats", stats, MAN))
                .isEqualTo(new CommandResult(0, "30\n", ""));

        JsonNode run = new ObjectMapper().readTree(stats.toFile());
        assertThat(run.get("opt").asString()).isEqualTo("copy");
        assertThat(findMethod(run, "Man.work()I").get("instructions").asInt()).isEqualTo(5);
        assertThat(findMethod(run, "Man.work()I").get("calls").asInt()).isEqualTo(1);
    }

    @Test
    void jsonIsAloneOnStandardOutput() throws IOException {
        CommandResult result = CommandResult.of("compare", "--format", "json", "-Xlog:gc", "--waterfall", MAN);

        JsonNode document = new ObjectMapper().readTree(result.out());
        assertThat(result.status()).isZero();
        assertThat(result.out()).startsWith("{").endsWith("}\n");
        assertThat(document.get("schema").asInt()).isEqualTo(1);
        assertThat(document.get("agree").asBoolean()).isTrue();
        assertThat(document.get("runs"))
                .extracting(run -> run.get("opt").stringValue(null))
                .containsExactly(null, "copy", "full");
        assertThat(document.get("runs"))
                .extracting(run ->
                        findMethod(run, "Man.work()I").get("instructions").asInt())
                .containsExactly(12, 5, 2);
        JsonNode waterfall = document.get("waterfall");
        assertThat(waterfall.get(0).get("pass").asString()).isEqualTo("naive");
        assertThat(waterfall.get(waterfall.size() - 1).get("app")).isEqualTo(document.at("/runs/2/app"));
    }

    @Test
    void everyFormatContainsTheCounts() {
        assertThat(CommandResult.of("compare", MAN).out())
                .containsPattern("Man.work +12 +5 +-58.3% +2 +-83.3%")
                .contains("too short to time", "The VMs agree.");
        assertThat(CommandResult.of("compare", "--format", "csv", MAN).out())
                .contains("\nstack,,switch,method,Man.work()I,1,12,12,");
        assertThat(CommandResult.of("compare", "--format", "markdown", MAN).out())
                .contains("| Man.work | 12 | 5 ");
    }

    @Test
    void disagreementReportsFirstLineAndLikelyCause() throws IOException {
        Path program = Files.writeString(directory.resolve("Deep.java"), """
                class Deep {
                    static int depth;
                    static void down(long a) { depth++; long b = a + 1, c = b + 1, d = c + 1; down(d); }
                    public static void main(String[] args) {
                        System.out.println("start");
                        try { down(0); } catch (StackOverflowError e) { System.out.println(depth); }
                    }
                }""");

        CommandResult result = CommandResult.of("compare", program);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .contains("standard output differs at line 2", "Likely cause: the program overflows its stack");
    }

    @Test
    void checkNamesTheColumnsThatMatchJava() throws IOException {
        // The dead locals enlarge a bytecode frame, on HotSpot too, and are absent from optimized register code.
        String locals =
                IntStream.range(0, 300).mapToObj(i -> "long v" + i + " = 0;").collect(Collectors.joining());
        Path program = Files.writeString(directory.resolve("Deep.java"), """
                class Deep {
                    static int depth;
                    static void down() { depth++; %s down(); }
                    public static void main(String[] args) {
                        try { down(); } catch (StackOverflowError e) { System.out.println(depth < 2_000); }
                    }
                }""".formatted(locals));

        CommandResult result = CommandResult.of("compare", "--check", "--opt", "naive,full", program);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .contains("The real java gives the same output and exit status as stack and register naive only.")
                .containsPattern("register full: +false\\s+java: +true");
    }

    @Test
    void repeatedAndListedMethodsAreAllReported() {
        assertThat(CommandResult.of("compare", "--method", "work", "--method", "main,absent", MAN)
                        .out())
                .contains("  Man.work ", "  Man.main ", "No method that ran matches absent");
        assertThat(CommandResult.of("show", "--method", "work", "--method", "Integer.bitCount", MAN)
                        .out())
                .contains("imul", "iushr");
        assertThat(CommandResult.of("trace", "--method", "wrok", "--method", "main", MAN)
                        .err())
                .contains("matches wrok");
    }

    @Test
    void changedPassesAreInLabelsAndCsv() {
        assertThat(CommandResult.of("compare", "--passes", "+place-constants", MAN)
                        .out()
                        .lines())
                .anyMatch(line ->
                        line.matches(" +stack +register copy \\+place-constants +register full \\+place-constants"));
        assertThat(CommandResult.of("compare", "--format", "csv", "--passes", "+place-constants", MAN)
                        .out()
                        .lines())
                .allMatch(line -> line.startsWith("vm,")
                        ? line.endsWith(",passes,promotedBytes,liveBytes")
                        : line.matches(".*," + (line.startsWith("stack,") ? "" : "'\\+place-constants")
                                + (line.contains(",total,") ? ",0,0" : ",,")));
    }

    @Test
    void limitsStopInfiniteLoopWithStackTrace() throws IOException {
        Path program = writeProgram("for (long i = 0; ; i++) {}");

        CommandResult limited = CommandResult.of("run", "--vm", "stack", "--max-instructions", "1000", program);
        CommandResult timedOut = CommandResult.of("compare", "--timeout", "200ms", program);

        assertThat(limited.status()).isEqualTo(124);
        assertThat(limited.err()).contains("--max-instructions", "after 1,000 instructions", "at T.main(T.java:1)");
        assertThat(timedOut.status()).isEqualTo(124);
        assertThat(timedOut.out()).contains("--timeout on register full", "at T.main(T.java:1)", "No verdict");
    }

    @Test
    void showAlignsSourceBytecodeAndDalvikCode() {
        assertThat(CommandResult.of("show", "--method", "Man.work", MAN).out())
                .contains("int z = (x + y) * 10;", "12 instructions", "5 instructions")
                .containsPattern("imul +\\| \\d+: mul-int/lit8");
        assertThat(CommandResult.of("show", "--counts", "--method", "countPrimes", SIEVE, "100")
                        .out())
                .containsPattern(" 25x +\\d+: iinc 2, 1");
        assertThat(CommandResult.of("show", "--cfg", "last", "--method", "countPrimes", SIEVE)
                        .out())
                .contains("digraph");
        assertThat(CommandResult.of("show", "--method", "Integer.bitCount", MAN).out())
                .contains("iushr", "ushr-int");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            compair X                                     | Did you mean compare?
            compare --formt json X                        | Did you mean --format?
            run --vm quantum X                            | expected one of [stack, stack-opt, register
            compare --format xml X                        | --format
            compare                                       | No PROGRAM
            run Absent.java                               | Absent.java: no such file
            run -Xmx8q ../samples/Man.java                | -Xmx8q
            run --time-slice 0 ../samples/Man.java        | --time-slice
            run --timeout soon ../samples/Man.java        | soon
            compare --passes=-nonsense ../samples/Man.java | nonsense
            show --method Man.wrok ../samples/Man.java    | Did you mean Man.work?
            show --ssa nowhere ../samples/Man.java        | no stage 'nowhere'
            run --stats ../samples/Man.java ../samples/Man.java | never writes over
            """)
    void usageErrorIsReported(String arguments, String message) {
        CommandResult result = CommandResult.of((Object[]) arguments.split(" "));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains(message).doesNotContain("\tat ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run --vm stack --passes -rotate-loops | note: --passes has no effect with --vm stack
            run --vm stack --opt copy             | note: --opt has no effect with --vm stack
            show --timeout 5                      | note: --timeout has no effect without --counts
            compare --lang zh --format csv        | 注意：使用 --format csv 时 --lang 不起作用
            """)
    void unusedOptionIsReported(String command, String note) {
        CommandResult result = CommandResult.of((Object[]) (command + " " + MAN).split(" "));

        assertThat(result.status()).isZero();
        assertThat(result.err()).isEqualTo(note + "\n");
    }

    @Test
    void everyCommandHasHelpWithAnExample() {
        for (String command :
                Commands.createModel(Terminal.ofProcess()).getSubcommands().keySet()) {
            CommandResult help = CommandResult.of(command, "--help");
            assertThat(help.status()).isZero();
            assertThat(help.out()).contains("Examples:\n  twinvm " + command).doesNotContain("\u001b");
        }
    }

    private Path writeProgram(String statements) throws IOException {
        return Files.writeString(
                directory.resolve("T.java"),
                "class T { public static void main(String[] args) throws Exception { " + statements + " } }");
    }

    private static JsonNode findMethod(JsonNode run, String name) {
        return run.get("methods")
                .valueStream()
                .filter(method -> method.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
