package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.Trace;
import twinvm.workbench.trace.TraceStep;

/**
 * Computes the synchronization points of two traces: for each step of the aligned trace, the corresponding position of
 * the reference trace.
 *
 * <p>Every instruction has a site, the source bytecode instruction that it implements. The site does not identify the
 * loop iteration, and the translator moves, rewrites and eliminates code, so steps are matched by their values too, in
 * tiers: calls, then computations and branches, then effects whose values differ, and finally moves. Each tier searches
 * only between the matches of the earlier tiers.
 */
final class TraceAligner {
    /** Bounds the search for the matching execution of a move in a loop. */
    private static final int MAX_CANDIDATES = 16;

    private final StepKeys reference;
    private final StepKeys aligned;
    private final List<CommonSubsequence> tiers;
    private final Map<StepKeys.SiteKey, List<Integer>> referenceStepsBySite = new HashMap<>();
    private final int[] matches;

    private TraceAligner(MachineTrace referenceTrace, MachineTrace alignedTrace) {
        reference = new StepKeys(referenceTrace);
        aligned = new StepKeys(alignedTrace);
        tiers = List.of(
                createTier(StepKeys::createCallKey),
                createTier(StepKeys::createValueKey),
                createTier(StepKeys::createEffectKey));
        for (int step = 0; step < reference.getStepCount(); step++) {
            referenceStepsBySite
                    .computeIfAbsent(reference.createSiteKey(step), _ -> new ArrayList<>())
                    .add(step);
        }
        matches = new int[aligned.getStepCount()];
        Arrays.fill(matches, TraceStep.NONE);
    }

    private CommonSubsequence createTier(BiFunction<StepKeys, Integer, @Nullable Object> createKey) {
        return new CommonSubsequence(
                reference.getStepCount(),
                step -> createKey.apply(reference, step),
                step -> createKey.apply(aligned, step));
    }

    /** Returns the {@link Trace#syncPoints}. If {@code endsAtLastMatch} is true, they omit the unmatched steps after it. */
    static int[] of(MachineTrace reference, MachineTrace aligned, boolean endsAtLastMatch) {
        TraceAligner aligner = new TraceAligner(reference, aligned);
        aligner.matchSteps(0, 0, aligned.steps().size(), 0, reference.steps().size());
        return aligner.computeSyncPoints(endsAtLastMatch);
    }

    /**
     * Matches the aligned steps in {@code [alignedStart, alignedEnd)} to reference steps in {@code [referenceStart,
     * referenceEnd)}.
     */
    private void matchSteps(int tier, int alignedStart, int alignedEnd, int referenceStart, int referenceEnd) {
        if (alignedStart == alignedEnd || referenceStart == referenceEnd) {
            return;
        } else if (tier == tiers.size()) {
            matchRemainingSteps(alignedStart, alignedEnd, referenceStart, referenceEnd);
            return;
        }
        int firstUnmatched = alignedStart;
        int cursor = referenceStart;
        for (CommonSubsequence.Match match :
                tiers.get(tier).findMatches(alignedStart, alignedEnd, referenceStart, referenceEnd)) {
            matches[match.alignedStep()] = match.referenceStep();
            matchSteps(tier + 1, firstUnmatched, match.alignedStep(), cursor, match.referenceStep());
            firstUnmatched = match.alignedStep() + 1;
            cursor = match.referenceStep() + 1;
        }
        matchSteps(tier + 1, firstUnmatched, alignedEnd, cursor, referenceEnd);
    }

    /** Matches greedily the steps that can do the work of an instruction of another role, as a folded constant does. */
    private void matchRemainingSteps(int alignedStart, int alignedEnd, int referenceStart, int referenceEnd) {
        int cursor = referenceStart;
        for (int step = alignedStart; step < alignedEnd; step++) {
            AlignmentRole role = aligned.getRole(step);
            if (!role.isEffect() && role != AlignmentRole.RESULT) {
                matches[step] = findSameWork(step, cursor, referenceEnd);
                cursor = Math.max(cursor, matches[step] + 1);
            }
        }
    }

    private int findSameWork(int step, int cursor, int referenceEnd) {
        List<Integer> candidates = referenceStepsBySite.getOrDefault(aligned.createSiteKey(step), List.of());
        return IntStream.iterate(
                        CommonSubsequence.findFirstFrom(candidates, cursor),
                        found -> found < referenceEnd,
                        found -> CommonSubsequence.findFirstFrom(candidates, found + 1))
                .limit(MAX_CANDIDATES)
                .filter(candidate -> isSameWork(step, candidate))
                .findFirst()
                .orElse(TraceStep.NONE);
    }

    /**
     * An equal site is not sufficient: a pass gives the instructions that it adds the site of an adjacent instruction,
     * and may move an instruction to another iteration.
     */
    private boolean isSameWork(int step, int candidate) {
        InstructionView instruction = aligned.getInstruction(step);
        InstructionView other = reference.getInstruction(candidate);
        AlignmentRole role = aligned.getRole(step);
        AlignmentRole otherRole = reference.getRole(candidate);
        if (role == AlignmentRole.GOTO || otherRole == AlignmentRole.GOTO) {
            return role == otherRole;
        }
        if (role == AlignmentRole.COMPUTE
                && instruction.opcode().getCategory() != other.opcode().getCategory()) {
            return false;
        }
        if (instruction.writes().length == 0 || other.writes().length == 0) {
            return role == otherRole;
        }
        List<String> results = aligned.formatResults(step);
        List<String> otherResults = reference.formatResults(candidate);
        return results.isEmpty() ? otherResults.isEmpty() : otherResults.containsAll(results);
    }

    private int[] computeSyncPoints(boolean endsAtLastMatch) {
        int count = matches.length;
        while (endsAtLastMatch && count > 1 && matches[count - 1] == TraceStep.NONE) {
            count--;
        }
        BitSet matched = new BitSet();
        Arrays.stream(matches).filter(match -> match != TraceStep.NONE).forEach(matched::set);
        int[] syncPoints = new int[count];
        int position = 0;
        for (int step = 0; step < count; step++) {
            position = Math.max(position, matches[step] + 1);
            boolean producesValue = aligned.getRole(step) == AlignmentRole.RESULT
                    || (matches[step] != TraceStep.NONE
                            && aligned.getInstruction(step).writes().length > 0);
            boolean resultFollows = step + 1 < count && aligned.getRole(step + 1) == AlignmentRole.RESULT;
            boolean storeFollows =
                    position < reference.getStepCount() && reference.getRole(position) == AlignmentRole.STORE;
            if (producesValue && !resultFollows && storeFollows && !matched.get(position)) {
                position++;
            }
            syncPoints[step] = position;
        }
        return syncPoints;
    }
}
