package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.DominatorTree;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** What the branches that dominate a block prove about values in it. */
final class DominatingConditions {
    static final int UNDECIDED = -1;
    /** Limits the walk up the dominator tree, which keeps the time linear. */
    private static final int MAX_DOMINATOR_DEPTH = 24;

    private static final int MAX_USERS = 32;
    private static final IntRange ZERO = new IntRange(0, 0);

    /** The operands of {@code test} are in one of {@code relations}; see {@link Relations}. */
    record Constraint(SsaInstruction test, int relations) {}

    private final SsaMethod method;
    private final DominatorTree dominators;

    DominatingConditions(SsaMethod method) {
        this.method = method;
        dominators = method.getDominators();
    }

    /**
     * The constraints at the end of {@code block}, and on its edge to {@code next} unless that is null; nearest first.
     */
    List<Constraint> collectConstraints(SsaBlock block, @Nullable SsaBlock next) {
        List<Constraint> constraints = new ArrayList<>();
        if (next != null) {
            addConstraint(block, next, constraints);
        }
        SsaBlock current = block;
        for (int depth = 0; depth < MAX_DOMINATOR_DEPTH && current != method.entry; depth++) {
            if (current.predecessors.size() == 1) {
                addConstraint(current.predecessors.get(0), current, constraints);
            }
            current = dominators.getImmediateDominator(current);
        }
        return constraints;
    }

    private static void addConstraint(SsaBlock from, SsaBlock to, List<Constraint> constraints) {
        SsaInstruction test = from.getTerminator();
        if (test.op == Op.IF) {
            constraints.add(new Constraint(test, Relations.ofEdge(test, from.successors.indexOf(to))));
        }
    }

    /**
     * The index of the successor that a branch must take, or {@link #UNDECIDED}. With {@code from}, for control that
     * arrives from that predecessor.
     */
    int findTakenEdge(SsaInstruction branch, @Nullable SsaBlock from) {
        SsaBlock block = branch.getBlock();
        SsaInstruction a = getIncomingOperand(branch, 0, from);
        SsaInstruction b = branch.getOperandCount() == 2 ? getIncomingOperand(branch, 1, from) : null;
        if (from != null
                && (isComputedIn(branch.getOperand(0), block)
                        || (b != null && isComputedIn(branch.getOperand(1), block)))) {
            return UNDECIDED;
        }
        if (branch.op == Op.SWITCH) {
            int keyIndex =
                    a.isConstant() ? Arrays.binarySearch(branch.getSwitchCases().keys(), (int) a.literal) : -1;
            return keyIndex >= 0 ? branch.getSwitchCases().successors()[keyIndex] : a.isConstant() ? 0 : UNDECIDED;
        }
        List<Constraint> constraints = from == null ? collectConstraints(block, null) : collectConstraints(from, block);
        int possible = getPossibleRelations(a, b, constraints);
        if (a.kind == Kind.REFERENCE && isNull(b) && isNonNull(a, from == null ? block : from, constraints)) {
            possible &= ~Relations.EQUAL;
        }
        return (possible & Relations.ofEdge(branch, 1)) == 0
                ? 0
                : (possible & Relations.ofEdge(branch, 0)) == 0 ? 1 : UNDECIDED;
    }

    private static SsaInstruction getIncomingOperand(SsaInstruction branch, int index, @Nullable SsaBlock from) {
        return from == null ? branch.getOperand(index) : branch.getIncomingOperand(index, from);
    }

    /** A predecessor's constraints on a value that {@code block} itself computes refer to an earlier iteration. */
    static boolean isComputedIn(SsaInstruction value, SsaBlock block) {
        return value.getBlock() == block && value.op != Op.PHI && !value.isConstant();
    }

    /** The possible {@link Relations} of {@code a} to {@code b}. A null {@code b} means the constant zero or null. */
    static int getPossibleRelations(SsaInstruction a, @Nullable SsaInstruction b, List<Constraint> constraints) {
        int possible = isSameValue(a, b) ? Relations.EQUAL : Relations.ANY;
        for (Constraint constraint : constraints) {
            SsaInstruction left = constraint.test.getOperand(0);
            SsaInstruction right = findSecondOperand(constraint.test);
            if (isSameValue(left, a) && isSameValue(right, b)) {
                possible &= constraint.relations;
            } else if (isSameValue(left, b) && isSameValue(right, a)) {
                possible &= Relations.swapOperands(constraint.relations);
            }
        }
        return a.kind == Kind.INT
                ? possible
                        & computeRange(a, constraints)
                                .getPossibleRelations(b == null ? ZERO : computeRange(b, constraints))
                : possible;
    }

    static IntRange computeRange(SsaInstruction value, List<Constraint> constraints) {
        IntRange range = IntRange.of(value);
        for (int i = constraints.size() - 1; i >= 0; i--) {
            Constraint constraint = constraints.get(i);
            SsaInstruction right = findSecondOperand(constraint.test);
            if (constraint.test.getOperand(0) == value) {
                range = range.constrain(constraint.relations, right == null ? ZERO : IntRange.of(right));
            } else if (right == value) {
                range = range.constrain(
                        Relations.swapOperands(constraint.relations), IntRange.of(constraint.test.getOperand(0)));
            }
        }
        return range;
    }

    private static @Nullable SsaInstruction findSecondOperand(SsaInstruction test) {
        return test.getOperandCount() == 2 ? test.getOperand(1) : null;
    }

    private static boolean isSameValue(@Nullable SsaInstruction a, @Nullable SsaInstruction b) {
        return a == null || b == null ? isNull(a) && isNull(b) : a.isSameValueAs(b);
    }

    private static boolean isNull(@Nullable SsaInstruction value) {
        return value == null || value.isConstant(0);
    }

    /** Whether a reference cannot be null at the end of the block. */
    boolean isNonNull(SsaInstruction value, SsaBlock block) {
        return method.isNeverNull(value) || isNonNull(value, block, collectConstraints(block, null));
    }

    private boolean isNonNull(SsaInstruction value, SsaBlock block, List<Constraint> constraints) {
        for (Constraint constraint : constraints) {
            SsaInstruction tested = constraint.test.getOperand(0);
            boolean testsValue = tested == value || (tested.op == Op.INSTANCE_OF && tested.getOperand(0) == value);
            if (testsValue
                    && isNull(findSecondOperand(constraint.test))
                    && (constraint.relations & Relations.EQUAL) == 0) {
                return true;
            }
        }
        List<SsaInstruction> users = value.getUsers();
        for (int i = 0; i < Math.min(users.size(), MAX_USERS); i++) {
            SsaInstruction user = users.get(i);
            if (findDereferencedOperand(user) == value && dominators.dominates(user.getBlock(), block)) {
                return true;
            }
        }
        return method.isNeverNull(value);
    }

    /** The operand that makes the instruction throw if it is null. */
    static @Nullable SsaInstruction findDereferencedOperand(SsaInstruction instruction) {
        int operand = switch (instruction.op) {
            case ARRAY_LENGTH, ARRAY_LOAD, FIELD_LOAD, MONITOR_ENTER, MONITOR_EXIT -> 0;
            case ARRAY_STORE, FIELD_STORE -> 1;
            case INVOKE -> instruction.getCallKind().hasReceiver() ? 0 : -1;
            default -> -1;
        };
        return operand >= 0 && operand < instruction.getOperandCount() ? instruction.getOperand(operand) : null;
    }
}
