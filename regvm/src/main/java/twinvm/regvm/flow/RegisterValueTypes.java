package twinvm.regvm.flow;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Assigns one type to each register value of verified code, for display. A verifier leaves constants
 * ambiguous: the same bits may be an int, a float or null. This class resolves such a value by the next instruction
 * that reads it with a single type, which a backward data-flow analysis finds.
 */
public final class RegisterValueTypes {
    /** The type of a register that holds no usable value. */
    public static final char UNKNOWN = '?';

    /** The type of the second register of a pair. */
    public static final char HIGH_HALF = '-';

    /** The kinds that a value can have, in order of preference for an ambiguous value. */
    private static final String VALUE_TYPES = "IJFDL";

    private final RegisterCode code;
    private final IntFunction<String> hints;
    private final int[][] successors;
    private final int[] @Nullable [] statesBefore;
    private final int[] resultStates;

    /** By instruction index and register: the single kind as which the value is next read, or 0. */
    private final int[][] nextReadKinds;

    /**
     * Analyzes {@code code}, and consumes {@code kinds}. For an ambiguous result that no instruction reads with a single type, {@code hints} maps
     * the instruction index to the preferred type, or to the empty string.
     */
    public RegisterValueTypes(RegisterCode code, VerifiedKinds kinds, IntFunction<String> hints) {
        this.code = code;
        this.hints = hints;
        RegisterFlowGraph graph = new RegisterFlowGraph(code);
        successors = IntStream.range(0, code.size())
                .mapToObj(index -> findSuccessors(graph, index))
                .toArray(int[][]::new);
        statesBefore = kinds.statesBefore;
        resultStates = kinds.resultStates;
        nextReadKinds = kinds.readKinds;
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int index = code.size() - 1; index >= 0; index--) {
                changed |= propagateReadsBackward(index);
            }
        }
    }

    /**
     * Returns the type of {@code register} before the instruction at {@code index}: {@code I}, {@code F}, {@code J},
     * {@code D}, {@code L}, {@link #HIGH_HALF} or {@link #UNKNOWN}.
     */
    public char getTypeBefore(int index, int register) {
        int[] registers = statesBefore[index];
        int kinds = registers == null ? RegisterKinds.CONFLICT : registers[register] & RegisterKinds.MASK;
        if (kinds == RegisterKinds.HIGH_HALF) {
            return HIGH_HALF;
        }
        int preferredKind = nextReadKinds[index][register];
        if (preferredKind == 0 && Integer.bitCount(kinds) > 1) {
            // A dead constant keeps the type of the nearest preceding instruction that writes its register.
            int definition = index - 1;
            while (definition >= 0 && code.getDestination(definition) != register) {
                definition--;
            }
            preferredKind = definition < 0 ? 0 : RegisterKinds.of(getResultType(definition));
        }
        return selectType(kinds, preferredKind);
    }

    /** Returns the type that the instruction at {@code index} writes to its destination register. */
    public char getResultType(int index) {
        int kinds = resultStates[index] & RegisterKinds.MASK;
        int preferredKind = findReadKindAfter(index, code.getDestination(index));
        if (preferredKind == 0 && Integer.bitCount(kinds) > 1) {
            preferredKind = code.isMove(index)
                    ? RegisterKinds.of(getTypeBefore(index, code.getSources(index)[0]))
                    : hints.apply(index)
                            .chars()
                            .map(type -> RegisterKinds.of((char) type))
                            .findFirst()
                            .orElse(0);
        }
        return selectType(kinds, preferredKind);
    }

    private static char selectType(int kinds, int preferredKind) {
        int candidates = (kinds & preferredKind) == 0 ? kinds : preferredKind;
        return (char) VALUE_TYPES
                .chars()
                .filter(type -> (RegisterKinds.of((char) type) & candidates) != 0)
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Returns whether {@code nextReadKinds[index]} changed. An entry is set at most once, so the analysis terminates. */
    private boolean propagateReadsBackward(int index) {
        int[] readKinds = nextReadKinds[index];
        boolean changed = false;
        for (int register = 0; register < readKinds.length; register++) {
            if (readKinds[register] == 0 && register != code.getDestination(index)) {
                readKinds[register] = findReadKindAfter(index, register);
                changed |= readKinds[register] != 0;
            }
        }
        if (code.isMove(index) && readKinds[code.getSources(index)[0]] == 0) {
            readKinds[code.getSources(index)[0]] = findReadKindAfter(index, code.getDestination(index));
            changed |= readKinds[code.getSources(index)[0]] != 0;
        }
        return changed;
    }

    private int findReadKindAfter(int index, int register) {
        for (int successor : successors[index]) {
            if (nextReadKinds[successor][register] != 0) {
                return nextReadKinds[successor][register];
            }
        }
        return 0;
    }

    private int[] findSuccessors(RegisterFlowGraph graph, int index) {
        IntStream.Builder indexes = IntStream.builder();
        if (code.canContinue(index) && index + 1 < code.size()) {
            indexes.add(index + 1);
        }
        Arrays.stream(code.getTargets(index)).forEach(indexes);
        graph.getHandlers(index).forEach(indexes::add);
        return indexes.build().toArray();
    }
}
