package twinvm.translator.opt.escape;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaTypes;

/** Determines whether one object escapes, by following its uses into the methods that it is passed to. */
final class EscapeChecker {
    private static final int MAX_CALL_DEPTH = 5;
    private static final int MAX_CALLS = 40;
    private static final int MAX_PHIS = 64;

    private final StaticResolver resolver;
    private final InlineCandidates inlineCandidates;
    private final SsaInstruction allocation;
    /** The calls through which the current value was passed, with their targets, innermost last. */
    private final List<SsaInstruction> calls = new ArrayList<>();

    private final List<SsaMethod> targets = new ArrayList<>();
    private int followedCalls;

    EscapeChecker(StaticResolver resolver, InlineCandidates inlineCandidates, SsaInstruction allocation) {
        this.resolver = resolver;
        this.inlineCandidates = inlineCandidates;
        this.allocation = allocation;
    }

    /** {@code value} is known to be the object. */
    boolean escapes(SsaInstruction value) {
        for (SsaInstruction user : value.getUsers()) {
            if (escapesBy(user, value)) {
                return true;
            }
        }
        return false;
    }

    /** Like {@link #escapes}, for a {@code value} inside {@code target}, the target of {@code call}. */
    boolean escapesThrough(SsaInstruction call, SsaMethod target, SsaInstruction value) {
        if (calls.size() == MAX_CALL_DEPTH || ++followedCalls > MAX_CALLS) {
            return true;
        }
        calls.add(call);
        targets.add(target);
        boolean escapes = escapes(value);
        calls.removeLast();
        targets.removeLast();
        return escapes;
    }

    private boolean escapesBy(SsaInstruction user, SsaInstruction value) {
        if (user.op == Op.KEEP_ALIVE || (user.op == Op.PHI && isOnlyKeptAlive(user, new HashSet<>()))) {
            return false;
        }
        if (allocation.op == Op.NEW_ARRAY) {
            return !isPlainElementAccess(user);
        }
        return switch (user.op) {
            case IF, MONITOR_ENTER, MONITOR_EXIT -> false;
            case FIELD_LOAD -> resolver.resolveField(user) == null;
            case FIELD_STORE -> user.getOperand(0) == value || resolver.resolveField(user) == null;
            case INSTANCE_OF ->
                !resolver.canResolveClass(user, user.getTypeDescriptor())
                        || !resolver.isSubtype(allocation.getTypeDescriptor(), SsaTypes.OBJECT);
            case CAST ->
                !resolver.canResolveClass(user, user.getTypeDescriptor())
                        || !resolver.isSubtype(allocation.getTypeDescriptor(), user.getTypeDescriptor())
                        || escapes(user);
            case INVOKE -> !InlineCandidates.isObjectConstructorCall(user) && escapesAsArgument(user, value);
            case RETURN -> escapesAsResult(value);
            default -> true;
        };
    }

    /** Whether no instruction reads {@code phi}, directly or through other phis. */
    private static boolean isOnlyKeptAlive(SsaInstruction phi, Set<SsaInstruction> visited) {
        if (!visited.add(phi)) {
            return true;
        }
        for (SsaInstruction user : phi.getUsers()) {
            boolean isUnreadPhi = user.op == Op.PHI && visited.size() < MAX_PHIS && isOnlyKeptAlive(user, visited);
            if (user.op != Op.KEEP_ALIVE && !isUnreadPhi) {
                return false;
            }
        }
        return true;
    }

    private boolean isPlainElementAccess(SsaInstruction user) {
        if (user.op != Op.ARRAY_LOAD && user.op != Op.ARRAY_STORE) {
            return user.op == Op.ARRAY_LENGTH;
        }
        SsaInstruction index = user.getOperand(user.getOperandCount() - 1);
        boolean isStored = user.op == Op.ARRAY_STORE && user.getOperand(0) == allocation;
        return !isStored
                && index.isConstant()
                && index.literal >= 0
                && index.literal < allocation.getOperand(0).literal;
    }

    private boolean escapesAsArgument(SsaInstruction call, SsaInstruction value) {
        SsaMethod target =
                inlineCandidates.findTarget(call, call.getOperand(0) == value ? allocation.getTypeDescriptor() : null);
        for (int i = 0; target != null && i < call.getOperandCount(); i++) {
            if (call.getOperand(i) == value && escapesThrough(call, target, target.parameters.get(i))) {
                return true;
            }
        }
        return target == null;
    }

    /** If the callee returns nothing else, the call's result is the object too. */
    private boolean escapesAsResult(SsaInstruction value) {
        if (calls.isEmpty() || InlineCandidates.findUniqueResult(targets.getLast()) != value) {
            return true;
        }
        SsaInstruction call = calls.removeLast();
        SsaMethod target = targets.removeLast();
        boolean escapes = escapes(call);
        calls.add(call);
        targets.add(target);
        return escapes;
    }
}
