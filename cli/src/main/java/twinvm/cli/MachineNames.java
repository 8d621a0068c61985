package twinvm.cli;

import java.util.Iterator;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;

/** The values of {@code --vm}, from the registry of machines: for parsing, help and completion. */
final class MachineNames implements ITypeConverter<MachineVariant>, Iterable<String> {
    @Override
    public MachineVariant convert(String text) {
        try {
            return MachineVariant.parse(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    @Override
    public Iterator<String> iterator() {
        return Machines.listNames().iterator();
    }
}
