package twinvm.regvm.bytecoded;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.ControlFlow;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.dispatch.operations.Operation;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.flow.RegisterCode;
import twinvm.regvm.flow.RegisterFlowGraph;
import twinvm.regvm.flow.RegisterKinds;
import twinvm.regvm.flow.RegisterValueTypes;
import twinvm.regvm.flow.VerifiedKinds;

/**
 * Computes the {@link RegisterKinds} of each register by abstract interpretation, and checks that every instruction reads
 * the kinds that its row gives. It does not track classes, which the verifier of the source bytecode has done. States are
 * stored only at merge points.
 */
public final class ByteCodedVerifier {
    private final ByteCodedMethod code;
    private final char returnType;
    private final RegisterFlowGraph graph;
    private final int[] @Nullable [] joinStates;
    private final BitSet worklist = new BitSet();

    private ByteCodedVerifier(ByteCodedMethod code, String descriptor, boolean isStatic) {
        this.code = code;
        this.returnType = Type.getReturnType(descriptor).getDescriptor().charAt(0);
        this.graph = new RegisterFlowGraph(code);
        this.joinStates = new int[code.size()][];
        mergeInto(0, createEntryState(descriptor, isStatic));
        for (int start = 0; start >= 0; start = worklist.nextSetBit(0)) {
            worklist.clear(start);
            analyzeBlock(start);
        }
    }

    /** @throws InvalidCodeException if {@code code} is not a valid body for a method with {@code descriptor} */
    public static ByteCodedVerifier verify(ByteCodedMethod code, String descriptor, boolean isStatic) {
        return new ByteCodedVerifier(code, descriptor, isStatic);
    }

    RegisterFlowGraph getGraph() {
        return graph;
    }

    /** The registers that hold references before the reachable instruction at {@code index}, live or not. */
    BitSet findReferences(int index) {
        int start = graph.joins.previousSetBit(index);
        int[] states = requireNonNull(joinStates[start]).clone();
        for (int earlier = start; earlier < index; earlier++) {
            applyInstruction(earlier, states);
        }
        BitSet references = new BitSet();
        for (int register = 0; register < states.length; register++) {
            references.set(register, (states[register] & RegisterKinds.REFERENCE) != 0);
        }
        return references;
    }

    /** The type of each value, for display. See {@link RegisterValueTypes} for {@code hints}. */
    public RegisterValueTypes computeValueTypes(IntFunction<String> hints) {
        VerifiedKinds kinds = new VerifiedKinds(code);
        int[] states = null;
        for (int index = 0; index < code.size(); index++) {
            states = graph.joins.get(index) ? joinStates[index] : states;
            if (states != null) {
                kinds.recordStatesBefore(index, states);
                for (int i = 0; i < code.getSources(index).length; i++) {
                    kinds.recordRead(index, code.getSources(index)[i], getSourceKinds(index, i));
                }
                states = states.clone();
                applyInstruction(index, states);
                if (code.getDestination(index) != RegisterCode.NO_REGISTER) {
                    kinds.recordResult(index, states[code.getDestination(index)]);
                }
                states = code.canContinue(index) ? states : null;
            }
        }
        return new RegisterValueTypes(code, kinds, hints);
    }

    private int[] createEntryState(String descriptor, boolean isStatic) {
        int[] states = new int[code.getTotalRegisterCount()];
        int argumentCount = (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - (isStatic ? 1 : 0);
        if (argumentCount > code.getRegisterCount()) {
            throw new InvalidCodeException("the arguments require " + argumentCount + " registers, but the method has "
                    + code.getRegisterCount());
        }
        int next = 0;
        if (!isStatic) {
            writeRegister(states, next++, RegisterKinds.REFERENCE);
        }
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            writeRegister(
                    states, next, RegisterKinds.of(parameter.getDescriptor().charAt(0)));
            next += parameter.getSize();
        }
        return states;
    }

    private void analyzeBlock(int start) {
        int[] states = requireNonNull(joinStates[start]).clone();
        int index = start;
        try {
            while (analyzeInstruction(index, states)) {
                index++;
            }
        } catch (InvalidCodeException e) {
            throw e.withLocation(
                    "offset " + code.getOffset(index) + ", " + ByteCodedDisassembler.formatInstruction(code, index));
        }
    }

    /** Propagates the state to every successor, and returns whether the block continues. */
    private boolean analyzeInstruction(int index, int[] states) {
        // An instruction that throws has had no effect, so its handlers see the state before it.
        for (int handler : graph.getHandlers(index)) {
            int[] caught = states.clone();
            writeRegister(caught, code.getExceptionRegister(), RegisterKinds.REFERENCE);
            mergeInto(handler, caught);
        }
        applyInstruction(index, states);
        for (int target : code.getTargets(index)) {
            mergeInto(target, states);
        }
        if (!code.canContinue(index)) {
            return false;
        } else if (index + 1 == code.size()) {
            throw new InvalidCodeException("execution falls through the end of the code");
        } else if (graph.joins.get(index + 1)) {
            mergeInto(index + 1, states);
            return false;
        }
        return true;
    }

    private void mergeInto(int join, int[] states) {
        int[] known = joinStates[join];
        if (known == null) {
            joinStates[join] = states.clone();
            worklist.set(join);
            return;
        }
        for (int register = 0; register < known.length; register++) {
            if ((known[register] & ~states[register]) != 0) {
                known[register] &= states[register];
                worklist.set(join);
            }
        }
    }

    private void applyInstruction(int index, int[] states) {
        ByteCodedInstruction instruction = code.get(index);
        int[] sources = code.getSources(index);
        int commonKinds = RegisterKinds.MASK;
        for (int i = 0; i < sources.length; i++) {
            checkSource(states, sources[i], getSourceKinds(index, i));
            commonKinds &= states[sources[i]];
        }
        Handler handler = instruction.opcode().getHandler();
        if (handler.getControlFlow() == ControlFlow.JUMP && commonKinds == RegisterKinds.CONFLICT) {
            throw new InvalidCodeException("an int is compared with a reference");
        } else if (handler.getOperation() == Operation.RETURN_VOID && returnType != 'V') {
            throw new InvalidCodeException("the method must return a value");
        } else if (handler.isCall()) {
            writeRegister(states, code.getRegisterCount(), RegisterKinds.CONFLICT);
        }
        int destination = code.getDestination(index);
        if (destination != RegisterCode.NO_REGISTER) {
            int kinds = code.isMove(index) ? commonKinds : getResultKinds(index);
            if (destination != code.getRegisterCount()
                    && (kinds == RegisterKinds.CONFLICT
                            || destination + (code.writesPair(index) ? 2 : 1) > code.getRegisterCount())) {
                throw new InvalidCodeException(
                        "register " + destination + " cannot receive " + RegisterKinds.describe(kinds));
            }
            writeRegister(states, destination, kinds);
        }
    }

    /** The kinds that the source at {@code position} may have. A stored or returned value must match its descriptor. */
    private int getSourceKinds(int index, int position) {
        ByteCodedInstruction instruction = code.get(index);
        String types = code.getSourceTypes(index);
        int kinds = RegisterKinds.of(types.charAt(position));
        if (instruction.reference() instanceof SymbolicReference.Field field
                && field.isWrite()
                && position == types.length() - 1) {
            return kinds & RegisterKinds.of(PoolEntries.getValueType(field));
        }
        return instruction.opcode().getHandler().getControlFlow() == ControlFlow.RETURN
                ? kinds & RegisterKinds.of(returnType)
                : kinds;
    }

    private int getResultKinds(int index) {
        ByteCodedInstruction instruction = code.get(index);
        int kinds = RegisterKinds.of(code.getResultType(index));
        if (instruction.reference() instanceof SymbolicReference.Field field) {
            return kinds & RegisterKinds.of(PoolEntries.getValueType(field));
        }
        return instruction.opcode().getOperation() == Operation.LOAD_CONSTANT && instruction.literal() == 0
                ? RegisterKinds.ZERO
                : kinds;
    }

    private static void checkSource(int[] states, int register, int expectedKinds) {
        if ((states[register] & expectedKinds) == 0) {
            throw new InvalidCodeException(
                    "register " + register + " holds " + RegisterKinds.describe(states[register]) + ", expected "
                            + (expectedKinds == RegisterKinds.CONFLICT
                                    ? "an opcode for the declared type"
                                    : RegisterKinds.describe(expectedKinds)));
        }
    }

    /** Overwriting either register of a pair invalidates the other. */
    private static void writeRegister(int[] states, int register, int kinds) {
        int last = (kinds & RegisterKinds.WIDE) == 0 ? register : register + 1;
        if (register > 0 && (states[register - 1] & RegisterKinds.WIDE) != 0) {
            states[register - 1] = RegisterKinds.CONFLICT;
        }
        if ((states[last] & RegisterKinds.WIDE) != 0) {
            states[last + 1] = RegisterKinds.CONFLICT;
        }
        states[last] = RegisterKinds.HIGH_HALF;
        states[register] = kinds;
    }
}
