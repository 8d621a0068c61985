package twinvm.regvm.flow;

import java.util.BitSet;
import java.util.function.IntFunction;

/**
 * Liveness analysis of registers. An optimizer removes {@code x = null} if {@code x} is not read again, so a dead
 * register must not keep its object reachable.
 */
public final class RegisterLiveness {
    private final RegisterCode code;
    private final RegisterFlowGraph graph;
    private final BitSet[] liveAtJoin;
    private final IntFunction<BitSet> keptRegisters;

    /** {@code keptRegisters} maps an instruction index to registers that count as read while that instruction runs. */
    public RegisterLiveness(RegisterCode code, RegisterFlowGraph graph, IntFunction<BitSet> keptRegisters) {
        this.keptRegisters = keptRegisters;
        this.code = code;
        this.graph = graph;
        this.liveAtJoin = new BitSet[code.size()];
        BitSet joins = graph.joins;
        for (int join = 0; join >= 0; join = joins.nextSetBit(join + 1)) {
            liveAtJoin[join] = new BitSet();
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int join = joins.length() - 1; join >= 0; join = joins.previousSetBit(join - 1)) {
                BitSet live = getLiveIn(join, true);
                changed |= !live.equals(liveAtJoin[join]);
                liveAtJoin[join] = live;
            }
        }
    }

    /** The registers that are live when an instruction starts, with or without those that only it reads. */
    public BitSet getLiveIn(int index, boolean withSources) {
        int nextJoin = graph.joins.nextSetBit(index + 1);
        BitSet live = new BitSet();
        if (nextJoin >= 0) {
            live.or(liveAtJoin[nextJoin]);
        }
        for (int later = (nextJoin < 0 ? code.size() : nextJoin) - 1; later >= index; later--) {
            applyBackward(later, live, later > index || withSources);
        }
        return live;
    }

    private void applyBackward(int index, BitSet live, boolean withSources) {
        if (!code.canContinue(index)) {
            live.clear();
        }
        for (int target : code.getTargets(index)) {
            live.or(liveAtJoin[target]);
        }
        if (code.getDestination(index) != RegisterCode.NO_REGISTER) {
            live.clear(code.getDestination(index), code.getDestination(index) + (code.writesPair(index) ? 2 : 1));
        }
        live.or(keptRegisters.apply(index));
        for (int handler : graph.getHandlers(index)) {
            // Throwing writes the exception register, so a handler does not read its earlier value.
            int exception = code.getExceptionRegister();
            boolean isExceptionDead = exception != RegisterCode.NO_REGISTER && !live.get(exception);
            live.or(liveAtJoin[handler]);
            if (isExceptionDead) {
                live.clear(exception);
            }
        }
        for (int i = 0; withSources && i < code.getSources(index).length; i++) {
            live.set(code.getSources(index)[i]);
        }
    }
}
