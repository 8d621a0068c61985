package twinvm.lecture.lesson;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import twinvm.workbench.Category;
import twinvm.workbench.HeapCounts;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.trace.ClassHistory;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.ObjectHistory;
import twinvm.workbench.trace.TraceStep;

/**
 * The metrics of one machine's run that a lesson's template can reference, as in
 * <code>{{copy.stack.methods.work.instructions}}</code>. The component names of these records are the documented
 * template keys.
 *
 * @param methods the application methods by simple name; of several with one name, the most executed
 * @param printed for each output line of the form {@code key: value}, the value by key
 * @param objects the objects that the application allocated inside the window, by simple class name
 * @param targets the resolution result of each method or field reference, by member name
 * @param dispatches the final value of the stepper's dispatch counter
 * @param throwCost the number of library instructions in the first step that threw
 */
record LessonMetrics(
        Map<String, MethodMetrics> methods,
        HeapCounts heap,
        Map<String, String> printed,
        Map<String, ObjectMetrics> objects,
        Map<String, String> targets,
        long threadSwitches,
        long dispatches,
        long throwCost) {

    /**
     * The counters of a method.
     *
     * @param moves the number of executed instructions that only copy a value
     */
    record MethodMetrics(long calls, long instructions, long codeBytes, long moves, long frameWrites) {}

    /**
     * The objects of one class. {@code promotedIn} and {@code age} describe the first of them.
     *
     * @param promotedIn the number of the collection that promoted it, from 0 as in the stepper and the log; or -1
     * @param age its age at its last location
     */
    record ObjectMetrics(int count, int promotedIn, int age) {}

    static LessonMetrics of(MachineTrace trace) {
        List<TraceStep> steps = trace.steps();
        return new LessonMetrics(
                indexByName(
                        trace.run().methods().stream(),
                        method -> getMemberName(method.name()),
                        LessonMetrics::toMethodMetrics),
                trace.run().heap(),
                indexByName(
                        trace.output().stream()
                                .map(MachineTrace.OutputChunk::text)
                                .collect(Collectors.joining())
                                .lines()
                                .filter(line -> line.matches("\\w+: .*")),
                        line -> line.split(": ", 2)[0],
                        line -> line.split(": ", 2)[1]),
                trace.heap().objects().stream()
                        .filter(ObjectHistory::isAllocatedByApplication)
                        .collect(Collectors.groupingBy(
                                ObjectHistory::type,
                                Collectors.collectingAndThen(Collectors.toList(), LessonMetrics::toObjectMetrics))),
                indexByName(
                        trace.classes().stream()
                                .flatMap(type -> type.constants().stream())
                                .filter(constant -> !constant.target().isEmpty()),
                        constant -> getMemberName(constant.symbol()),
                        ClassHistory.Constant::target),
                IntStream.range(1, steps.size())
                        .filter(index -> steps.get(index).thread()
                                != steps.get(index - 1).thread())
                        .count(),
                steps.stream().filter(TraceStep::isCounted).count(),
                steps.stream()
                        .filter(step -> step.thrown() != 0)
                        .mapToLong(TraceStep::libraryInstructions)
                        .findFirst()
                        .orElse(0));
    }

    private static <T, V> Map<String, V> indexByName(Stream<T> items, Function<T, String> name, Function<T, V> value) {
        return items.collect(Collectors.toMap(name, value, (first, later) -> first));
    }

    private static String getMemberName(String qualified) {
        return qualified.substring(qualified.lastIndexOf('.') + 1).split("[(:]", 2)[0];
    }

    private static MethodMetrics toMethodMetrics(MethodCounts method) {
        return new MethodMetrics(
                method.calls(),
                method.counts().instructions(),
                method.counts().codeBytes(),
                method.counts().of(Category.MOVE),
                method.counts().frameWrites());
    }

    private static ObjectMetrics toObjectMetrics(List<ObjectHistory> objects) {
        List<ObjectHistory.Location> locations = objects.getFirst().locations();
        int promotedIn = locations.stream()
                .filter(location -> location.promotionReason() != null)
                .mapToInt(ObjectHistory.Location::collection)
                .findFirst()
                .orElse(-1);
        return new ObjectMetrics(objects.size(), promotedIn, locations.getLast().age());
    }
}
