package twinvm.dispatch.loop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.isa.Handler;

/**
 * The execution counts of straight-line instruction sequences, in programs of equal weight. It predicts the number of
 * dispatches for a set of cases.
 */
public final class SequenceProfile {
    /** Instructions with a smaller share of their program are left out. */
    private static final double MIN_SHARE = 2e-6;

    /** An instruction, its share of its program, and the probability that its successor follows within one case. */
    private record Sample(Handler handler, double share, double fallThroughProbability) {}

    /** Receives each predicted dispatch, with the handlers that follow it. */
    interface Visitor {
        /** {@code covered[n]} is the share of instructions that a case of the first n handlers would execute. */
        void visitDispatch(List<Handler> sequence, double[] covered, int caseLength);
    }

    private final List<Sample> samples = new ArrayList<>();
    private final List<Handler> handlers = new ArrayList<>();
    private int programCount;

    /** Adds the counts of one program: for each of its methods, the executions of each instruction. */
    public void addProgram(Map<DecodedMethod, long[]> executions) {
        programCount++;
        double total =
                executions.values().stream().flatMapToLong(Arrays::stream).sum();
        executions.forEach((method, counts) -> {
            for (int i = 0; i < counts.length; i++) {
                Handler handler = method.getInstructions().get(i).getHandler();
                if (counts[i] / total >= MIN_SHARE) {
                    boolean joins = canPrecede(handler)
                            && i + 1 < counts.length
                            && counts[i + 1] / total >= MIN_SHARE
                            && canFollow(method.getInstructions().get(i + 1).getHandler());
                    double continues = joins ? Math.min(1, (double) counts[i + 1] / counts[i]) : 0;
                    samples.add(new Sample(handler, counts[i] / total, continues));
                    handlers.add(handler);
                }
            }
        });
    }

    /** The dispatches to each of {@code cases}, per thousand. */
    Map<List<Handler>, Integer> predictWeights(Set<List<Handler>> cases, int maxLength) {
        Map<List<Handler>, Double> shares = new HashMap<>();
        double total = programCount
                * predictDispatches(
                        cases,
                        maxLength,
                        (upcoming, covered, caseLength) ->
                                shares.merge(upcoming.subList(0, caseLength), covered[1], Double::sum));
        Map<List<Handler>, Integer> weights = new LinkedHashMap<>();
        cases.forEach(each -> weights.put(each, (int) Math.round(1000 * shares.getOrDefault(each, 0.0) / total)));
        return weights;
    }

    private static boolean canPrecede(Handler handler) {
        return canFollow(handler) && handler.canContinue() && !handler.isCall();
    }

    private static boolean canFollow(Handler handler) {
        return !handler.getTemplate().isRare();
    }

    /** The dispatches per executed instruction, if the longest of {@code cases} is always taken. */
    double predictDispatches(Set<List<Handler>> cases, int maxLength, @Nullable Visitor visitor) {
        double[] insideCase = new double[samples.size()];
        double[] covered = new double[maxLength + 1];
        double sum = 0;
        for (int i = 0; i < samples.size(); i++) {
            double starts = samples.get(i).share - insideCase[i];
            if (starts < MIN_SHARE / 2) {
                continue;
            }
            sum += starts;
            int run = 1;
            int caseLength = 1;
            covered[1] = starts;
            for (double reach = starts; run < maxLength && samples.get(i + run - 1).fallThroughProbability > 0; ) {
                reach *= samples.get(i + run - 1).fallThroughProbability;
                run++;
                covered[run] = covered[run - 1] + reach;
                caseLength = cases.contains(handlers.subList(i, i + run)) ? run : caseLength;
            }
            for (int n = 1; n < caseLength; n++) {
                insideCase[i + n] += covered[n + 1] - covered[n];
            }
            if (visitor != null) {
                visitor.visitDispatch(handlers.subList(i, i + run), covered, caseLength);
            }
        }
        return sum / programCount;
    }
}
