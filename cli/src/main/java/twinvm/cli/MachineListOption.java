package twinvm.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;

/** {@code --vm}, for the commands that take several machines. */
final class MachineListOption {
    @Option(
            names = "--vm",
            paramLabel = "NAME",
            converter = SelectionConverter.class,
            completionCandidates = MachineNames.class,
            split = ",",
            description = "Any of ${COMPLETION-CANDIDATES}, or all. Default: stack,register.")
    List<Selection> selections = new ArrayList<>();

    /** What one element of the list stands for. */
    record Selection(List<MachineVariant> variants) {}

    static final class SelectionConverter implements ITypeConverter<Selection> {
        @Override
        public Selection convert(String text) {
            return new Selection(
                    text.equalsIgnoreCase("all")
                            ? Machines.listAllVariants()
                            : List.of(new MachineNames().convert(text)));
        }
    }

    /** The machines in the given order, each once. */
    List<MachineVariant> listVariants() {
        return selections.isEmpty()
                ? Machines.listDefaultVariants()
                : selections.stream()
                        .flatMap(selection -> selection.variants().stream())
                        .distinct()
                        .toList();
    }

    /** Like {@link #listVariants}, but a single machine follows the baseline, so that there is something to compare. */
    List<MachineVariant> listComparedVariants() {
        List<MachineVariant> variants = listVariants();
        return variants.size() > 1
                ? variants
                : Stream.of(MachineVariant.of(Machines.BASELINE), variants.getFirst())
                        .distinct()
                        .toList();
    }
}
