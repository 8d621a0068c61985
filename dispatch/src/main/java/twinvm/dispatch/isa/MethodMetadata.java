package twinvm.dispatch.isa;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.SourcePosition;

/** What a machine knows about one method besides its handlers. An index is that of an encoded instruction. */
public interface MethodMetadata {
    /** The frame slots that hold references before the instruction at {@code index}. */
    BitSet getReferenceMap(int index);

    /** The frame slots that hold references while the callee of the instruction at {@code index} runs. */
    default BitSet getReferenceMapDuringCall(int index) {
        return getReferenceMap(index);
    }

    /** The stack trace elements for {@code index}, innermost first if methods were inlined. */
    List<SourcePosition> getSourcePositions(int index);

    /** The inlined method that the instruction at {@code index} came from, or null. */
    default @Nullable GuestMethod findInlinedMethod(int index) {
        return null;
    }

    /** Whether the method holds a monitor that its own exception handlers do not release. */
    default boolean holdsMonitor() {
        return false;
    }

    /** The frame slot of a {@linkplain FrameDisplay cell}: a local variable, an operand stack entry or a register. */
    int getSlot(int cell);

    CodeListing disassemble();
}
