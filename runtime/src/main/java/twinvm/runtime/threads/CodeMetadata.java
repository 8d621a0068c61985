package twinvm.runtime.threads;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;

/** The metadata of a method's code that the runtime needs. A {@code pc} may be any address within an instruction. */
public interface CodeMetadata {
    /**
     * An entry of the exception table.
     *
     * @param catchType an internal name, or null to catch everything
     */
    record ExceptionHandler(@Nullable String catchType, int pc) {}

    GuestMethod getMethod();

    /** The slots of the frame that hold references when the instruction starts. */
    BitSet getReferenceSlots(int pc);

    /** Where the instruction came from, innermost first if methods were inlined. */
    List<SourcePosition> getSourcePositions(int pc);

    /** The handlers that cover the instruction, in the order to try them. */
    List<ExceptionHandler> getExceptionHandlers(int pc);

    /** Whether the frame holds a synchronized method's monitor that no handler of its own would release. */
    boolean holdsMonitorAt(int pc);

    /** The address of the instruction after this one. */
    int getNextPc(int pc);
}
