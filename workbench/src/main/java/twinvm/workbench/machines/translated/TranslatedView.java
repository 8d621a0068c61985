package twinvm.workbench.machines.translated;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import twinvm.runtime.classes.GuestMethod;
import twinvm.translator.OptimizationRemark;
import twinvm.translator.Origin;
import twinvm.translator.backend.TranslatedCode;
import twinvm.workbench.machines.view.CellAccessAnalysis;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.machines.view.PassAttribution;
import twinvm.workbench.machines.view.VariableRange;

/** The parts of a {@link twinvm.workbench.machines.view.CodeView} that come from the translator. */
public final class TranslatedView {
    private final TranslatedCode translation;
    private final List<CellAccessAnalysis.CellAccesses> bytecode;

    public TranslatedView(GuestMethod method, TranslatedCode translation) {
        this.translation = translation;
        this.bytecode = CellAccessAnalysis.analyze(
                method.getOwner().getName(), method.parseBytecode().node());
    }

    /** The cell types that the source bytecode of the instruction at {@code index} writes; empty for inlined code. */
    public String getTypeHint(int index) {
        Origin origin = translation.getOrigin(index);
        return origin.caller() == null ? bytecode.get(origin.index()).typesWritten() : "";
    }

    /** See {@link InstructionView#site}. */
    public String formatSite(int index) {
        Origin origin = translation.getOrigin(index);
        return InstructionView.formatSite(origin.method().toString(), origin.index());
    }

    public List<VariableRange> getVariables() {
        return Stream.concat(translation.getVariables().stream(), translation.getVariableBindings().stream())
                .map(range -> new VariableRange(
                        range.name(), range.descriptor(), range.register(), range.start(), range.end()))
                .toList();
    }

    public PassAttribution getPassAttribution(int instructionCount) {
        PassAttribution passes = new PassAttribution(new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
        for (int index = 0; index < instructionCount; index++) {
            if (!translation.getPassName(index).isEmpty()) {
                passes.generated().put(index, translation.getPassName(index));
            }
        }
        for (int index = 0; index < translation.getRemarks().size(); index++) {
            OptimizationRemark remark = translation.getRemarks().get(index);
            if (!remark.pass().isEmpty()) {
                (remark.instructions().isEmpty() ? passes.removed() : passes.transformed()).put(index, remark.pass());
            }
        }
        return passes;
    }

    /** An untyped constant is listed as the bit pattern of a float or a double. */
    public static String formatFloatingPointComment(char type, long bits) {
        return switch (type) {
            case 'F' -> " # " + Float.intBitsToFloat((int) bits);
            case 'D' -> " # " + Double.longBitsToDouble(bits);
            default -> "";
        };
    }
}
