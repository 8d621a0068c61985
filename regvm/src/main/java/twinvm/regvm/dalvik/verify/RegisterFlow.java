package twinvm.regvm.dalvik.verify;

import java.util.BitSet;
import java.util.function.IntFunction;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.iface.instruction.OffsetInstruction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikDisassembler;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.flow.RegisterFlowGraph;
import twinvm.regvm.flow.RegisterKinds;
import twinvm.regvm.flow.RegisterLiveness;

/**
 * The types of the registers of one method, computed by abstract interpretation to a fixed point. States are stored
 * only at merge points; any other is recomputed from the preceding one.
 */
public final class RegisterFlow {
    /** The limit on merge points times registers, which bounds the memory used to verify one method. */
    private static final long MAX_STATES = 1 << 25;

    private final MethodHeader method;
    private final DalvikCode code;
    private final ReferenceTypes types;
    private final TransferFunction transfer;
    private final RegisterFlowGraph graph;
    private final BitSet joins;
    private final BitSet worklist = new BitSet();
    private final @Nullable RegisterLine[] joinStates;
    private @Nullable RegisterLiveness liveness;
    private @Nullable String monitorImbalance;

    private RegisterFlow(
            MethodHeader method, DalvikCode code, @Nullable ClassHierarchy hierarchy, boolean tracksArrays) {
        this.method = method;
        this.code = code;
        this.types = new ReferenceTypes(hierarchy, tracksArrays);
        this.transfer = new TransferFunction(method, code, types);
        this.joinStates = new RegisterLine[code.size()];
        this.graph = new RegisterFlowGraph(code);
        this.joins = graph.joins;
        for (int index = 1; hierarchy != null && index + 1 < code.size(); index++) {
            if (isTypeTest(index)) {
                joins.set(index + 1); // so that the state narrowed for this edge is kept
            }
        }
        try {
            if (hierarchy != null && (long) joins.cardinality() * code.getRegisterCount() > MAX_STATES) {
                throw new InvalidCodeException("too large to verify: " + joins.cardinality() + " merge points times "
                        + code.getRegisterCount() + " registers exceeds " + MAX_STATES);
            }
            flowTo(0, createEntryState());
            for (int start = 0; start >= 0; ) {
                worklist.clear(start);
                start = selectNextBlock(analyzeBlock(start));
            }
            if (hierarchy != null) {
                checkEncoding();
                monitorImbalance = MonitorFlow.findImbalance(code, graph);
            }
        } catch (InvalidCodeException e) {
            throw e.withLocation(method.toString());
        }
    }

    /**
     * Applies ART's rules, which also track classes, narrow types, constructors and monitors.
     *
     * @throws InvalidCodeException for a hard failure, with which ART rejects the class
     */
    public static RegisterFlow verify(MethodHeader method, DalvikCode code, ClassHierarchy hierarchy) {
        return new RegisterFlow(method, code, hierarchy, true);
    }

    /** Tracks only the kinds of values, which loads no class and suffices for reference maps. */
    public static RegisterFlow ofTrusted(MethodHeader method, DalvikCode code) {
        return new RegisterFlow(method, code, null, false);
    }

    /** Like {@link #ofTrusted}, but also tracks array types, which give the kind of each element that is accessed. */
    static RegisterFlow ofTrustedWithArrayTypes(MethodHeader method, DalvikCode code) {
        return new RegisterFlow(method, code, null, true);
    }

    /** Describes the first monitor that ART could not pair and would count at run time; null if there is none. */
    public @Nullable String getMonitorImbalance() {
        return monitorImbalance;
    }

    /** The internal name of an unresolved class without which the method's type safety is unproven, or null. */
    public @Nullable String getUnresolvedClass() {
        return types.getUnresolvedClass();
    }

    /** Whether {@code register} holds the constant 0 on every path to the reachable instruction at {@code index}. */
    public boolean holdsZero(int index, int register) {
        return (getStateBefore(index).get(register) & RegisterKinds.ZERO) == RegisterKinds.ZERO;
    }

    /** The live registers that hold references before the instruction at {@code index}. */
    public BitSet getReferenceMap(int index) {
        return findLiveReferences(index, true);
    }

    /** The same while the callee of the instruction at {@code call} runs, and has its own copy of the arguments. */
    public BitSet getReferenceMapDuringCall(int call) {
        return findLiveReferences(call, false);
    }

    /** Extends the reference maps by the registers that {@code keptRegisters} returns for each instruction index. */
    public void keepAlive(IntFunction<BitSet> keptRegisters) {
        liveness = new RegisterLiveness(code, graph, keptRegisters);
    }

    private BitSet findLiveReferences(int index, boolean withSources) {
        if (liveness == null) {
            liveness = new RegisterLiveness(code, graph, _ -> new BitSet());
        }
        BitSet references = getStateBefore(index).findReferences();
        references.and(liveness.getLiveIn(index, withSources));
        return references;
    }

    /** Returns a copy of the state at the merge point {@code join}, or null if that is unreachable. */
    @Nullable
    RegisterLine copyJoinState(int join) {
        RegisterLine registers = joinStates[join];
        return registers == null ? null : registers.copy();
    }

    void applyInstruction(int index, RegisterLine registers) {
        transfer.apply(index, registers);
    }

    private RegisterLine getStateBefore(int index) {
        int start = joins.previousSetBit(index);
        RegisterLine registers = getJoinState(start).copy();
        for (int earlier = start; earlier < index; earlier++) {
            transfer.apply(earlier, registers);
        }
        return registers;
    }

    private RegisterLine getJoinState(int join) {
        RegisterLine registers = joinStates[join];
        if (registers == null) {
            throw new IllegalStateException(
                    method + ": " + DalvikDisassembler.formatLocation(code.get(join)) + " is unreachable");
        }
        return registers;
    }

    /** The arguments arrive in the last registers. */
    private RegisterLine createEntryState() {
        RegisterLine registers = new RegisterLine(types, code.getRegisterCount());
        int argumentCount = (Type.getArgumentsAndReturnSizes(method.descriptor()) >> 2) - (method.isStatic() ? 1 : 0);
        int next = code.getRegisterCount() - argumentCount;
        if (next < 0) {
            throw new InvalidCodeException("the arguments require " + argumentCount + " registers, but the method has "
                    + code.getRegisterCount());
        }
        if (method.hasUninitializedThis() && types.tracksClasses()) {
            registers.set(next++, types.getUninitializedState(method.getOwnerDescriptor(), ReferenceTypes.THIS_SITE));
            registers.thisIsUninitialized = true;
        } else if (!method.isStatic()) {
            registers.set(next++, types.of(method.getOwnerDescriptor()));
        }
        for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
            registers.set(next, types.of(parameter.getDescriptor()));
            next += parameter.getSize();
        }
        return registers;
    }

    /** Joins of arrays depend on their order, so this is ART's: onward from the last instruction, then from the top. */
    private int selectNextBlock(int lastIndex) {
        DalvikInstruction last = code.get(lastIndex);
        boolean isGoto = last.isJump() && !last.opcode().canContinue();
        int next = worklist.nextSetBit(isGoto && types.tracksClasses() ? code.getTargets(last)[0] : lastIndex + 1);
        return next >= 0 ? next : worklist.nextSetBit(0);
    }

    /** ART's constraints on offsets, which hold for unreachable code too. */
    private void checkEncoding() {
        for (int index = 0; index < code.size(); index++) {
            DalvikInstruction instruction = code.get(index);
            if (instruction.encoded() instanceof OffsetInstruction branch) {
                if (instruction.isJump() && branch.getCodeOffset() == 0 && instruction.opcode() != Opcode.GOTO_32) {
                    throw new InvalidCodeException("only goto/32 may have a branch offset of 0")
                            .withLocation(DalvikDisassembler.formatLocation(instruction));
                } else if (!instruction.isJump() && (instruction.offset() + branch.getCodeOffset()) % 2 != 0) {
                    throw new InvalidCodeException("the payload is not aligned to 4 bytes")
                            .withLocation(DalvikDisassembler.formatLocation(instruction));
                }
            }
        }
    }

    /** Returns the index of the block's last instruction. */
    private int analyzeBlock(int start) {
        RegisterLine registers = getJoinState(start).copy();
        int index = start;
        try {
            while (analyzeInstruction(index, registers)) {
                index++;
            }
            return index;
        } catch (InvalidCodeException e) {
            throw e.withLocation(DalvikDisassembler.formatLocation(code.get(index)));
        }
    }

    /** Propagates the state to every successor, and returns whether the block continues. */
    private boolean analyzeInstruction(int index, RegisterLine registers) {
        DalvikInstruction instruction = code.get(index);
        if (instruction.isMoveResult()
                && (joins.get(index) || !code.get(index - 1).opcode().setsResult())) {
            throw new InvalidCodeException("the instruction must directly follow a call or filled-new-array");
        }
        // An instruction that throws has had no effect, so its handlers see the state before it.
        for (int handler : graph.getHandlers(index)) {
            mergeInto(handler, registers);
        }
        transfer.apply(index, registers);
        for (int target : code.getTargets(instruction)) {
            flowTo(target, instruction.opcode() == Opcode.IF_NEZ ? narrowAfterTypeTest(index, registers) : registers);
        }
        if (!instruction.opcode().canContinue()) {
            return false;
        }
        int next = index + 1;
        if (next == code.size() || code.get(next).offset() != instruction.offset() + instruction.getCodeUnits()) {
            throw new InvalidCodeException("execution falls through the end of the code");
        }
        if (joins.get(next) || code.get(next).opcode() == Opcode.MOVE_EXCEPTION) {
            flowTo(next, instruction.opcode() == Opcode.IF_EQZ ? narrowAfterTypeTest(index, registers) : registers);
            return false;
        }
        return true;
    }

    private void flowTo(int index, RegisterLine registers) {
        if (code.get(index).opcode() == Opcode.MOVE_EXCEPTION) {
            throw new InvalidCodeException("move-exception is reachable without an exception");
        }
        mergeInto(index, registers);
    }

    private void mergeInto(int join, RegisterLine registers) {
        RegisterLine known = joinStates[join];
        if (known == null) {
            joinStates[join] = registers.copy();
            worklist.set(join);
        } else if (known.merge(registers)) {
            worklist.set(join);
        }
    }

    /** Whether the instruction branches on the preceding {@code instance-of}, whose operand is not overwritten. */
    private boolean isTypeTest(int index) {
        DalvikInstruction branch = code.get(index);
        if (index == 0 || (branch.opcode() != Opcode.IF_EQZ && branch.opcode() != Opcode.IF_NEZ)) {
            return false;
        }
        DalvikInstruction test = code.get(index - 1);
        return test.opcode() == Opcode.INSTANCE_OF
                && test.destination() == branch.sources()[0]
                && test.destination() != test.sources()[0];
    }

    /** As in ART, an object that has passed an {@code instance-of} for a subclass needs no cast. */
    private RegisterLine narrowAfterTypeTest(int index, RegisterLine registers) {
        if (!types.tracksClasses() || joins.get(index) || !isTypeTest(index)) {
            return registers;
        }
        DalvikInstruction test = code.get(index - 1);
        int object = test.sources()[0];
        if (!types.isNarrowedBy(registers.get(object), test.getType())) {
            return registers;
        }
        RegisterLine narrowed = registers.copy();
        narrowed.set(object, types.of(test.getType()));
        // instance-of has 4-bit operands, so a compiler may have copied the object to a low register for it.
        DalvikInstruction copy = joins.get(index - 1) ? null : code.get(index - 2);
        if (copy != null && copy.isMove() && copy.destination() == object && copy.sources()[0] != test.destination()) {
            narrowed.set(copy.sources()[0], types.of(test.getType()));
        }
        return narrowed;
    }
}
