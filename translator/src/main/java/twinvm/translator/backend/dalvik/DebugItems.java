package twinvm.translator.backend.dalvik;

import java.util.ArrayList;
import java.util.List;
import org.jf.dexlib2.iface.debug.DebugItem;
import org.jf.dexlib2.immutable.debug.ImmutableEndLocal;
import org.jf.dexlib2.immutable.debug.ImmutableLineNumber;
import org.jf.dexlib2.immutable.debug.ImmutableStartLocal;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction;
import twinvm.translator.Origin;
import twinvm.translator.backend.VariableLocation;

/** Builds a dex file's line number and local variable entries, in which a register holds one variable at a time. */
final class DebugItems {
    private DebugItems() {}

    static List<DebugItem> of(
            List<ImmutableInstruction> instructions, List<Origin> origins, List<VariableLocation> variables) {
        List<DebugItem> items = new ArrayList<>();
        List<VariableLocation> open = new ArrayList<>();
        int nextVariable = 0;
        int line = -1;
        int address = 0;
        for (int index = 0; index < instructions.size(); index++) {
            if (instructions.get(index).getOpcode().format.isPayloadFormat) {
                break;
            }
            int instructionLine = origins.get(index).getOutermost().line();
            if (instructionLine != line && instructionLine >= 0) {
                line = instructionLine;
                items.add(new ImmutableLineNumber(address, line));
            }
            for (int i = open.size() - 1; i >= 0; i--) {
                if (open.get(i).end() == index) {
                    items.add(new ImmutableEndLocal(address, open.remove(i).register()));
                }
            }
            while (nextVariable < variables.size()
                    && variables.get(nextVariable).start() == index) {
                VariableLocation variable = variables.get(nextVariable++);
                if (!usesRegister(open, variable.register())) {
                    open.add(variable);
                    items.add(new ImmutableStartLocal(
                            address,
                            variable.register(),
                            variable.name(),
                            variable.descriptor(),
                            variable.signature()));
                }
            }
            address += instructions.get(index).getCodeUnits();
        }
        return items;
    }

    private static boolean usesRegister(List<VariableLocation> open, int register) {
        for (VariableLocation variable : open) {
            if (variable.register() == register) {
                return true;
            }
        }
        return false;
    }
}
