package twinvm.dispatch.loop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import twinvm.dispatch.codegen.HiddenClassBuilder;
import twinvm.dispatch.codegen.LoopAssembler;
import twinvm.dispatch.isa.CallingConvention;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionSet;

/**
 * Selects superinstructions greedily: repeatedly the sequence that saves the most dispatches per byte that it adds to
 * the loop, until the loop reaches the host JIT's size limit. Every machine has that same budget.
 */
public final class SuperinstructionSelector {
    private static final int MAX_LENGTH = 6;

    /** A case can overlap the start of another, so this many of the best estimates are evaluated exactly. */
    private static final int EVALUATED_CANDIDATE_COUNT = 12;

    private final InstructionSet set;
    private final SequenceProfile profile;
    private final Map<List<Handler>, Integer> sizes = new HashMap<>();
    private final Map<List<Handler>, Label> cases = new LinkedHashMap<>();

    public SuperinstructionSelector(InstructionSet set, SequenceProfile profile) {
        this.set = set;
        this.profile = profile;
        LoopCases.listCases(set, Map.of()).forEach(single -> cases.put(single.handlers(), new Label()));
    }

    /** The superinstructions, most valuable first. */
    public List<List<Handler>> select() {
        List<List<Handler>> selected = new ArrayList<>();
        for (List<Handler> best; (best = findBestCandidate(measureRemainingBytes())) != null; ) {
            cases.put(best, new Label());
            sizes.clear();
            if (measureRemainingBytes() < 0) {
                cases.remove(best);
                break;
            }
            selected.add(best);
        }
        return selected;
    }

    private int measureRemainingBytes() {
        return HiddenClassBuilder.HUGE_METHOD_LIMIT
                - 1
                - LoopCases.measureLoop(
                        set, LoopCases.listCases(set, profile.predictWeights(cases.keySet(), MAX_LENGTH)));
    }

    /** The lines of the {@linkplain InstructionSet#openCaseProfile case profile}, for the cases selected so far. */
    public List<String> formatCaseProfile() {
        Map<List<Handler>, Integer> plainWeights = profile.predictWeights(cases.keySet(), 1);
        List<String> lines = new ArrayList<>();
        profile.predictWeights(cases.keySet(), MAX_LENGTH).forEach((sequence, weight) -> {
            int plainWeight = plainWeights.getOrDefault(sequence, 0);
            if (sequence.size() > 1 || Math.max(plainWeight, weight) >= DecisionTree.MIN_LEAF_WEIGHT) {
                String names = sequence.stream().map(Handler::toString).collect(Collectors.joining(" "));
                lines.add(plainWeight + " " + weight + " " + names);
            }
        });
        return lines;
    }

    /** The dispatches per instruction that {@code other} needs with the cases selected so far. */
    public double predictDispatches(SequenceProfile other) {
        return other.predictDispatches(cases.keySet(), MAX_LENGTH, null);
    }

    private @Nullable List<Handler> findBestCandidate(int remainingBytes) {
        Map<List<Handler>, Double> estimatedGains = new LinkedHashMap<>();
        double before = profile.predictDispatches(cases.keySet(), MAX_LENGTH, (upcoming, covered, caseLength) -> {
            for (int length = caseLength + 1; length <= upcoming.size(); length++) {
                estimatedGains.merge(upcoming.subList(0, length), covered[length] - covered[caseLength], Double::sum);
            }
        });
        Map<List<Handler>, Double> exactGains = new LinkedHashMap<>();
        estimatedGains.replaceAll(
                (sequence, saved) -> estimateSize(sequence) <= remainingBytes ? saved / estimateSize(sequence) : 0);
        estimatedGains.entrySet().stream()
                .filter(candidate -> candidate.getValue() > 0)
                .sorted(Map.Entry.<List<Handler>, Double>comparingByValue().reversed())
                .limit(EVALUATED_CANDIDATE_COUNT)
                .map(candidate -> List.copyOf(candidate.getKey()))
                .forEach(sequence ->
                        exactGains.put(sequence, (before - predictDispatchesWith(sequence)) / estimateSize(sequence)));
        return exactGains.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private double predictDispatchesWith(List<Handler> sequence) {
        cases.put(sequence, new Label());
        double dispatches = predictDispatches(profile);
        cases.remove(sequence);
        return dispatches;
    }

    private int estimateSize(List<Handler> sequence) {
        return sizes.computeIfAbsent(sequence, this::measureCase);
    }

    private int measureCase(List<Handler> sequence) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        CallingConvention convention = set.getCallingConvention();
        LoopAssembler code = new LoopAssembler(size, convention.getFramePointerLocal());
        convention.emitCaseBarrier(code, Short.MAX_VALUE);
        new CaseGenerator(code, convention, new SharedTails(), false).generate(sequence, cases);
        return size.getMinSize() + DecisionTree.NODE_BYTES + LoopGenerator.PC_BARRIER_BYTES;
    }
}
