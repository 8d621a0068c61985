package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each parameter of {@code register256} changes the code as docs/machines.md says. */
class Register256ParametersTest {
    private static final String SOURCE = """
            class Example {
                static int example(int[] a, int n) {
                    int b = a[0], c = a[1], d = a[2], e = a[3], f = a[4], g = a[5], h = a[6], i = a[7];
                    while (n < 9) {
                        n++;
                        b = b * c + d + e + f + g + h + (i & 7);
                    }
                    return Math.abs(b);
                }
            }""";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            register256                ; invokestatic r\\d+, \\{   ; move|2addr|imuladd
            register256                ; if-ge/lit r1, 9             ; const r\\d+, 9
            register256:literals=false ; iadd/lit r1, r1, 1          ; (if-..|iand)/lit
            register256:two-address    ; iadd/2addr                  ; move
            register256:move-result    ; move-result r               ; invokestatic r
            register256:multiply-add   ; imuladd                     ; imul r
            register256:registers=8    ; move r([89]|1\\d)         ; (iadd|imul|iaload|if-)[^#\\n]*r([89]|1\\d)
            """)
    void parameterSelectsItsForms(String variant, String expectedPattern, String absentPattern) throws IOException {
        Path source = Files.writeString(directory.resolve("Example.java"), SOURCE);

        CommandResult result = CommandResult.of("show", "--vm", variant, "--method", "example", source);

        String code = result.out()
                .lines()
                .filter(line -> line.contains("|"))
                .map(line -> line.substring(line.indexOf('|')))
                .collect(Collectors.joining("\n"));
        assertThat(code).as("%s", result).containsPattern(expectedPattern).doesNotContainPattern(absentPattern);
    }

    @Test
    void resultsNameTheParametersThatDifferFromTheirDefaults() {
        String variants = "register256:registers=256,register256:two-address:literals=true:registers=16";

        CommandResult result = CommandResult.of(
                "compare", "--no-time", "--opt", "full", "--format", "json", "--vm", variants, "../samples/Man.java");

        assertThat(result.out())
                .containsIgnoringWhitespaces("\"parameters\": {\"registers\": \"16\", \"two-address\": \"true\"}")
                .containsOnlyOnce("\"parameters\"")
                .contains("Against register256 full, register256:registers=16:two-address=true full executes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            registers=7   ; registers must be from 8 to 256, not '7'
            registers     ; registers must be from 8 to 256, not 'true'
            literals=no   ; literals must be true or false, not 'no'
            literal=false ; its parameters are [registers, literals,
            """)
    void rejectsAnInvalidParameter(String parameter, String expectedMessage) {
        CommandResult result = CommandResult.of("run", "--vm", "register256:" + parameter, "../samples/Man.java");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(expectedMessage);
    }
}
