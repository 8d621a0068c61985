package twinvm.regvm.dalvik;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jf.dexlib2.Opcode;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.CodeListing;
import twinvm.dispatch.isa.MethodMetadata;
import twinvm.dispatch.isa.SourceMap;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikDisassembler;
import twinvm.regvm.dalvik.verify.MethodHeader;
import twinvm.regvm.dalvik.verify.RegisterFlow;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.SourcePosition;

/**
 * Where a method's registers are in its frame, and which of them hold references. Dalvik's arguments are its last
 * registers, but a frame starts where the caller put them, so the numbering is rotated:
 *
 * <pre>
 *   | v3 v4 | v0 v1 v2 | link | result, exception or outgoing arguments ... |
 *    arguments
 * </pre>
 *
 * Most methods are never on a stack during a collection, so their flow is analysed only when it is asked for.
 */
final class DalvikMetadata implements MethodMetadata {
    private final GuestMethod method;
    private final DalvikCode code;
    private final IntFunction<BitSet> keptRegisters;
    private final SourceMap sourceMap;
    private final int argumentCount;
    private final int firstArgument;
    private @Nullable RegisterFlow flow;

    /** Two for each instruction: as it starts, and while its callee runs. */
    private @Nullable BitSet[] referenceMaps = {};

    DalvikMetadata(GuestMethod method, DalvikBody body) {
        this.method = method;
        this.code = body.getCode();
        this.keptRegisters = body.getKeptRegisters();
        this.sourceMap = body.getSourceMap();
        this.argumentCount = method.getArgumentSlotCount();
        this.firstArgument = code.getRegisterCount() - argumentCount;
    }

    @Override
    public CodeListing disassemble() {
        return index -> DalvikDisassembler.formatInstruction(code, index);
    }

    @Override
    public int getSlot(int register) {
        return register >= firstArgument ? register - firstArgument : register + argumentCount;
    }

    @Override
    public BitSet getReferenceMap(int index) {
        return computeReferenceMap(index, false);
    }

    @Override
    public BitSet getReferenceMapDuringCall(int call) {
        return computeReferenceMap(call, true);
    }

    @Override
    public List<SourcePosition> getSourcePositions(int index) {
        return sourceMap.getSourcePositions(index);
    }

    @Override
    public @Nullable GuestMethod findInlinedMethod(int index) {
        return sourceMap.findInlinedMethod(index);
    }

    private BitSet computeReferenceMap(int index, boolean duringCall) {
        if (flow == null) {
            flow = RegisterFlow.ofTrusted(MethodHeader.of(method), code);
            flow.keepAlive(keptRegisters);
            referenceMaps = new BitSet[2 * code.size()];
        }
        int key = 2 * index + (duringCall ? 1 : 0);
        BitSet slots = referenceMaps[key];
        if (slots == null) {
            slots = toSlots(duringCall ? flow.getReferenceMapDuringCall(index) : flow.getReferenceMap(index));
            Opcode opcode = code.get(index).opcode();
            slots.set(
                    code.getRegisterCount() + 1,
                    opcode == Opcode.MOVE_RESULT_OBJECT || opcode == Opcode.MOVE_EXCEPTION);
            referenceMaps[key] = slots;
        }
        return slots;
    }

    private BitSet toSlots(BitSet registers) {
        BitSet slots = new BitSet();
        for (int register = registers.nextSetBit(0); register >= 0; register = registers.nextSetBit(register + 1)) {
            slots.set(getSlot(register));
        }
        return slots;
    }
}
