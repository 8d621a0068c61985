package twinvm.regvm.flow;

import org.jspecify.annotations.Nullable;

/** The {@link RegisterKinds} that a verifier has found at each reachable instruction, for {@link RegisterValueTypes}. */
public final class VerifiedKinds {
    final int[] @Nullable [] statesBefore;
    final int[] resultStates;
    final int[][] readKinds;

    public VerifiedKinds(RegisterCode code) {
        statesBefore = new int[code.size()][];
        resultStates = new int[code.size()];
        readKinds = new int[code.size()][code.getTotalRegisterCount()];
    }

    public void recordStatesBefore(int index, int[] states) {
        statesBefore[index] = states;
    }

    /** Records that the instruction accepts any of {@code kinds} in {@code register}. */
    public void recordRead(int index, int register, int kinds) {
        if (Integer.bitCount(kinds & RegisterKinds.MASK) == 1) {
            readKinds[index][register] = kinds & RegisterKinds.MASK;
        }
    }

    public void recordResult(int index, int state) {
        resultStates[index] = state;
    }
}
