package twinvm.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.loop.LoopPrinter;
import twinvm.workbench.InputException;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.MachineDefinition;

@Command(
        name = "loop",
        description = "Print a VM's switch loop as Java, or the case of one opcode.",
        customSynopsis = "twinvm loop [--vm NAME] [MNEMONIC]",
        footer = {"%nExamples:", "  twinvm loop --vm stack", "  twinvm loop idiv", "  twinvm loop add-int/lit8"})
final class LoopCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--vm",
            paramLabel = "NAME",
            converter = MachineNames.class,
            completionCandidates = MachineNames.class,
            description = "Only this VM. Default: stack and register, or else every VM that has the opcode.")
    @Nullable
    MachineVariant vm;

    @Parameters(arity = "0..1", paramLabel = "MNEMONIC", description = "Only this opcode, such as iadd or add-int.")
    @Nullable
    String mnemonic;

    LoopCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<String> sections = formatSections(vm == null ? Machines.listDefaultVariants() : List.of(vm));
        if (sections.isEmpty() && vm == null) {
            sections = formatSections(Machines.listAllVariants());
        }
        if (sections.isEmpty()) {
            String names = vm == null ? String.join(" or ", Machines.listNames()) : vm.toString();
            throw new InputException(
                    "'" + mnemonic + "' is not an opcode of the " + names + " VM; docs/opcodes.md lists the opcodes");
        }
        terminal.getOut().print(String.join("\n", sections));
        return 0;
    }

    private List<String> formatSections(List<MachineVariant> variants) {
        List<String> sections = new ArrayList<>();
        for (MachineVariant variant : variants) {
            MachineDefinition machine = Machines.get(variant.machine());
            LoopPrinter printer = new LoopPrinter(machine.getInstructionSet());
            if (mnemonic == null) {
                sections.add(printer.formatLoop());
            } else if (machine.getInstructionSet().findOpcode(mnemonic.toLowerCase(Locale.ROOT))
                    instanceof OpcodeDefinition opcode) {
                sections.add("// " + machine.getName() + " VM\n" + printer.formatOpcode(opcode));
            }
        }
        return sections;
    }
}
