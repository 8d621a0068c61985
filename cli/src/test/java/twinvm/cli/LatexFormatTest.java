package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LatexFormatTest {
    @Test
    void compareHasAColumnForEachTechniqueAndChange(@TempDir Path directory) throws IOException {
        Path program = Files.writeString(directory.resolve("Odd.java"), """
                class Odd_$ {
                    public static void main(String[] args) {
                        int sum = 0;
                        for (int i = 0; i < 10; i++) sum += i;
                        System.out.println("\\\\end{document}" + sum);
                    }
                }""");

        CommandResult result = CommandResult.of(
                "compare", "--no-time", "--format=latex", "--opt=full", "--dispatch=switch,super,switch", program);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out())
                .contains(
                        " & stack switch & register full switch & change & stack super & change"
                                + " & register full super & change \\\\\n",
                        "\nOdd\\_\\$.main & ",
                        "\n%     \\end{document}45\n",
                        "Against stack switch, register full switch executes")
                .containsPattern("\nexecuted instructions & (\\d+) & (\\d+) & \\$-\\$[\\d.]+\\\\% & \\1 &  & \\2 & ");
        assertWellFormed(result.out());
    }

    @Test
    void benchHasATableForEachTechnique() {
        CommandResult result =
                CommandResult.of("bench", "--format=latex", "--load", "src/test/released/bench-saved.json");

        assertThat(result.out()).contains("% Time per call with switch dispatch\n\\begin{tabular}", "% Summary");
        assertWellFormed(result.out());
    }

    /** Checks that only comments are outside the tables, and that each row has the declared number of cells. */
    static void assertWellFormed(String latex) {
        int columnCount = 0;
        for (String line : latex.lines().toList()) {
            if (line.startsWith("\\begin{tabular}")) {
                columnCount = line.length() - "\\begin{tabular}{}".length();
            } else if (line.equals("\\end{tabular}")) {
                columnCount = 0;
            } else if (columnCount == 0) {
                assertThat(line).matches("(% .*)?");
            } else if (!line.matches("\\\\(\\w+rule|addlinespace|multicolumn\\{" + columnCount + "}.*)")) {
                assertThat(line).endsWith(" \\\\").doesNotContainPattern("(?<!\\\\)[%#_^~]");
                assertThat(List.of(line.split("(?<!\\\\)&", -1))).as(line).hasSize(columnCount);
            }
        }
        assertThat(latex).contains("\\toprule");
    }
}
