package twinvm.translator.frontend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.translator.Origin;
import twinvm.translator.ir.KeepAlive;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Inserts the {@link KeepAlive} uses. A use after one safepoint covers the earlier ones of its block, so each reference
 * gets one only where the frame releases it or the block ends.
 */
final class KeepAliveBuilder {
    private final SsaMethod method;
    private final SsaFrame frame;

    /** The latest safepoint, and the references that the frame held there. */
    private @Nullable SsaInstruction safepoint;

    private List<SsaInstruction> roots = List.of();

    /** For each value, by id, the number of the last scan of the frame that found it. */
    private int[] lastScan = {};

    private int scanCount;

    KeepAliveBuilder(SsaMethod method, SsaFrame frame) {
        this.method = method;
        this.frame = frame;
    }

    /** A back edge can switch threads. Call with {@code header} still empty and the frame in its entry state. */
    void visitLoopHeader(SsaBlock header, Origin origin) {
        addUseOfFrame(header, origin, KeepAlive::pin);
    }

    /** Throwing null allocates an exception. Call with the operand still on the stack. */
    void visitThrow(SsaBlock block, Origin origin) {
        SsaInstruction exception = frame.peek(frame.getTop() - 1);
        if (exception != null && exception.op != Op.NEW && exception.op != Op.CATCH) {
            addUseOfFrame(block, origin, KeepAlive::coverThrow);
        }
    }

    private void addUseOfFrame(SsaBlock block, Origin origin, Consumer<SsaInstruction> marker) {
        List<SsaInstruction> references = scanFrame(null);
        if (!references.isEmpty()) {
            SsaInstruction use = block.add(KeepAlive.create(method, origin));
            marker.accept(use);
            for (SsaInstruction reference : references) {
                use.addOperand(reference);
            }
        }
    }

    /** Call once {@code instruction} has popped its operands and pushed its result. */
    void visitSafepoint(SsaInstruction instruction) {
        List<SsaInstruction> references = scanFrame(instruction);
        insertUses(safepoint != null && safepoint.getBlock() == instruction.getBlock());
        safepoint = instruction;
        roots = references;
    }

    void finish() {
        insertUses(false);
    }

    /** With {@code releasedOnly}, omits the roots that the last scan found again. */
    private void insertUses(boolean releasedOnly) {
        if (safepoint == null) {
            return;
        }
        SsaInstruction use = null;
        for (SsaInstruction root : roots) {
            if (!releasedOnly || lastScan[root.id] != scanCount) {
                if (use == null) {
                    use = KeepAlive.create(method, safepoint.origin);
                    safepoint.insertAfter(use);
                }
                use.addOperand(root);
            }
        }
    }

    /** The distinct references in the locals and on the operand stack, other than {@code result}. */
    private List<SsaInstruction> scanFrame(@Nullable SsaInstruction result) {
        if (lastScan.length < method.getIdLimit()) {
            lastScan = Arrays.copyOf(lastScan, 2 * method.getIdLimit());
        }
        scanCount++;
        List<SsaInstruction> references = new ArrayList<>();
        for (int slot = 0; slot < frame.getTop(); slot++) {
            SsaInstruction value = frame.peek(slot);
            if (value != null && value != result && KeepAlive.isCollectable(value) && lastScan[value.id] != scanCount) {
                lastScan[value.id] = scanCount;
                references.add(value);
            }
        }
        return references;
    }
}
