package twinvm.dispatch.isa;

import static twinvm.dispatch.isa.StandardSource.FIRST_ARGUMENT;
import static twinvm.dispatch.isa.StandardSource.FRAME_POINTER;
import static twinvm.dispatch.isa.StandardSource.LAST_ARGUMENT;
import static twinvm.dispatch.isa.StandardSource.LITERAL;
import static twinvm.dispatch.isa.StandardSource.SLOT;

import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.operations.Operation;

/**
 * The opcode table of one instruction set, with its calling convention. A subclass calls {@link #row} for each opcode
 * in its constructor, and is immutable afterwards.
 */
public abstract class InstructionSet {
    private static final int OPCODE_VALUE_COUNT = 256;

    private final String name;
    private final CallingConvention convention;
    private final FrameDisplay frameDisplay;
    private final @Nullable OpcodeDefinition[] opcodesByValue = new OpcodeDefinition[OPCODE_VALUE_COUNT];
    private final Map<String, OpcodeDefinition> opcodesByMnemonic = new LinkedHashMap<>();
    private final Map<String, Handler> handlersByName = new LinkedHashMap<>();
    private final Handler[] commonHandlers = new Handler[Operation.values().length];

    /** {@code name} is the prefix of the generated classes, as a host profiler shows them. */
    protected InstructionSet(String name, CallingConvention convention, FrameDisplay frameDisplay) {
        this.name = name;
        this.convention = convention;
        this.frameDisplay = frameDisplay;
        for (Handler handler : List.of(
                transfer(ControlFlow.CALL, Operation.CALL_STATIC),
                transfer(ControlFlow.CALL, Operation.CALL_DIRECT, FIRST_ARGUMENT),
                transfer(ControlFlow.CALL, Operation.CALL_VIRTUAL, FIRST_ARGUMENT, LITERAL),
                transfer(ControlFlow.CALL, Operation.CALL_INTERFACE, FIRST_ARGUMENT),
                transfer(ControlFlow.CALL, Operation.CALL_COMPUTED, FIRST_ARGUMENT, LAST_ARGUMENT),
                store(Operation.RUN_NATIVE, FRAME_POINTER),
                returnResult(Operation.RETURN_VOID),
                returnResult(Operation.RETURN_VALUE, SLOT),
                returnResult(Operation.RETURN_WIDE, SLOT),
                execute(Operation.NOP))) {
            commonHandlers[handler.getOperation().ordinal()] = handler;
        }
    }

    public final String getName() {
        return name;
    }

    public final CallingConvention getCallingConvention() {
        return convention;
    }

    public final FrameDisplay getFrameDisplay() {
        return frameDisplay;
    }

    /** The rows, in the order of the table. */
    public final List<OpcodeDefinition> getOpcodes() {
        return List.copyOf(opcodesByMnemonic.values());
    }

    /** The row of the opcode whose byte is {@code value}. */
    public final OpcodeDefinition getOpcode(int value) {
        OpcodeDefinition opcode = opcodesByValue[value];
        if (opcode == null) {
            throw new IllegalArgumentException("instruction set " + name + " has no opcode with value " + value);
        }
        return opcode;
    }

    public final @Nullable OpcodeDefinition findOpcode(String mnemonic) {
        return opcodesByMnemonic.get(mnemonic);
    }

    /** The distinct handlers, indexed by {@link Handler#getId}. */
    public final List<Handler> getHandlers() {
        return List.copyOf(handlersByName.values());
    }

    /** The handler whose {@code toString} is {@code handlerName}, or null. */
    public final @Nullable Handler findHandler(String handlerName) {
        return handlersByName.get(handlerName);
    }

    /** One of the handlers that every instruction set has, for the linker's calls and the stubs of native methods. */
    public final Handler getCommonHandler(Operation operation) {
        return Objects.requireNonNull(commonHandlers[operation.ordinal()], operation.name());
    }

    /**
     * Opens the list of superinstructions and frequent handlers, which may be empty. Each line is one case of the switch
     * loop: its dispatches per thousand without and with superinstructions, and its handlers, separated by spaces.
     */
    public abstract InputStream openCaseProfile();

    /** The file name of that list, which is a resource beside the subclass. */
    public String getCaseProfileName() {
        return "cases.txt";
    }

    // The notation of the tables.

    /** Adds a row. The parameters are the components of {@link OpcodeDefinition}. */
    protected final OpcodeDefinition row(
            int value, String mnemonic, InstructionFormat format, String effect, Handler... handlers) {
        if (opcodesByValue[value] != null || opcodesByMnemonic.containsKey(mnemonic)) {
            throw new IllegalArgumentException("duplicate row: value " + value + ", mnemonic " + mnemonic);
        }
        OpcodeDefinition opcode = new OpcodeDefinition(value, mnemonic, format, effect, List.of(handlers));
        opcodesByValue[value] = opcode;
        opcodesByMnemonic.put(mnemonic, opcode);
        return opcode;
    }

    /** A handler that passes its result to {@code sink}, and continues at the next instruction. */
    protected final Handler compute(ResultSink sink, Operation operation, OperandSource... sources) {
        return intern(operation, sources, sink, ControlFlow.NEXT, sink.getName());
    }

    /** A handler without a result. */
    protected final Handler execute(Operation operation, OperandSource... sources) {
        return compute(StandardSink.NONE, operation, sources);
    }

    /** A handler that pushes its result on the operand stack. */
    protected final Handler push(Operation operation, OperandSource... sources) {
        return compute(StandardSink.PUSH, operation, sources);
    }

    /** A handler that stores its result in a local variable or register. */
    protected final Handler store(Operation operation, OperandSource... sources) {
        return compute(StandardSink.STORE, operation, sources);
    }

    /** A handler that jumps to the instruction's target if {@code condition} holds. */
    protected final Handler jump(Operation condition, OperandSource... sources) {
        return transfer(ControlFlow.JUMP, condition, sources);
    }

    /** A handler that jumps to the case that {@code operation} selects. */
    protected final Handler jumpToCase(Operation operation, OperandSource... sources) {
        return transfer(ControlFlow.SWITCH, operation, sources);
    }

    /** The usual handler of a call. The linker substitutes another where the resolved method requires it. */
    protected final Handler call(Operation operation) {
        return getCommonHandler(operation);
    }

    protected final Handler returnResult(Operation operation, OperandSource... sources) {
        return transfer(ControlFlow.RETURN, operation, sources);
    }

    protected final Handler throwResult(Operation operation, OperandSource... sources) {
        return transfer(ControlFlow.THROW, operation, sources);
    }

    /** A handler that rearranges the operand stack; see {@link Handler.Shuffle}. */
    protected final Handler shuffle(String before, String after) {
        Handler handler = new Handler(
                handlersByName.size(),
                "shuffle(" + before + "," + after + ")",
                Operation.SHUFFLE,
                new OperandSource[0],
                StandardSink.NONE,
                ControlFlow.NEXT,
                new Handler.Shuffle(before, after));
        return Objects.requireNonNullElse(handlersByName.putIfAbsent(handler.toString(), handler), handler);
    }

    private Handler transfer(ControlFlow controlFlow, Operation operation, OperandSource... sources) {
        return intern(
                operation,
                sources,
                StandardSink.NONE,
                controlFlow,
                controlFlow.name().toLowerCase(Locale.ROOT));
    }

    private Handler intern(
            Operation operation, OperandSource[] sources, ResultSink sink, ControlFlow controlFlow, String consumer) {
        StringJoiner text = new StringJoiner(",", operation.getTemplate().getName() + "(", "):" + consumer);
        for (OperandSource source : sources) {
            text.add(source.getName());
        }
        String handlerName = text.toString();
        Handler handler = handlersByName.get(handlerName);
        if (handler == null) {
            handler = new Handler(handlersByName.size(), handlerName, operation, sources, sink, controlFlow, null);
            handlersByName.put(handlerName, handler);
        }
        return handler;
    }

    @Override
    public final String toString() {
        return name;
    }
}
