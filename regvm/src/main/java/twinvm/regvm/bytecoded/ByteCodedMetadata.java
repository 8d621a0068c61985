package twinvm.regvm.bytecoded;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.dispatch.isa.CodeListing;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.dispatch.isa.SourceMap;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.flow.RegisterLiveness;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.SourcePosition;

/** The reference maps and source positions of a method. Its flow is analyzed only when a map is requested. */
public final class ByteCodedMetadata implements MethodMetadata {
    private final GuestMethod method;
    private final ByteCodedMethod code;
    private final SourceMap sourceMap;
    private final IntFunction<BitSet> keptRegisters;
    private @Nullable ByteCodedVerifier verifier;
    private @Nullable RegisterLiveness liveness;

    /** Two for each instruction: as it starts, and while its callee runs. */
    private @Nullable BitSet[] referenceMaps = {};

    /** {@code keptRegisters} maps an instruction index to the registers that are GC roots even if they are dead. */
    public ByteCodedMetadata(
            GuestMethod method, ByteCodedMethod code, SourceMap sourceMap, IntFunction<BitSet> keptRegisters) {
        this.method = method;
        this.code = code;
        this.sourceMap = sourceMap;
        this.keptRegisters = keptRegisters;
    }

    public ByteCodedMethod getCode() {
        return code;
    }

    /** Verifies the code on the first call. The {@link InvalidCodeException} of a failure names the method. */
    public ByteCodedVerifier verifyCode() {
        if (verifier == null) {
            try {
                verifier =
                        ByteCodedVerifier.verify(code, method.getDescriptor(), method.hasAnyFlag(Opcodes.ACC_STATIC));
            } catch (InvalidCodeException e) {
                throw e.withLocation(method.toString());
            }
        }
        return verifier;
    }

    @Override
    public BitSet getReferenceMap(int index) {
        return computeReferenceMap(index, false);
    }

    @Override
    public BitSet getReferenceMapDuringCall(int index) {
        return computeReferenceMap(index, true);
    }

    private BitSet computeReferenceMap(int index, boolean duringCall) {
        if (liveness == null) {
            liveness = new RegisterLiveness(code, verifyCode().getGraph(), keptRegisters);
            referenceMaps = new BitSet[2 * code.size()];
        }
        int key = 2 * index + (duringCall ? 1 : 0);
        BitSet slots = referenceMaps[key];
        if (slots == null) {
            slots = verifyCode().findReferences(index);
            slots.and(liveness.getLiveIn(index, !duringCall));
            int implicit = code.getRegisterCount();
            slots.set(getSlot(implicit), slots.get(implicit));
            slots.clear(implicit);
            referenceMaps[key] = slots;
        }
        return slots;
    }

    /** The frame link lies between the named registers and the implicit one. */
    @Override
    public int getSlot(int register) {
        return register < code.getRegisterCount() ? register : register + 1;
    }

    @Override
    public List<SourcePosition> getSourcePositions(int index) {
        return sourceMap.getSourcePositions(index);
    }

    @Override
    public @Nullable GuestMethod findInlinedMethod(int index) {
        return sourceMap.findInlinedMethod(index);
    }

    @Override
    public CodeListing disassemble() {
        return index -> ByteCodedDisassembler.formatInstruction(code, index);
    }
}
