package twinvm.translator.regalloc;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.ir.Kind;

/** Sequentializes a parallel move, breaking cycles with a temporary register. */
public final class ParallelMoveResolver {
    /** Copies a value of {@code kind} from one register or pair to another. */
    public record Move(Kind kind, int to, int from) {}

    private final RegisterMatrix registers;
    private final int position;

    private final List<Move> pending = new ArrayList<>(0);

    /** The temporary is a register that is free at {@code position}, just after the moves. */
    public ParallelMoveResolver(RegisterMatrix registers, int position) {
        this.registers = registers;
        this.position = position;
    }

    public void add(Kind kind, int to, int from) {
        if (to != from) {
            pending.add(new Move(kind, to, from));
        }
    }

    /** Returns the added moves in an order that overwrites no register before it is read. */
    public List<Move> resolve() {
        List<Move> ordered = new ArrayList<>(pending.size());
        while (!pending.isEmpty() && !registers.hasOverflowed()) {
            int before = pending.size();
            for (int i = before - 1; i >= 0; i--) {
                Move move = pending.get(i);
                if (findReader(move.to, move.kind.width, i) < 0) {
                    ordered.add(move);
                    pending.remove(i);
                }
            }
            if (pending.size() == before) {
                int blocker = findReader(pending.get(0).to, pending.get(0).kind.width, 0);
                Move move = pending.get(blocker);
                int temporary = findTemporary(move.kind.width);
                ordered.add(new Move(move.kind, temporary, move.from));
                pending.set(blocker, new Move(move.kind, move.to, temporary));
            }
        }
        return ordered;
    }

    /** The index of a pending move, other than {@code except}, that reads these registers; or -1. */
    private int findReader(int register, int width, int except) {
        for (int i = 0; i < pending.size(); i++) {
            Move move = pending.get(i);
            if (i != except && move.from < register + width && register < move.from + move.kind.width) {
                return i;
            }
        }
        return -1;
    }

    private int findTemporary(int width) {
        for (int register = 0; register < registers.limit; register++) {
            if (registers.isFree(register, width, position) && findReader(register, width, -1) < 0) {
                registers.markUsed(register, width);
                return register;
            }
        }
        return registers.recordOverflow();
    }
}
