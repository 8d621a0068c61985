package twinvm.workbench.trace;

import java.util.List;
import twinvm.runtime.heap.CollectionReport;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.heap.SpaceUsage;
import twinvm.runtime.management.DataAreas;

/**
 * The recorded history of one machine's heap.
 *
 * @param spaces the collector's spaces, in display order
 * @param objects the objects that the recorded code referenced; the object id is the index plus 1
 * @param usage the occupancy of each space, including library objects
 * @param occupancy the addresses in use in the free-list spaces
 * @param areas the occupancy of the data areas outside the heap
 * @param scans the positions at which the recorded reachability becomes current or outdated
 */
public record HeapHistory(
        List<SpaceDescriptor> spaces,
        List<ObjectHistory> objects,
        List<Pause> collections,
        List<Usage> usage,
        List<Occupancy> occupancy,
        List<AreaUsage> areas,
        List<ScanState> scans) {

    /**
     * Words that are in use from {@code position} until the next collection.
     *
     * @param collectionCount the number of earlier collections. The first element with each count has all that was in
     *     use at that time, and each later one adds allocations
     */
    public record Occupancy(int position, int collectionCount, List<Extent> extents) {}

    /** The words from {@code start} inclusive to {@code end} exclusive, of which {@code usedWords} are in objects. */
    public record Extent(int start, int end, int usedWords) {}

    /** The occupancy of the data areas from {@code position} until the next change. */
    public record AreaUsage(int position, List<DataAreas.Usage> areas) {}

    /** Unless {@code current}, retainers and changes by library code are recorded only up to {@code position - 1}. */
    public record ScanState(int position, boolean current) {}

    /** The occupancy of the spaces from {@code position} until the next change. */
    public record Usage(int position, List<SpaceUsage> spaces) {}

    /** A collection that ran during the step that ends at {@code position}. */
    public record Pause(int position, CollectionReport report) {}

    public ObjectHistory getObject(int objectId) {
        return objects.get(objectId - 1);
    }
}
