package twinvm.workbench.run;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.threads.GuestThread;
import twinvm.workbench.Predictor;

/**
 * Simulates every {@link Predictor} on an interpreter that has one handler for each opcode and makes one dispatch for
 * each instruction. An instruction is recorded when it ends, because a restarted instruction starts more than once.
 */
public final class PredictorSimulator implements Probe {
    private static final int OPCODE_COUNT = 1 << Byte.SIZE;
    private static final int NO_OPCODE = OPCODE_COUNT;

    /** Odd, so distinct histories keep distinct keys. It separates the periodic ones that {@link Long#hashCode} merges. */
    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final int[] targetByOpcode = new int[OPCODE_COUNT + 1];
    private final Map<Long, Integer> targetByHistory = new HashMap<>();
    private final long[] mispredictions = new long[Predictor.values().length];
    private int previousOpcode = NO_OPCODE;

    /** The last eight opcodes, the latest in the low byte. */
    private long history;

    public PredictorSimulator() {
        Arrays.fill(targetByOpcode, NO_OPCODE);
    }

    @Override
    public void beforeInstruction(GuestThread thread, DecodedInstruction instruction) {}

    @Override
    public void afterInstruction(GuestThread thread, DecodedInstruction instruction) {
        recordInstruction(instruction);
    }

    @Override
    public void afterException(DecodedInstruction instruction) {
        recordInstruction(instruction);
    }

    private void recordInstruction(DecodedInstruction instruction) {
        if (instruction.isCounted()) {
            recordDispatch(instruction.getOpcode().value());
        }
    }

    /** Checks each prediction against {@code opcode}, from 0 to 255, and then updates the predictors. */
    void recordDispatch(int opcode) {
        Integer historyTarget = targetByHistory.put(history * HASH_MULTIPLIER, opcode);
        checkPrediction(Predictor.SWITCH_BTB, previousOpcode, opcode);
        checkPrediction(Predictor.THREADED_BTB, targetByOpcode[previousOpcode], opcode);
        checkPrediction(Predictor.HISTORY, historyTarget == null ? NO_OPCODE : historyTarget, opcode);
        targetByOpcode[previousOpcode] = opcode;
        previousOpcode = opcode;
        history = history << Byte.SIZE | opcode;
    }

    @SuppressWarnings("EnumOrdinal") // the array is indexed by this enum alone
    private void checkPrediction(Predictor predictor, int predicted, int actual) {
        mispredictions[predictor.ordinal()] += predicted == actual ? 0 : 1;
    }

    /** The mispredictions so far, for every predictor. */
    public Map<Predictor, Long> getMispredictions() {
        Map<Predictor, Long> counts = new EnumMap<>(Predictor.class);
        for (int i = 0; i < mispredictions.length; i++) {
            counts.put(Predictor.values()[i], mispredictions[i]);
        }
        return Collections.unmodifiableMap(counts);
    }
}
