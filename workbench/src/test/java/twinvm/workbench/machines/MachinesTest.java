package twinvm.workbench.machines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.InputException;
import twinvm.workbench.Machine;
import twinvm.workbench.Optimisation;

class MachinesTest {
    @ParameterizedTest
    @EnumSource
    void nameIdentifiesTheMachine(Machine machine) {
        String name = Machines.get(machine).getName();

        assertThat(Machines.findMachine(name.toUpperCase(Locale.ROOT))).contains(machine);
        assertThat(name).matches("[a-z0-9-]+");
    }

    @ParameterizedTest
    @EnumSource
    void configurationRequiresALevelExactlyIfTheMachineTakesOne(Machine machine) {
        Optimisation invalidLevel = Machines.get(machine).takesOptimisationLevel() ? null : Optimisation.FULL;

        assertThatThrownBy(() -> new Configuration(machine, invalidLevel, Dispatch.SWITCH, List.of(), null))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(Machines.get(machine).getName());
    }

    @Test
    void levelsAndPassesApplyOnlyToTranslatedCode() {
        List<Configuration> configurations = Machines.createConfigurations(
                Machines.listDefaultVariants(),
                List.of(Optimisation.NAIVE, Optimisation.FULL),
                List.of("-rotate-loops"));

        assertThat(configurations)
                .extracting(Configuration::label)
                .containsExactly("stack", "register naive -rotate-loops", "register full -rotate-loops");
        assertThat(configurations.getFirst()).isEqualTo(Configuration.stack());
    }

    @Test
    void unknownPassIsAnInputError() {
        Configuration configuration = Configuration.register(Optimisation.FULL).withPasses(List.of("+absent"));

        assertThatThrownBy(() -> ApiAdapters.toTranslatorOptions(configuration))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("--passes", "absent");
    }

    @Test
    void rejectsUnknownPassAndListsValidNames() {
        Configuration misspelled = Configuration.register(Optimisation.FULL).withPasses(List.of("-fold"));

        assertThatThrownBy(() -> ApiAdapters.toTranslatorOptions(misspelled))
                .hasMessageContainingAll("'fold'", "fold-constants");
    }

    @Test
    void rejectsAParameterThatTheMachineLacks() {
        assertThatThrownBy(() -> MachineVariant.parse("stack:registers=16"))
                .hasMessageContaining("the stack VM has no parameter 'registers'");
    }
}
