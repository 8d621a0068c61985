package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.LoopInfo.Loop;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** A loop with a preheader, whose latch tests a counter that changes by 1 or -1 in each iteration. */
final class CountedLoop {
    /** A header phi that is {@code start} on entry and {@code next}, which adds {@code step}, on the back edge. */
    record Induction(SsaInstruction phi, SsaInstruction start, SsaInstruction next, long step) {}

    final Loop loop;
    final SsaBlock preheader;
    final SsaBlock latch;
    final Induction counter;

    private final SsaMethod method;

    private CountedLoop(SsaMethod method, Loop loop, SsaBlock preheader, SsaBlock latch, Induction counter) {
        this.method = method;
        this.loop = loop;
        this.preheader = preheader;
        this.latch = latch;
        this.counter = counter;
    }

    /** The counted loops of {@code method} that exit exactly when the counter equals the limit. */
    static List<CountedLoop> findAll(SsaMethod method) {
        if (!method.hasCycles()) {
            return List.of();
        }
        Preheaders.insert(method);
        List<CountedLoop> found = new ArrayList<>();
        for (Loop loop : method.getLoops().getLoopsInnermostFirst()) {
            CountedLoop counted = recognize(method, loop);
            if (counted != null && counted.stopsExactlyAtLimit()) {
                found.add(counted);
            }
        }
        return found;
    }

    private static @Nullable CountedLoop recognize(SsaMethod method, Loop loop) {
        SsaBlock preheader = loop.findEntryPredecessor();
        if (preheader == null || loop.header.isHandler() || loop.header.predecessors.size() != 2) {
            return null;
        }
        SsaBlock latch = loop.header.predecessors.get(1 - loop.header.predecessors.indexOf(preheader));
        SsaInstruction test = latch.getTerminator();
        if (test.op != Op.IF || loop.contains(latch.successors.get(0)) == loop.contains(latch.successors.get(1))) {
            return null;
        }
        for (SsaInstruction phi : loop.header.phis) {
            Induction induction = findInduction(phi, latch);
            if (induction != null && induction.next == test.getOperand(0)) {
                return new CountedLoop(method, loop, preheader, latch, induction);
            }
        }
        return null;
    }

    /** Accepts only steps of 1 and -1, which cannot skip a value even if they overflow. */
    static @Nullable Induction findInduction(SsaInstruction phi, SsaBlock latch) {
        int backEdge = phi.getBlock().predecessors.indexOf(latch);
        SsaInstruction next = phi.getOperand(backEdge);
        boolean adds = next.isBinary(Operator.ADD, Kind.INT);
        if ((!adds && !next.isBinary(Operator.SUB, Kind.INT))
                || next.getOperand(0) != phi
                || !next.getOperand(1).isConstant()) {
            return null;
        }
        long step = adds ? next.getOperand(1).literal : -next.getOperand(1).literal;
        return Math.abs(step) == 1 ? new Induction(phi, phi.getOperand(1 - backEdge), next, step) : null;
    }

    private @Nullable SsaInstruction findLimit() {
        return latch.getTerminator().getOperandCount() == 2
                ? latch.getTerminator().getOperand(1)
                : null;
    }

    /**
     * Whether the loop condition is equivalent to {@code counter != limit}, as {@code <} is if the counter starts
     * lower.
     */
    private boolean stopsExactlyAtLimit() {
        SsaInstruction limit = findLimit();
        if (limit != null && !isInvariant(limit)) {
            return false;
        }
        int continueRelations = Relations.ofEdge(latch.getTerminator(), latch.successors.indexOf(loop.header));
        int before = counter.step > 0 ? Relations.LESS : Relations.GREATER;
        List<DominatingConditions.Constraint> constraints =
                new DominatingConditions(method).collectConstraints(preheader, null);
        return continueRelations == (Relations.LESS | Relations.GREATER)
                || (continueRelations == before
                        && DominatingConditions.getPossibleRelations(counter.start, limit, constraints) == before);
    }

    boolean isInvariant(SsaInstruction value) {
        return value.isConstant() || !loop.contains(value.getBlock());
    }

    /** Emits {@code limit - start} in the preheader. */
    SsaInstruction emitCounterDistance() {
        SsaInstruction limit = findLimit();
        SsaInstruction start = counter.phi.getOperand(loop.header.predecessors.indexOf(preheader));
        return emitInPreheader(Operator.SUB, limit == null ? emitConstant(0) : limit, start);
    }

    SsaInstruction emitInPreheader(Operator operator, SsaInstruction left, SsaInstruction right) {
        return method.insertBinaryBefore(
                preheader.getTerminator(),
                operator,
                method.rematerializeAtEnd(left, preheader),
                method.rematerializeAtEnd(right, preheader));
    }

    SsaInstruction emitConstant(long value) {
        SsaInstruction constant = method.createConstant(Kind.INT, value, preheader.getTerminator().origin);
        preheader.getTerminator().insertBefore(constant);
        return constant;
    }
}
