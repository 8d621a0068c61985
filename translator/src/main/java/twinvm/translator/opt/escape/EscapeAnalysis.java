package twinvm.translator.opt.escape;

import java.util.ArrayList;
import java.util.List;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** Replaces each object that does not escape by its fields. */
public final class EscapeAnalysis {
    /** Replacing one object can stop another from escaping: one that it held, or that one of its methods allocated. */
    private static final int MAX_ROUNDS = 8;
    /** Inlining stops once it has added this many instructions. */
    private static final int MAX_GROWTH = 4000;
    /** Each replacement may cost a traversal of the method. */
    private static final int MAX_OBJECTS = 200;

    private final SsaMethod method;
    private final StaticResolver resolver;
    private final InlineCandidates inlineCandidates;
    private final int idBudget;
    private int replacedCount;

    private EscapeAnalysis(SsaMethod method) {
        this.method = method;
        resolver = new StaticResolver(method.classes, method.source.owner());
        inlineCandidates = new InlineCandidates(method, resolver);
        idBudget = method.getIdLimit() + MAX_GROWTH;
    }

    public static void run(SsaMethod method) {
        EscapeAnalysis analysis = new EscapeAnalysis(method);

        boolean changed = true;
        for (int round = 0; round < MAX_ROUNDS && changed; round++) {
            changed = analysis.visitAllocations();
        }
    }

    private boolean visitAllocations() {
        List<SsaInstruction> candidates = new ArrayList<>();
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction current : block) {
                if (current.op == Op.NEW
                        || current.op == Op.NEW_ARRAY
                        || (current.op == Op.INVOKE && current.kind == Kind.REFERENCE)) {
                    candidates.add(current);
                }
            }
        }
        boolean changed = false;
        for (SsaInstruction candidate : candidates) {
            if (!candidate.isRemoved() && method.getIdLimit() < idBudget && replacedCount < MAX_OBJECTS) {
                changed |= candidate.op == Op.INVOKE ? inlineFactory(candidate) : replace(candidate);
            }
        }
        return changed;
    }

    private boolean replace(SsaInstruction allocation) {
        if (!resolver.canEliminate(allocation)
                || new EscapeChecker(resolver, inlineCandidates, allocation).escapes(allocation)) {
            return false;
        }
        ScalarReplacement replacement = new ScalarReplacement(method, resolver, allocation);
        for (SsaInstruction call = replacement.findNextCall(); call != null; call = replacement.findNextCall()) {
            SsaMethod body = inlineCandidates.findTarget(
                    call, call.getOperand(0) == allocation ? allocation.getTypeDescriptor() : null);
            if (body == null) {
                method.remove(call, "its object is scalar-replaced");
            } else {
                inline(call, body);
            }
        }
        replacement.run();
        replacedCount++;
        return true;
    }

    /** Inlines a method that returns a new object, if the next round will then be able to replace that. */
    private boolean inlineFactory(SsaInstruction call) {
        SsaMethod body = inlineCandidates.findTarget(call, null);
        SsaInstruction allocation = body == null ? null : InlineCandidates.findUniqueResult(body);
        if (body == null || allocation == null || allocation.op != Op.NEW || !resolver.canEliminate(allocation)) {
            return false;
        }
        if (new EscapeChecker(resolver, inlineCandidates, allocation).escapesThrough(call, body, allocation)) {
            return false;
        }
        inline(call, body);
        return true;
    }

    private void inline(SsaInstruction call, SsaMethod body) {
        if (call.getCallKind() == CallKind.STATIC) {
            resolver.insertClassInitialization(method, call, body.source.owner());
        }
        Inlining.inline(method, call, body);
    }
}
