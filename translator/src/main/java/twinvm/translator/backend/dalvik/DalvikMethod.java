package twinvm.translator.backend.dalvik;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.debug.DebugItem;
import org.jf.dexlib2.immutable.ImmutableTryBlock;
import org.jf.dexlib2.immutable.instruction.ImmutableInstruction;
import twinvm.translator.backend.mir.AllocatedCode;
import twinvm.translator.backend.mir.InstructionSelection;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.ir.SsaInstruction;

/** The encoded method. */
final class DalvikMethod extends AllocatedCode implements TranslatedMethod, MethodImplementation {
    private final List<ImmutableInstruction> instructions;
    private final List<ImmutableTryBlock> tryBlocks;

    /** {@code assembled} has an element for each instruction of {@code code}, and then the payloads. */
    DalvikMethod(InstructionSelection selection, LinearCode code, List<AssembledInstruction> assembled) {
        super(selection, code, listSources(assembled.subList(code.size(), assembled.size())));
        instructions = new ArrayList<>(assembled.size());
        for (AssembledInstruction instruction : assembled) {
            instructions.add(requireNonNull(instruction.encoded));
        }
        tryBlocks = TryBlocks.of(code, assembled);
    }

    private static List<SsaInstruction> listSources(List<AssembledInstruction> payloads) {
        List<SsaInstruction> sources = new ArrayList<>(payloads.size());
        for (AssembledInstruction payload : payloads) {
            sources.add(payload.source);
        }
        return sources;
    }

    @Override
    public MethodImplementation getImplementation() {
        return this;
    }

    @Override
    public int getCodeUnits() {
        int units = 0;
        for (ImmutableInstruction instruction : instructions) {
            units += instruction.getCodeUnits();
        }
        return units;
    }

    @Override
    public List<ImmutableInstruction> getInstructions() {
        return Collections.unmodifiableList(instructions);
    }

    @Override
    public List<ImmutableTryBlock> getTryBlocks() {
        return Collections.unmodifiableList(tryBlocks);
    }

    @Override
    public List<DebugItem> getDebugItems() {
        return DebugItems.of(instructions, getOrigins(), getVariables());
    }
}
