package twinvm.workbench.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.profiling.MethodProfile;
import twinvm.workbench.Category;
import twinvm.workbench.Counts;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.machines.ApiAdapters;

/** Aggregates an interpreter's per-instruction counters into the metrics of methods. */
final class CountsAggregator {
    private CountsAggregator() {}

    /** Adds an unloaded method to {@code totals}. A class that is loaded repeatedly keeps one row for each method. */
    static void accumulate(Map<String, MethodCounts> totals, MethodProfile profile) {
        MethodCounts method = toMethodCounts(profile);
        totals.merge(method.name(), method, CountsAggregator::mergeCounts);
    }

    private static MethodCounts mergeCounts(MethodCounts first, MethodCounts second) {
        Map<Integer, Long> executions = new LinkedHashMap<>(first.executions());
        second.executions().forEach((offset, count) -> executions.merge(offset, count, Long::sum));
        return new MethodCounts(
                first.name(),
                first.calls() + second.calls(),
                first.counts().plus(second.counts()),
                Collections.unmodifiableMap(executions));
    }

    /** The methods that ran, of the application or of the library, with the {@code unloaded} ones, hottest first. */
    static List<MethodCounts> aggregateMethods(
            List<MethodProfile> profiles, boolean application, Collection<MethodCounts> unloaded) {
        List<MethodCounts> methods = new ArrayList<>(unloaded);
        for (MethodProfile profile : profiles) {
            if (profile.code().getMethod().getOwner().isApplication() == application) {
                methods.add(toMethodCounts(profile));
            }
        }
        if (methods.size() > 1) {
            methods.sort(Comparator.comparingLong(
                            (MethodCounts method) -> -method.counts().instructions())
                    .thenComparing(MethodCounts::name));
        }
        return List.copyOf(methods);
    }

    static Counts sumCounts(List<MethodCounts> methods) {
        Counts sum = Counts.NONE;
        for (MethodCounts method : methods) {
            sum = sum.plus(method.counts());
        }
        return sum;
    }

    static Category getCategory(DecodedInstruction instruction) {
        return ApiAdapters.toCategory(instruction.getCategory());
    }

    private static MethodCounts toMethodCounts(MethodProfile profile) {
        DecodedMethod method = profile.code();
        Map<Integer, Long> byOffset = new LinkedHashMap<>();
        Map<Category, Long> categories = new EnumMap<>(Category.class);
        long instructions = 0;
        long bytesFetched = 0;
        long frameReads = 0;
        long frameWrites = 0;
        for (DecodedInstruction instruction : method.getInstructions()) {
            if (instruction.isCounted()) {
                long executionCount = profile.executions()[instruction.getOrdinal()];
                Category category = getCategory(instruction);
                byOffset.put(
                        instruction.getOffset(), byOffset.getOrDefault(instruction.getOffset(), 0L) + executionCount);
                categories.put(category, categories.getOrDefault(category, 0L) + executionCount);
                instructions += executionCount;
                bytesFetched += executionCount * instruction.getSize();
                frameReads += executionCount * instruction.countFrameReads();
                frameWrites += executionCount * instruction.countFrameWrites();
            }
        }
        long dispatches = Arrays.stream(profile.dispatches()).sum();
        Counts counts = new Counts(
                instructions,
                dispatches,
                byOffset.size(),
                method.getCodeSize(),
                bytesFetched,
                frameReads,
                frameWrites,
                categories);
        return new MethodCounts(
                method.getMethod().toString(), profile.calls(), counts, Collections.unmodifiableMap(byOffset));
    }
}
