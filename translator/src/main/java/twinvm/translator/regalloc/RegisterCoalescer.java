package twinvm.translator.regalloc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Merges the source and destination webs of each phi input and cast, most frequent first, unless they interfere. */
public final class RegisterCoalescer {
    private record Affinity(SsaInstruction from, SsaInstruction to, double frequency) implements Comparable<Affinity> {
        @Override
        public int compareTo(Affinity other) {
            return Double.compare(other.frequency, frequency);
        }
    }

    /** Loading a constant costs one instruction whether or not it is coalesced, so other moves take priority. */
    private static final double CONSTANT_DISCOUNT = 0.01;

    private RegisterCoalescer() {}

    /** Merges each cast with its operand even if both are live, for a target whose verifier does not track classes. */
    public static void mergeCasts(Webs webs) {
        for (SsaInstruction value : webs.values) {
            if (value.op == Op.CAST && !value.getOperand(0).isConstant()) {
                webs.getWeb(value.getOperand(0)).merge(webs.getWeb(value));
            }
        }
    }

    public static void run(SsaMethod method, Webs webs) {
        run(method, webs, (_, _) -> true);
    }

    /** {@code canMerge} takes an operand and its phi or cast. */
    public static void run(SsaMethod method, Webs webs, BiPredicate<SsaInstruction, SsaInstruction> canMerge) {

        List<Affinity> affinities = new ArrayList<>();
        for (SsaInstruction value : webs.values) {
            if (value.op == Op.CAST) {
                affinities.add(new Affinity(
                        value.getOperand(0), value, method.getFrequencies().getFrequency(value.getBlock())));
            }
            for (int i = 0; value.op == Op.PHI && i < value.getOperandCount(); i++) {
                SsaBlock from = value.getUseBlock(i);
                double frequency = method.getFrequencies().getEdgeFrequency(from, value.getBlock());
                SsaInstruction input = value.getOperand(i);
                affinities.add(new Affinity(input, value, frequency * (input.isConstant() ? CONSTANT_DISCOUNT : 1)));
            }
        }
        Collections.sort(affinities);
        for (Affinity affinity : affinities) {
            Web from = webs.getWeb(affinity.from);
            Web to = webs.getWeb(affinity.to);
            if (from != to && canMerge.test(affinity.from, affinity.to) && !from.interval.overlaps(to.interval)) {
                to.merge(from);
            }
        }
    }
}
