package twinvm.translator.ir;

import twinvm.translator.Origin;

/**
 * Operations on {@link Op#KEEP_ALIVE} instructions. HotSpot's interpreter treats every slot of a frame that holds a
 * reference as a GC root, even if it is never read again. To match it, the last safepoint of each block at which the JVM
 * frame holds a reference is followed by a keep-alive use of that reference. Like a deoptimizing compiler's frame
 * states, these uses survive every pass and extend live ranges, but emit no code.
 */
public final class KeepAlive {
    /** The {@link SsaInstruction#literal} of a keep-alive use that also covers safepoints outside its block. */
    private static final int PINNED = 1;

    /** The same for one that covers the {@link Op#THROW} at the end of its block, which no use can follow. */
    private static final int BEFORE_THROW = 2;

    private KeepAlive() {}

    /** A keep-alive instruction with no operands, as yet in no block. */
    public static SsaInstruction create(SsaMethod method, Origin origin) {
        return method.createInstruction(Op.KEEP_ALIVE, Kind.VOID, origin);
    }

    /** Protects {@code instruction} from {@link #removeRedundant} if it is a keep-alive use. */
    public static void pin(SsaInstruction instruction) {
        if (instruction.op == Op.KEEP_ALIVE) {
            instruction.literal |= PINNED;
        }
    }

    /** Undoes {@link #pin}. */
    public static void unpin(SsaInstruction instruction) {
        if (instruction.op == Op.KEEP_ALIVE) {
            instruction.literal &= ~PINNED;
        }
    }

    public static void coverThrow(SsaInstruction use) {
        use.literal |= BEFORE_THROW;
    }

    /** The last instruction during which {@code use} keeps its operands alive. */
    public static SsaInstruction findLastCovered(SsaInstruction use) {
        SsaInstruction terminator = use.getBlock().getTerminator();
        SsaInstruction last =
                terminator.detail instanceof InstructionDetail.Handlers handlers ? handlers.guarded() : terminator;
        return (use.literal & BEFORE_THROW) != 0 && last.op == Op.THROW ? last : use;
    }

    /** False for null and for constant pool entries, which their class keeps reachable. */
    public static boolean isCollectable(SsaInstruction value) {
        return value.kind == Kind.REFERENCE && value.op != Op.CONSTANT && value.op != Op.POOL_CONSTANT;
    }

    /** Removes the uses whose safepoints have been optimized away, so that their blocks can count as empty. */
    public static void removeRedundant(SsaMethod method) {
        if (!method.keepsAlive) {
            return;
        }
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction current = block.getFirst(); current != null && !current.canThrow(); ) {
                SsaInstruction next = current.getNext();
                if (current.op == Op.KEEP_ALIVE && current.literal == 0) {
                    current.remove();
                }
                current = next;
            }
        }
    }
}
