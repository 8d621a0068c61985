package twinvm.runtime.ops;

import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.classes.MethodTables;
import twinvm.runtime.trap.Expanded;
import twinvm.runtime.trap.Leaf;

/** The operations that depend on an object's class: type tests and method selection. */
public final class TypeOps {
    private TypeOps() {}

    @Leaf
    public static boolean isInstance(MethodArea methodArea, int[] memory, int object, GuestClass type) {
        return object != 0 && methodArea.getClassOf(memory, object).isSubtypeOf(type);
    }

    /** {@link #isInstance} as a frame holds it. */
    @Leaf
    public static int instanceOf(MethodArea methodArea, int[] memory, int object, GuestClass type) {
        return isInstance(methodArea, memory, object, type) ? 1 : 0;
    }

    /** Null passes every cast. */
    @Expanded
    public static void checkCast(MethodArea methodArea, int[] memory, int object, GuestClass type) {
        if (!canCast(methodArea, memory, object, type)) {
            throw CastMessage.createError(methodArea.getClassOf(memory, object), type);
        }
    }

    @Leaf
    public static boolean canCast(MethodArea methodArea, int[] memory, int object, GuestClass type) {
        return object == 0 || methodArea.getClassOf(memory, object).isSubtypeOf(type);
    }

    @Expanded
    public static GuestMethod selectDirect(int receiver, GuestMethod method) {
        FieldOps.checkNonNull(receiver);
        return method;
    }

    @Expanded
    public static GuestMethod selectVirtual(MethodArea methodArea, int[] memory, int receiver, int tableIndex) {
        FieldOps.checkNonNull(receiver);
        return methodArea.getClassOf(memory, receiver).virtualTable[tableIndex];
    }

    public static GuestMethod selectInterface(MethodArea methodArea, int[] memory, int receiver, GuestMethod declared) {
        return MethodTables.selectInterface(methodArea.getClassOf(memory, FieldOps.requireNonNull(receiver)), declared);
    }
}
