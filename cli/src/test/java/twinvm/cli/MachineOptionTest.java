package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import twinvm.workbench.machines.Machines;

/** {@code --vm} in each command, for every machine of the registry. */
class MachineOptionTest {
    private static final String MAN = "../samples/Man.java";

    @Test
    void compareHasAColumnForEachMachine() {
        CommandResult result =
                CommandResult.of("compare", "--vm", "all", "--opt", "full", "--no-time", "--format", "csv", MAN);

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(listColumns(result)).isEqualTo(Machines.listNames());
    }

    @Test
    void compareKeepsTheGivenOrder() {
        CommandResult result = CommandResult.of(
                "compare", "--vm", "register,stack", "--opt", "copy", "--no-time", "--format", "csv", MAN);

        assertThat(listColumns(result)).containsExactly("register", "stack");
    }

    @Test
    void showListsEachTranslationBesideTheBytecode() {
        String listings = CommandResult.of("show", "--vm", "all", "--method", "Man.work", MAN)
                .out();

        for (String name : Machines.listNames()) {
            assertThat(listings).containsPattern("(?m)^  " + name + "( copy)?: +\\d+ instructions");
        }
        assertThat(CommandResult.of("show", "--vm", "stack", "--method", "Man.work", MAN)
                        .out())
                .contains("imul")
                .doesNotContain("|");
    }

    @Test
    void tracePrintsTheFirstMachineBesideEachOther() {
        CommandResult result = CommandResult.of("trace", "--vm", "register,all", "--method", "Man.work", MAN);

        assertThat(result.status()).as("%s", result).isZero();
        assertThat(result.out().lines().filter(line -> line.startsWith("Register VM (Dalvik, copy)")))
                .hasSize(Machines.listNames().size() - 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run --vm all                | but was 'all'
            compare --vm stack,dalvik   | but was 'dalvik'
            trace --vm stack:registers  | the stack VM has no parameter 'registers'
            show --vm stack --ssa last  | need a VM that runs translated code
            """)
    void rejectsAnInvalidChoice(String command, String expectedMessage) {
        CommandResult result = CommandResult.of((Object[]) (command + " " + MAN).split(" "));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(expectedMessage);
    }

    private static List<String> listColumns(CommandResult csv) {
        return csv.out()
                .lines()
                .filter(line -> line.contains(",total,"))
                .map(line -> line.substring(0, line.indexOf(',')))
                .toList();
    }
}
