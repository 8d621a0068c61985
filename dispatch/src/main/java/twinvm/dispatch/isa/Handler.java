package twinvm.dispatch.isa;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import twinvm.dispatch.operations.Operation;
import twinvm.dispatch.operations.OperationTemplate;
import twinvm.dispatch.operations.ParameterRole;

/**
 * An operation, the source of each of its operands, and the sink or control flow that consumes its result. Opcodes
 * that differ only in their encoding, or in a type that frames ignore, share one: {@code iload_1} and {@code fload}
 * are both {@code move(slot):push}. Handlers are interned by their {@link InstructionSet}.
 */
public final class Handler {
    /**
     * Rearranges the top of the operand stack. Each letter is a slot, topmost last: {@code dup_x1} turns {@code ab}
     * into {@code bab}.
     */
    public record Shuffle(String before, String after) {}

    private final int id;
    private final String name;
    private final Operation operation;
    private final OperationTemplate template;
    private final ResultSink sink;
    private final ControlFlow controlFlow;
    private final @Nullable Shuffle shuffle;

    // By parameter of the operation.
    private final @Nullable OperandSource[] sources;
    private final int[] operandIndexes;

    private final int operandWordCount;
    private final int popCount;

    Handler(
            int id,
            String name,
            Operation operation,
            OperandSource[] operandSources,
            ResultSink sink,
            ControlFlow controlFlow,
            @Nullable Shuffle shuffle) {
        this.template = operation.getTemplate();
        int operandCount = template.countParameters(ParameterRole.OPERAND);
        if (operandSources.length != operandCount) {
            throw new IllegalArgumentException("handler %s has %d sources, but %s takes %d operands"
                    .formatted(name, operandSources.length, operation, operandCount));
        }
        this.id = id;
        this.name = name;
        this.operation = operation;
        this.sink = sink;
        this.controlFlow = controlFlow;
        this.shuffle = shuffle;
        this.sources = new OperandSource[template.getParameterCount()];
        this.operandIndexes = new int[sources.length];
        int words = controlFlow.wordCount + sink.countWords();
        int poppedSlots = 0;
        for (int parameter = 0, operand = 0; parameter < sources.length; parameter++) {
            if (template.getRole(parameter) == ParameterRole.OPERAND) {
                OperandSource source = operandSources[operand++];
                Type type = template.getParameterType(parameter);
                sources[parameter] = source;
                operandIndexes[parameter] = source.countPoppedSlots(type) > 0 ? poppedSlots : words;
                poppedSlots += source.countPoppedSlots(type);
                words += source.countWords(type);
            }
        }
        // The linker may turn any call into a virtual one, so every call has a word for the table index.
        this.operandWordCount = controlFlow == ControlFlow.CALL ? 1 : words;
        this.popCount = shuffle == null ? poppedSlots : shuffle.before().length();
    }

    /** Its index in {@link InstructionSet#getHandlers}. */
    public int getId() {
        return id;
    }

    public Operation getOperation() {
        return operation;
    }

    public OperationTemplate getTemplate() {
        return template;
    }

    public ResultSink getSink() {
        return sink;
    }

    public ControlFlow getControlFlow() {
        return controlFlow;
    }

    /** The source of the operation's parameter at index {@code parameter}; null if that is not an operand. */
    public @Nullable OperandSource getSource(int parameter) {
        return sources[parameter];
    }

    /** The index of the parameter's operand word or, if it is popped, its distance from the lowest popped slot. */
    public int getOperandIndex(int parameter) {
        return operandIndexes[parameter];
    }

    public @Nullable Shuffle getShuffle() {
        return shuffle;
    }

    /** The number of words between the case number and the argument list, if there is one. */
    public int getOperandWordCount() {
        return operandWordCount;
    }

    public boolean isCall() {
        return controlFlow == ControlFlow.CALL;
    }

    /** Whether the instruction has an argument list. */
    public boolean takesArguments() {
        return isCall() || template.countParameters(ParameterRole.ARGUMENTS) > 0;
    }

    /** The number of slots popped, excluding an argument list. */
    public int getPopCount() {
        return popCount;
    }

    /** The number of slots pushed, excluding a call's result. */
    public int getPushCount() {
        return shuffle == null
                ? sink.countPushedSlots(template.getResultType())
                : shuffle.after().length();
    }

    /** Whether execution can fall through to the next instruction. */
    public boolean canContinue() {
        return switch (controlFlow) {
            case NEXT, CALL -> true;
            case JUMP -> template.isCondition();
            case SWITCH, RETURN, THROW -> false;
        };
    }

    public boolean mayTrap() {
        return template.getCallCount() > 0 || isCall();
    }

    /** The number of values read from the frame, excluding an argument list. A shuffle that only pops reads none. */
    public int countFrameReads() {
        if (shuffle != null) {
            return shuffle.after().isEmpty() ? 0 : popCount;
        }
        int count = 0;
        for (OperandSource source : sources) {
            count += source != null && source.isFrameRead() ? 1 : 0;
        }
        return count;
    }

    /** The number of values written to a frame, excluding an argument list. A return writes to its caller's frame. */
    public int countFrameWrites() {
        if (shuffle != null) {
            return shuffle.after().length() - (shuffle.after().startsWith(shuffle.before()) ? popCount : 0);
        }
        boolean stores = sink.isFrameWrite() || controlFlow == ControlFlow.RETURN;
        return stores && template.getResultType().getSize() > 0 ? 1 : 0;
    }

    /** The handler's unique name, such as {@code addInt(pop,pop):push}. */
    @Override
    public String toString() {
        return name;
    }
}
