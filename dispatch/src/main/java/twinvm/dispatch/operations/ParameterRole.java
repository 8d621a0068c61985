package twinvm.dispatch.operations;

import java.util.Map;
import org.objectweb.asm.Type;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.threads.GuestThread;

/** What supplies a parameter of an operation. The parameter's type determines it. */
public enum ParameterRole {
    /** A primitive value, from the location that the opcode table gives. */
    OPERAND,
    /** The current {@link GuestThread}. */
    THREAD,
    HEAP,
    METHOD_AREA,
    /** The heap's words, an {@code int[]}. */
    MEMORY,
    /** The values of the instruction's argument list, a {@code long[]}. */
    ARGUMENTS,
    /** Any other object: the instruction's resolved constant. */
    CONSTANT;

    private static final Map<Type, ParameterRole> BY_TYPE = Map.of(
            Type.getType(GuestThread.class), THREAD,
            Type.getType(Heap.class), HEAP,
            Type.getType(MethodArea.class), METHOD_AREA,
            Type.getType(int[].class), MEMORY,
            Type.getType(long[].class), ARGUMENTS);

    static ParameterRole of(Type type) {
        return type.getSort() < Type.ARRAY ? OPERAND : BY_TYPE.getOrDefault(type, CONSTANT);
    }
}
