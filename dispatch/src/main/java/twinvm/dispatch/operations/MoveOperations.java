package twinvm.dispatch.operations;

import static twinvm.dispatch.operations.Operation.*;

/** Loads, stores and moves. They are identity functions: the handler's source and sink give them their meaning. */
final class MoveOperations {
    private MoveOperations() {}

    @Implements(MOVE)
    static int move(int value) {
        return value;
    }

    @Implements(MOVE_WIDE)
    static long moveWide(long value) {
        return value;
    }

    /** The operand stack shuffles, whose handlers define the permutation. */
    @Implements(SHUFFLE)
    static void shuffle() {}
}
