package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.opt.CountedLoop.Induction;

/**
 * Removes a loop's counter when another induction variable, such as {@code offset + i} or a second index, can replace
 * it. The loop then exits when that variable reaches a limit that the preheader computes (linear function test
 * replacement).
 */
final class InductionVariableElimination {
    private final SsaMethod method;
    private final CountedLoop counted;
    private final Induction counter;
    private final SsaBlock header;

    private InductionVariableElimination(SsaMethod method, CountedLoop counted) {
        this.method = method;
        this.counted = counted;
        counter = counted.counter;
        header = counted.loop.header;
    }

    static void run(SsaMethod method) {
        for (CountedLoop counted : CountedLoop.findAll(method)) {
            new InductionVariableElimination(method, counted).removeCounter();
        }
    }

    private void removeCounter() {
        List<SsaInstruction> offsets = findDerivedVariables();
        if (offsets == null || counter.next().getUsers().size() > 2) {
            return;
        }
        Induction replacement = null;
        for (SsaInstruction phi : header.phis) {
            if (replacement == null && phi != counter.phi()) {
                replacement = CountedLoop.findInduction(phi, counted.latch);
            }
        }
        for (SsaInstruction offset : offsets) {
            replacement = createInduction(offset);
        }
        if (replacement != null) {
            replaceExitTest(replacement);
        }
    }

    /** The counter's other users, if each adds a loop invariant to it in every iteration; otherwise null. */
    private @Nullable List<SsaInstruction> findDerivedVariables() {
        List<SsaInstruction> offsets = new ArrayList<>();
        for (SsaInstruction user : counter.phi().getUsers()) {
            if (user != counter.next()) {
                boolean isDerived = user.isBinary(Operator.ADD, Kind.INT) && counted.isInvariant(getBase(user));
                if (!isDerived
                        || !counted.loop.contains(user.getBlock())
                        || !method.getDominators().dominates(user.getBlock(), counted.latch)) {
                    return null;
                }
                offsets.add(user);
            }
        }
        return offsets;
    }

    private SsaInstruction getBase(SsaInstruction sum) {
        return sum.getOperand(sum.getOperand(0) == counter.phi() ? 1 : 0);
    }

    private Induction createInduction(SsaInstruction offset) {
        SsaInstruction first = counter.phi().getOperand(header.predecessors.indexOf(counted.preheader));
        SsaInstruction start = counted.emitInPreheader(Operator.ADD, getBase(offset), first);
        SsaInstruction phi = header.add(method.createPhi(Kind.INT, offset.origin));
        SsaInstruction next = method.insertBinaryBefore(
                counted.latch.getTerminator(), Operator.ADD, phi, counted.emitConstant(counter.step()));
        next.origin = offset.origin;
        for (SsaBlock from : header.predecessors) {
            phi.addOperand(from == counted.latch ? next : start);
        }
        method.replace(offset, phi, "became an induction variable");
        return new Induction(phi, start, next, counter.step());
    }

    private void replaceExitTest(Induction replacement) {
        Operator direction = replacement.step() == counter.step() ? Operator.ADD : Operator.SUB;
        SsaInstruction end = counted.emitInPreheader(direction, replacement.start(), counted.emitCounterDistance());
        SsaInstruction test = counted.latch.getTerminator();
        test.clearOperands();
        test.addOperand(replacement.next()).addOperand(end);
        test.detail = counted.latch.successors.get(1) == header ? BranchCondition.NE : BranchCondition.EQ;
        method.remarks.add(counter.next(), "the loop tests another variable instead");
    }
}
