package twinvm.dispatch.isa;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.SourcePosition;

/** The source position of each instruction of a method. It lives as long as the VM, so it is kept compact. */
public final class SourceMap {
    private final GuestMethod method;
    private final int[] offsets;
    private final int[] lines;
    private final Map<Integer, List<SourcePosition>> inlined;

    /**
     * @param offsets for each instruction, that of its JVM instruction, or -1; in a dex file, its own
     * @param lines for each instruction, its line, or -1
     * @param inlined the positions, innermost first, of the instructions that came from other methods
     */
    public SourceMap(GuestMethod method, int[] offsets, int[] lines, Map<Integer, List<SourcePosition>> inlined) {
        this.method = method;
        this.offsets = offsets;
        this.lines = lines;
        this.inlined = inlined;
    }

    /** The method that the instruction at {@code index} was inlined from, or null. */
    public @Nullable GuestMethod findInlinedMethod(int index) {
        List<SourcePosition> chain = inlined.isEmpty() ? null : inlined.get(index);
        return chain == null ? null : chain.getFirst().method();
    }

    /** The stack trace elements for the instruction at {@code index}, innermost first. */
    public List<SourcePosition> getSourcePositions(int index) {
        List<SourcePosition> chain = inlined.get(index);
        return chain != null ? chain : List.of(new SourcePosition(method, offsets[index], lines[index]));
    }
}
