package twinvm.translator.backend.mir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import twinvm.translator.OptimizationRemark;
import twinvm.translator.Origin;
import twinvm.translator.backend.TranslatedCode;
import twinvm.translator.backend.VariableLocation;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** The metadata of {@link LinearCode}. It retains the SSA form, which is far larger, only if it tracks variables. */
public class AllocatedCode implements TranslatedCode {
    private final int registerCount;
    private final List<Origin> origins = new ArrayList<>();
    private final List<OptimizationRemark> remarks;
    private final Map<Integer, String> passNames = new HashMap<>();
    private final KeptRegisters keptRegisters;
    private final @Nullable VariableLocationAnalysis variableAnalysis;

    /** {@code payloadSources} has the source of each table or padding that has an index after those of {@code code}. */
    protected AllocatedCode(InstructionSelection selection, LinearCode code, List<SsaInstruction> payloadSources) {
        SsaMethod method = selection.method;
        registerCount = selection.registers.getFrameSize();
        for (int index = 0; index < code.size() + payloadSources.size(); index++) {
            SsaInstruction source =
                    index < code.size() ? code.get(index).source() : payloadSources.get(index - code.size());
            String pass = method.remarks.findPassName(source);
            if (pass != null) {
                passNames.put(index, pass);
            }
            origins.add(source.origin);
        }
        keptRegisters = new KeptRegisters(selection, code, origins.size());
        remarks = method.remarks.buildRemarks(method.source, origins.subList(0, code.size()));
        variableAnalysis =
                method.bindsVariables ? new VariableLocationAnalysis(method.source, selection.registers, code) : null;
    }

    public int getRegisterCount() {
        return registerCount;
    }

    protected final List<Origin> getOrigins() {
        return origins;
    }

    @Override
    public Origin getOrigin(int index) {
        return origins.get(index);
    }

    @Override
    public List<VariableLocation> getVariables() {
        return variableAnalysis == null ? List.of() : variableAnalysis.computeLocations(origins);
    }

    @Override
    public List<VariableLocation> getVariableBindings() {
        return variableAnalysis == null ? List.of() : variableAnalysis.listBindings();
    }

    @Override
    public String getPassName(int index) {
        return passNames.getOrDefault(index, "");
    }

    @Override
    public IntFunction<BitSet> getKeptRegisters() {
        return keptRegisters;
    }

    @Override
    public List<OptimizationRemark> getRemarks() {
        return remarks;
    }
}
