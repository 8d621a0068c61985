package twinvm.workbench.trace;

import java.util.List;
import twinvm.runtime.classes.GuestClass;

/**
 * The recorded history of a class in the method area.
 *
 * @param application whether it is an application class; for a library class, only the loading is recorded
 * @param stateChanges the first element is the loading of the class
 * @param staticNames the field names of the values in {@code statics}
 * @param unloadedPosition the first position at which the class is unloaded, or {@link TraceStep#NONE}
 */
public record ClassHistory(
        String name,
        boolean application,
        String superclass,
        List<StateChange> stateChanges,
        List<String> staticNames,
        List<ContentSnapshot> statics,
        List<Constant> constants,
        int unloadedPosition) {

    /** The class is in {@code state} from {@code position} until the next change. */
    public record StateChange(int position, GuestClass.State state) {}

    /**
     * A symbolic reference or a numeric constant in the code of the class.
     *
     * @param poolIndex the index in the class file's constant pool; 0 for a class from a dex file
     * @param symbol the kind and the name, such as {@code Method Man.work()I}
     * @param resolvedPosition the first position at which it is resolved, or {@link TraceStep#NONE}
     * @param target the result of resolution, such as {@code vtable[5]}
     */
    public record Constant(int poolIndex, String symbol, int resolvedPosition, String target) {}
}
