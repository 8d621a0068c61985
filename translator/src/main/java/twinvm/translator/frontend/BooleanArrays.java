package twinvm.translator.frontend;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaTypes;

/** Infers the element kind of {@code baload} and {@code bastore}, which access both byte and boolean arrays. */
final class BooleanArrays {
    private BooleanArrays() {}

    static void resolve(List<SsaInstruction> byteAccesses) {
        for (SsaInstruction access : byteAccesses) {
            boolean load = access.op == Op.ARRAY_LOAD;
            if (holdsBooleans(access.getOperand(load ? 0 : 1))) {
                access.operandKind = Kind.BOOLEAN;
            }
        }
    }

    /** In verified code all definitions of {@code array} agree, so the nearest with a declared type decides. */
    private static boolean holdsBooleans(SsaInstruction array) {
        List<SsaInstruction> sources = new ArrayList<>();
        Set<SsaInstruction> seen = new HashSet<>();
        sources.add(array);
        for (int i = 0; i < sources.size(); i++) {
            SsaInstruction source = sources.get(i);
            String type = SsaTypes.findDeclaredType(source);
            if (type != null) {
                return type.endsWith("[Z");
            }
            int inputs = source.op == Op.ARRAY_LOAD ? 1 : source.getOperandCount();
            for (int input = 0; input < inputs; input++) {
                if (seen.add(source.getOperand(input))) {
                    sources.add(source.getOperand(input));
                }
            }
        }
        return false;
    }
}
