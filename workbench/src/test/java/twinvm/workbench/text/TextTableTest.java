package twinvm.workbench.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
    @Test
    void latexHasBooktabsRulesAndEscapedCells() {
        TextTable table = new TextTable(List.of("", "a_b"))
                .addSection("R&D")
                .addRow("[x]\\input{y}", List.of("-1.5%"))
                .addRow("    *$#^~<>|--\n", List.of("1,204"));

        assertThat(table.toLatex().lines())
                .containsExactly(
                        "\\begin{tabular}{lr}",
                        "\\toprule",
                        " & a\\_b \\\\",
                        "\\midrule",
                        "\\multicolumn{2}{l}{\\textit{R\\&D}} \\\\",
                        "{[}x]\\textbackslash{}input\\{y\\} & $-$1.5\\% \\\\",
                        "\\quad{}{*}\\$\\#\\textasciicircum{}\\textasciitilde{}\\textless{}\\textgreater{}\\textbar{}-{}- & 1,204 \\\\",
                        "\\bottomrule",
                        "\\end{tabular}");
        assertThat(Latex.formatComment("a\r\\b\fc")).isEqualTo("% a\n% \\b\\" + "u000cc\n");
    }

    @Test
    void wideCharactersOccupyTwoColumns() {
        TextTable table =
                new TextTable(List.of("name", "n")).addRow(List.of("计算器", "1")).addRow(List.of("sum", "20"));

        assertThat(table.toText()).isEqualTo("""
                name     n
                ------  --
                计算器   1
                sum     20
                """);
    }

    @Test
    void markdownSyntaxIsEscaped() {
        TextTable table = new TextTable(List.of("name")).addRow(List.of("A$1.<init>|*x*\n"));

        assertThat(table.toMarkdown()).endsWith("| A\\$1.\\<init\\>\\|\\*x\\* |\n");
    }

    @Test
    void csvEscapesFormulasButNotNumbers() {
        TextTable table = new TextTable(List.of("a", "b", "c")).addRow(List.of("=cmd()", "-1.5", "say \"x\", twice"));

        assertThat(table.toCsv()).isEqualTo("a,b,c\n'=cmd(),-1.5,\"say \"\"x\"\", twice\"\n");
    }

    @Test
    void controlCharactersAreEscaped() {
        assertThat(new TextTable(List.of("a")).addRow(List.of("\033[2J")).toText())
                .endsWith("\\u001b[2J\n");
    }
}
