package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import twinvm.benchmarks.plan.BenchmarkTarget;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;

class WorkloadsTest {
    @TempDir
    Path directory;

    private Path program;

    /** On the stack VM it executes 12 instructions, and 4 more for each character of its argument. */
    @BeforeEach
    void writeProgram() throws IOException {
        program = Files.writeString(directory.resolve("Loop.java"), """
                class Loop {
                    public static void main(String[] args) {
                        for (int i = args[0].length(); i > 0; i--) {}
                        while (args.length > 1) {}
                    }
                }""");
    }

    @Test
    void jsonHasEachComparisonAndTheStatistics() throws IOException {
        CommandResult result = compare("short PROGRAM x\nlong PROGRAM 'x y z'", "--format=json", "--vm=register");
        JsonNode report = new JsonMapper().readTree(result.out());

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(report.at("/schema").asInt()).isEqualTo(1);
        assertThat(report.at("/workloads/1/name").asString()).isEqualTo("long");
        assertThat(report.at("/workloads/1/arguments/0").asString()).isEqualTo("x y z");
        assertThat(report.at("/workloads/0/runs/0/app/instructions").asLong()).isEqualTo(16);
        assertThat(report.at("/summary/0/sum/app/instructions").asLong()).isEqualTo(16 + 32);
        assertThat(report.at("/summary/1/vm").asString()).isEqualTo("register");
        double product = 1;
        for (JsonNode workload : report.get("workloads")) {
            product *= workload.at("/runs/1/app/instructions").asLong()
                    + workload.at("/runs/1/library/instructions").asLong();
        }
        assertThat(report.at("/summary/1/geometricMean/total/instructions").asDouble())
                .isCloseTo(Math.sqrt(product), within(1e-3));
    }

    @Test
    void csvAppendsTheWorkloadAndTheStatistic() throws IOException {
        List<String> lines = compare("=a PROGRAM x\nb PROGRAM xxxxx", "--format=csv", "--predictor")
                .out()
                .lines()
                .toList();

        assertThat(lines.getFirst()).endsWith(",historyMispredictions,workload,statistic");
        assertThat(lines)
                .anyMatch(line -> line.matches("stack,,switch,app,,,16,.*,'=a,"))
                .anyMatch(line -> line.matches("stack,,switch,app,,,22.6274,.*,,geometricMean"))
                .anyMatch(line -> line.matches("stack,,switch,total,.*(,[1-9]\\d*){3},,sum"))
                .allMatch(line -> line.split(",", -1).length == lines.getFirst().split(",").length);
    }

    @Test
    void stoppedWorkloadIsOmittedFromTheStatistics() throws IOException {
        CommandResult result =
                compare("R&D_1 PROGRAM x\nendless PROGRAM x x", "--format=latex", "--max-instructions=200000");

        assertThat(result.status()).isEqualTo(124);
        assertThat(result.out())
                .contains(
                        "\nR\\&D\\_1 & 16 \\\\\nendless & - \\\\\ngeometric mean (1 of 2) & 16 \\\\\nsum (1 of 2) & 16 \\\\\n")
                .contains("% Application and library code: executed instructions\n", "% endless: No verdict");
        LatexFormatTest.assertWellFormed(result.out());
    }

    @Test
    void labelsAreTranslatedAndNamesAreNot() throws IOException {
        assertThat(compare("arithmetic PROGRAM x", "--lang=zh").out())
                .startsWith("应用代码：执行的指令\n")
                .containsPattern("\narithmetic +16\n几何平均 +16\n合计 +16\n");
    }

    @Test
    void byteOrderMarkAndCrlfReadTheSame() throws IOException {
        String text = "# comment\n\n\"a b\" -cp C:\\lib Main '' x#y -v # comment\nlast App.java\n";

        for (String variant : List.of(text, "\uFEFF" + text.replace("\n", "\r\n"))) {
            List<Workload> workloads = WorkloadFile.read(writeWorkloads(variant), StandardCharsets.UTF_8);

            assertThat(workloads).extracting(Workload::name).containsExactly("a b", "last");
            assertThat(workloads.getFirst().location()).endsWith("list.txt:3");
            assertThat(workloads.getFirst().options().classPath).isEqualTo("C:\\lib");
            assertThat(workloads.getFirst().getArguments()).containsExactly("", "x#y", "-v");
            assertThat(workloads.getLast().options().program).isEqualTo("App.java");
        }
    }

    @Test
    void benchPassesEachWorkloadItsArguments() throws IOException {
        Workload workload = WorkloadFile.read(writeWorkloads("a PROGRAM x"), StandardCharsets.UTF_8)
                .getFirst();

        try (OpenProgram opened = workload.openProgram()) {
            BenchmarkTarget target = BenchmarkTarget.ofMain(workload.name(), opened, workload.getArguments());
            assertThat(target.toTimedMethod(RunSettings.DEFAULT).settings().arguments())
                    .containsExactly("x");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `# comment`                | : the file lists no workload
            ;only                      | :2: the workload only has no PROGRAM
            a A.java;b B.java;a C.java | :3: the name a is already used on line 1
            a A.java "x y              | :1: a quote is not closed
            a A.java x"y"              | :1: a quote is not closed, or does not enclose a whole word
            -cp lib Main               | :1: the line must start with the workload's name
            a -Xmx8m A.java            | :1: -Xmx8m is not an option of a workload
            a -cp                      | :1: Missing required parameter
            ;;a Missing.java           | :3: Missing.java
            """)
    void malformedFileIsRejected(String lines, String expectedMessage) throws IOException {
        Path file = writeWorkloads(lines.replace(';', '\n'));

        for (String command : List.of("compare", "bench")) {
            CommandResult result = CommandResult.of(command, "--workloads", file);

            assertThat(result.status()).isEqualTo(2);
            assertThat(result.out()).isEmpty();
            assertThat(result.err()).contains(file + expectedMessage);
        }
        assertThat(CommandResult.of("compare", "--lang=zh", "--workloads", file).err())
                .doesNotContainPattern("\\b(the|is|not|no|required)\\b");
    }

    private Path writeWorkloads(String text) throws IOException {
        return Files.writeString(directory.resolve("list.txt"), text.replace("PROGRAM", "\"" + program + "\""));
    }

    private CommandResult compare(String workloads, String... options) throws IOException {
        String machines =
                Stream.of(options).anyMatch(option -> option.startsWith("--vm")) ? "--opt=full" : "--vm=stack";
        return CommandResult.of(Stream.concat(
                        Stream.of("compare", "--no-time", machines, "--workloads", writeWorkloads(workloads)),
                        Stream.of(options))
                .toArray());
    }
}
