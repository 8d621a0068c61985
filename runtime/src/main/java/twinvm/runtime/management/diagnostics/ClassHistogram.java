package twinvm.runtime.management.diagnostics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.heap.SpaceDescriptor;

/** The number and total size of the objects of each class, like the output of {@code jmap -histo}. */
final class ClassHistogram {
    /** The objects of one class. */
    record Row(String className, long objects, long bytes) {}

    private static final class Counters {
        long objects;
        long words;
    }

    private ClassHistogram() {}

    /** One row for each class, the largest first. It excludes boot objects and includes unreachable ones. */
    static List<Row> of(Heap heap) {
        Map<Shape, Counters> countersByShape = new HashMap<>();
        heap.forEachObject(ref -> {
            if (!heap.getSpace(ref).equals(SpaceDescriptor.BOOT)) {
                Counters counters = countersByShape.computeIfAbsent(heap.getShape(ref), shape -> new Counters());
                counters.objects++;
                counters.words += heap.getSizeInWords(ref);
            }
        });
        List<Row> rows = new ArrayList<>();
        countersByShape.forEach((shape, counters) ->
                rows.add(new Row(shape.getName(), counters.objects, ObjectLayout.toBytes(counters.words))));
        rows.sort(Comparator.comparingLong(Row::bytes).reversed().thenComparing(Row::className));
        return rows;
    }
}
