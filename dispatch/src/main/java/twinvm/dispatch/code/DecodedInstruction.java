package twinvm.dispatch.code;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.ControlFlow;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionBuilder;
import twinvm.dispatch.isa.InstructionOperands;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.isa.OperandSource;
import twinvm.dispatch.isa.StandardSource;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.dispatch.operations.InstructionCategory;

/**
 * One handler with its operands. Most execute an encoded instruction of the method. Those that a decoder adds, such as
 * the locking of a synchronized method, are not {@linkplain #isCounted counted}.
 */
public final class DecodedInstruction implements InstructionBuilder, InstructionOperands {
    /** The {@linkplain #getIndex index} of what runs before the method's first encoded instruction. */
    public static final int PROLOGUE = -1;

    private static final int[] NO_INTS = {};
    private static final DecodedInstruction[] NO_TARGETS = {};

    final DecodedMethod method;

    /** The position among the method's encoded instructions. */
    final int index;

    final int[] operands;

    Handler handler;

    /** The position among the decoded instructions, including those that the decoder adds. */
    int ordinal;

    int address;
    /** 0 if the instruction is unreachable. */
    int stackTop;

    int argumentCount;
    int resultSize;
    int[] keys = NO_INTS;
    int[] targetIndexes = NO_INTS;
    DecodedInstruction[] targets = NO_TARGETS;
    /** Volatile, because it publishes the resolved reference to the compiler thread. */
    volatile boolean linked = true;

    @Nullable
    SymbolicReference reference;

    @Nullable
    Object constant;

    private final @Nullable OpcodeDefinition opcode;
    private final int offset;
    private final int size;

    /** The arguments that are copied. Those on an operand stack are not. */
    private int[] argumentSlots = NO_INTS;

    private int callResultSlot = NO_SLOT;

    DecodedInstruction(
            DecodedMethod method,
            @Nullable OpcodeDefinition opcode,
            Handler handler,
            int[] operands,
            int index,
            int offset,
            int size) {
        this.method = method;
        this.opcode = opcode;
        this.handler = handler;
        this.operands = operands;
        this.index = index;
        this.offset = offset;
        this.size = size;
    }

    // For the decoder.

    @Override
    public DecodedInstruction withReference(SymbolicReference reference) {
        this.reference = reference;
        linked = false;
        return this;
    }

    @Override
    public DecodedInstruction withConstant(Object constant) {
        this.constant = constant;
        return this;
    }

    @Override
    public DecodedInstruction withStackArguments(int slotCount) {
        argumentCount = slotCount;
        return this;
    }

    @Override
    public DecodedInstruction withArguments(int[] slots) {
        argumentSlots = slots;
        argumentCount = slots.length;
        return this;
    }

    @Override
    public DecodedInstruction withResultSlot(int slot) {
        callResultSlot = slot;
        return this;
    }

    @Override
    public DecodedInstruction withTarget(int targetIndex) {
        targetIndexes = new int[] {targetIndex};
        return this;
    }

    @Override
    public DecodedInstruction withCases(int[] keys, int[] caseIndexes, int defaultIndex) {
        this.keys = keys;
        targetIndexes = Arrays.copyOf(caseIndexes, caseIndexes.length + 1);
        targetIndexes[caseIndexes.length] = defaultIndex;
        return this;
    }

    // For profilers and tracers.

    public DecodedMethod getMethod() {
        return method;
    }

    /** The opcode of the encoded instruction. The {@link #PROLOGUE} has none. */
    public OpcodeDefinition getOpcode() {
        return Objects.requireNonNull(opcode, "an instruction of the prologue has no opcode");
    }

    /** The index of the encoded instruction in its method, or {@link #PROLOGUE}. */
    public int getIndex() {
        return index;
    }

    /** The offset of the encoded instruction in its method, in the unit of its instruction set. */
    public int getOffset() {
        return offset;
    }

    /** The encoded size in bytes; 0 if the instruction is not counted. */
    public int getSize() {
        return size;
    }

    public boolean isCounted() {
        return size > 0;
    }

    public InstructionCategory getCategory() {
        return getOpcode().getCategory();
    }

    /** The number of values read from the frame. A call reads only the arguments that it copies. */
    public int countFrameReads() {
        return handler.countFrameReads()
                + (handler.isCall() ? argumentSlots.length : argumentCount)
                - countAccumulatorReads();
    }

    /** The number of values written to a frame, including the arguments that a call copies. */
    public int countFrameWrites() {
        boolean writesAccumulator = handler.getControlFlow() == ControlFlow.RETURN
                ? countAccumulatorReads() > 0
                : handler.getSink().countWords() > 0
                        && isAccumulator(handler.getSink().findSlot(this));
        return handler.countFrameWrites() + (handler.isCall() ? argumentSlots.length : 0) - (writesAccumulator ? 1 : 0);
    }

    private int countAccumulatorReads() {
        int count = 0;
        for (int parameter = 0; parameter < handler.getTemplate().getParameterCount(); parameter++) {
            if (handler.getSource(parameter) == StandardSource.SLOT
                    && isAccumulator(getOperand(handler.getOperandIndex(parameter)))) {
                count++;
            }
        }
        for (int slot : argumentSlots) {
            count += isAccumulator(slot) ? 1 : 0;
        }
        return count;
    }

    /** An accumulator is stored before the link, but it counts as a machine register and not as part of the frame. */
    private boolean isAccumulator(int slot) {
        return slot < method.linkSlot
                && slot
                        >= method.linkSlot
                                - method.instructionSet.getFrameDisplay().getAccumulatorWidth();
    }

    /** Whether its symbolic reference, if it has one, is resolved. */
    public boolean isLinked() {
        return linked;
    }

    // For the code generators.

    @Override
    public Handler getHandler() {
        return handler;
    }

    /** Its index in {@link DecodedMethod#getInstructions}. */
    public int getOrdinal() {
        return ordinal;
    }

    /** The address of its first word in the {@link CodeSpace}. */
    public int getAddress() {
        return address;
    }

    /** The address after its last word. */
    public int getEndAddress() {
        int listLength = handler.takesArguments() ? method.convention.getListLength(argumentCount) : 0;
        return address + 1 + handler.getOperandWordCount() + listLength;
    }

    @Override
    public int getOperand(int word) {
        return operands[word];
    }

    public Object getConstant() {
        return Objects.requireNonNull(constant);
    }

    @Override
    public int getStackTop() {
        return stackTop;
    }

    @Override
    public int getArgumentCount() {
        return argumentCount;
    }

    @Override
    public int getArgumentSlot(int argument) {
        return argumentSlots.length > 0 ? argumentSlots[argument] : getCalleeBase() + argument;
    }

    @Override
    public int getCalleeBase() {
        return stackTop - method.convention.countStackSlots(argumentCount);
    }

    /** The number of slots of a call's result. */
    public int getResultSize() {
        return resultSize;
    }

    /** The slot that holds the operation's parameter at index {@code parameter}, or {@link #NO_SLOT}. */
    public int getParameterSlot(int parameter) {
        OperandSource source = handler.getSource(parameter);
        return source == null ? NO_SLOT : source.findSlot(this, handler.getOperandIndex(parameter));
    }

    @Override
    public int getResultSlot() {
        if (resultSize > 0) {
            return callResultSlot == NO_SLOT ? getCalleeBase() : callResultSlot;
        }
        return handler.getSink().findSlot(this);
    }

    /** The keys of a switch. */
    public int[] getKeys() {
        return keys;
    }

    /** The targets of a jump or switch. The default of a switch is last. */
    public DecodedInstruction[] getTargets() {
        return targets;
    }

    /** The following instruction, if the handler {@linkplain Handler#canContinue can continue}. */
    public DecodedInstruction getNext() {
        return method.instructions.get(ordinal + 1);
    }

    @Override
    public String toString() {
        return method.getMethod() + "@" + offset + " " + handler + Arrays.toString(operands);
    }
}
