package twinvm.translator.backend.jvm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.OptimizationRemark;
import twinvm.translator.Origin;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.TranslatedCode;
import twinvm.translator.backend.VariableLocation;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.backend.mir.VariableLocationAnalysis;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** The bytecode of one method: newly generated, or that of its source. */
public final class JvmCode implements TranslatedCode {
    private final @Nullable MethodNode generated;
    private final List<Origin> origins = new ArrayList<>();
    private final List<String> passNames = new ArrayList<>();
    private final List<OptimizationRemark> remarks;
    private final List<VariableLocation> variables;
    private final IntFunction<BitSet> keptLocals;

    /** The source's own bytecode. */
    JvmCode(SourceMethod source) {
        int line = -1;
        for (AbstractInsnNode node : source.node().instructions) {
            if (node instanceof LineNumberNode number) {
                line = number.line;
            } else if (node.getOpcode() >= 0) {
                origins.add(new Origin(source, origins.size(), line, null));
                passNames.add("");
            }
        }
        generated = null;
        remarks = List.of();
        variables = List.of();
        keptLocals = _ -> new BitSet();
    }

    JvmCode(SsaMethod method, LinearCode code, RegisterFrame locals, IntFunction<BitSet> keptLocals) {
        for (int index = 0; index < code.size(); index++) {
            SsaInstruction source = code.get(index).source();
            origins.add(source.origin);
            passNames.add(Objects.requireNonNullElse(method.remarks.findPassName(source), ""));
        }
        remarks = method.remarks.buildRemarks(method.source, origins);
        variables = method.bindsVariables
                ? new VariableLocationAnalysis(method.source, locals, code).computeLocations(origins)
                : List.of();
        this.keptLocals = keptLocals;
        generated = new BytecodeEmitter(method.source.node(), code).emitMethod(variables);
    }

    static List<AbstractInsnNode> listInstructions(MethodNode method) {
        return Stream.of(method.instructions.toArray())
                .filter(node -> node.getOpcode() >= 0)
                .toList();
    }

    /** The new code, without stack map frames and maximum sizes; null if the method keeps its bytecode. */
    public @Nullable MethodNode findGeneratedMethod() {
        return generated;
    }

    public int getInstructionCount() {
        return origins.size();
    }

    @Override
    public Origin getOrigin(int index) {
        return origins.get(index);
    }

    @Override
    public List<VariableLocation> getVariables() {
        return variables;
    }

    @Override
    public List<VariableLocation> getVariableBindings() {
        return List.of();
    }

    @Override
    public String getPassName(int index) {
        return passNames.get(index);
    }

    @Override
    public IntFunction<BitSet> getKeptRegisters() {
        return keptLocals;
    }

    @Override
    public List<OptimizationRemark> getRemarks() {
        return remarks;
    }
}
