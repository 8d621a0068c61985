package twinvm.workbench.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.heap.PromotionReason;
import twinvm.runtime.heap.SpaceDescriptor;

/**
 * The recorded history of one object. A collection is identified by its index in {@link HeapHistory#collections}.
 *
 * @param type the simple name of its class
 * @param name the type and a sequence number, such as {@code Cat#2}; usually equal on all machines
 * @param visiblePosition the first position at which the recorded code references it
 * @param allocation null if it was allocated outside the recorded steps
 * @param locations the first element is where it was allocated or first referenced
 * @param unreachablePosition the first position at which it is known to be unreachable, or {@link TraceStep#NONE}
 * @param reclaimedIn the collection that reclaimed it, or {@link TraceStep#NONE}
 * @param fieldNames the names of its values if they are fields
 * @param retainers the changes of the last part of its shortest path from a root
 */
public record ObjectHistory(
        String type,
        String name,
        long sizeBytes,
        int visiblePosition,
        @Nullable Allocation allocation,
        List<Location> locations,
        int unreachablePosition,
        int reclaimedIn,
        ContentKind contentKind,
        List<String> fieldNames,
        List<ContentSnapshot> contents,
        List<Retainer> retainers) {

    /**
     * Whether an application instruction allocated it. Strings are excluded, because the constant pool owns literals.
     */
    public boolean isAllocatedByApplication() {
        return allocation != null && !allocation.byLibrary() && !type.equals("String");
    }

    /** The interpretation of {@link ContentSnapshot#values}. */
    public enum ContentKind {
        FIELDS,
        ELEMENTS,
        ENTRIES,
        /** Fields, of which the first is a weak or phantom referent. */
        WEAK_FIELDS
    }

    /** Where a {@link Retainer}'s path begins. */
    public enum RetainerKind {
        OBJECT,
        FRAME,
        STATIC_FIELD,
        /** The constants and class objects of a class loader. */
        CLASS_LOADER,
        /** Any other root, such as a thread or the finalizer's queue. */
        VM,
        UNREACHABLE
    }

    /**
     * The last part of the object's path from a root, from {@code position} until the next change.
     *
     * @param objectId the nearest recorded object on the path if {@code kind} is {@code OBJECT}; otherwise 0
     * @param links the references to follow, such as {@code .elementData} and {@code [70]}, after the name of the
     *     frame's method or the static field's class; empty if the contents of {@code objectId} show the reference
     */
    public record Retainer(int position, RetainerKind kind, int objectId, List<String> links) {}

    /** The object was allocated during {@code step}, by the instruction itself or by library code that it called. */
    public record Allocation(int step, boolean byLibrary) {}

    /**
     * The object's location after a collection.
     *
     * @param collection {@link TraceStep#NONE} for the initial location
     * @param address in words
     * @param promotionReason null unless the collection promoted the object
     */
    public record Location(
            int collection,
            SpaceDescriptor space,
            int address,
            int age,
            @Nullable PromotionReason promotionReason) {}
}
