package twinvm.dispatch.operations;

import static twinvm.dispatch.operations.Operation.*;

import twinvm.runtime.heap.Root;

/** Constants. */
final class ConstantOperations {
    private ConstantOperations() {}

    @Implements(LOAD_CONSTANT)
    static int loadConstant(int value) {
        return value;
    }

    @Implements(LOAD_CONSTANT_WIDE)
    static long loadConstantWide(long value) {
        return value;
    }

    /** A string or a class. The collector moves it, so the code holds a root rather than an address. */
    @Implements(LOAD_CONSTANT_OBJECT)
    static int loadConstantObject(Root object) {
        return object.ref;
    }
}
