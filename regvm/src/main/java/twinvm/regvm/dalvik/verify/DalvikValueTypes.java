package twinvm.regvm.dalvik.verify;

import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.flow.RegisterCode;
import twinvm.regvm.flow.RegisterFlowGraph;
import twinvm.regvm.flow.RegisterValueTypes;
import twinvm.regvm.flow.VerifiedKinds;

/** Replays the verifier's transfer function over Dalvik code, to find the type of each value for display. */
public final class DalvikValueTypes {
    private DalvikValueTypes() {}

    /** See {@link RegisterValueTypes} for {@code hints}. */
    public static RegisterValueTypes analyze(MethodHeader method, DalvikCode code, IntFunction<String> hints) {
        VerifiedKinds kinds = new VerifiedKinds(code);
        BitSet joins = new RegisterFlowGraph(code).joins;
        RegisterFlow flow = RegisterFlow.ofTrustedWithArrayTypes(method, code);
        RegisterLine registers = null;
        for (int index = 0; index < code.size(); index++) {
            if (joins.get(index)) {
                registers = flow.copyJoinState(index);
            }
            if (registers != null) {
                int current = index;
                kinds.recordStatesBefore(
                        index,
                        IntStream.range(0, code.getRegisterCount())
                                .map(registers::get)
                                .toArray());
                registers.setReadListener((register, accepted) -> kinds.recordRead(current, register, accepted));
                flow.applyInstruction(index, registers);
                if (code.getDestination(index) != RegisterCode.NO_REGISTER) {
                    kinds.recordResult(index, registers.get(code.getDestination(index)));
                }
                registers = code.canContinue(index) ? registers : null;
            }
        }
        return new RegisterValueTypes(code, kinds, hints);
    }
}
