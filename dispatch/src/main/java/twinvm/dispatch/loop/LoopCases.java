package twinvm.dispatch.loop;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionSet;

/**
 * The cases of a main loop: each handler that is not rare, and optionally the instruction set's superinstructions.
 * {@link SuperinstructionSelector} writes the {@linkplain InstructionSet#openCaseProfile profile} that names those.
 */
public final class LoopCases {
    private static final int WEIGHT_COLUMNS = 2;

    private LoopCases() {}

    /** The cases that the instruction set's profile gives, in order of case number. */
    static List<LoopCase> listCases(InstructionSet set, boolean superinstructions) {
        Map<List<Handler>, Integer> weights = new LinkedHashMap<>();
        for (String line : readProfile(set)) {
            String[] columns = line.split(" ");
            List<Handler> sequence = new ArrayList<>();
            for (int i = WEIGHT_COLUMNS; i < columns.length; i++) {
                sequence.add(Objects.requireNonNull(
                        set.findHandler(columns[i]), "unknown handler in case profile: " + columns[i]));
            }
            if (superinstructions || sequence.size() == 1) {
                weights.put(sequence, Integer.parseInt(columns[superinstructions ? 1 : 0]));
            }
        }
        return listCases(set, weights);
    }

    /** The cases in {@code weights} and all other single ones, by ascending weight, as {@link DecisionTree} needs. */
    static List<LoopCase> listCases(InstructionSet set, Map<List<Handler>, Integer> weights) {
        List<LoopCase> cases = new ArrayList<>();
        for (Handler handler : set.getHandlers()) {
            if (!handler.getTemplate().isRare() && !weights.containsKey(List.of(handler))) {
                cases.add(new LoopCase(List.of(handler), 0));
            }
        }
        weights.forEach((sequence, weight) -> cases.add(new LoopCase(sequence, weight)));
        cases.sort(Comparator.comparingInt(LoopCase::weight));
        return cases;
    }

    private static List<String> readProfile(InstructionSet set) {
        try (InputStream in = set.openCaseProfile()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The size in bytes of the largest main loop of an instruction set. */
    public static int measureLargestLoop(InstructionSet set) {
        return measureLoop(set, listCases(set, true));
    }

    /** The size in bytes of a main loop of {@code cases} that counts instructions and dispatches. */
    static int measureLoop(InstructionSet set, List<LoopCase> cases) {
        return new LoopClass(set, CountingMode.INSTRUCTIONS_AND_DISPATCHES, cases, LoopKind.SUPER).measureSize();
    }
}
