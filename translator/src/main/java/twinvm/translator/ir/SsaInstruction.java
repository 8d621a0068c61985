package twinvm.translator.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.Origin;

/**
 * An operation and, unless its kind is void, the value that it defines. It links to its operands and its users. {@link
 * Op} says which of the other fields apply.
 */
public final class SsaInstruction {
    public static final int NO_SLOT = -1;
    private static final int INITIAL_CAPACITY = 4;
    private static final SsaInstruction[] NO_OPERANDS = {};

    /** Unique in the method and below {@link SsaMethod#getIdLimit()}, so that arrays can serve as maps. */
    public final int id;

    public final Kind kind;
    public Op op;
    public Operator operator = Operator.NONE;

    /**
     * The kind that the instruction operates on, where {@link Op} says so. The operands do not tell it: a field can be
     * narrower than its value, and one untyped constant can be an operand of several kinds.
     */
    public Kind operandKind = Kind.VOID;

    public Origin origin;
    public long literal;
    public @Nullable Symbol symbol;
    public @Nullable InstructionDetail detail;
    /** The value's slot in the JVM frame: a local variable slot, or a stack slot numbered after those. */
    public int slot = NO_SLOT;

    @Nullable
    SsaBlock block;

    @Nullable
    SsaInstruction previous;

    @Nullable
    SsaInstruction next;

    private SsaInstruction[] operands = NO_OPERANDS;
    private int operandCount;
    private final ArrayList<SsaInstruction> users = new ArrayList<>(0);

    SsaInstruction(int id, Op op, Kind kind, Origin origin) {
        this.id = id;
        this.op = op;

        this.kind = kind;
        this.origin = origin;
    }

    public SsaBlock getBlock() {
        return requireNonNull(block, "the instruction is in no block");
    }

    public boolean isRemoved() {
        return block == null;
    }

    public @Nullable SsaInstruction getPrevious() {
        return previous;
    }

    public @Nullable SsaInstruction getNext() {
        return next;
    }

    public int getOperandCount() {
        return operandCount;
    }

    public SsaInstruction getOperand(int index) {
        return operands[index];
    }

    public SsaInstruction addOperand(SsaInstruction value) {
        if (operandCount == operands.length) {
            // Arrays.copyOf would create the array reflectively, so the first one is created directly.
            operands = operandCount == 0
                    ? new SsaInstruction[INITIAL_CAPACITY]
                    : Arrays.copyOf(operands, 2 * operandCount);
        }
        operands[operandCount++] = value;
        value.users.add(this);
        return this;
    }

    public void setOperand(int index, SsaInstruction value) {
        operands[index].removeUser(this);
        operands[index] = value;
        value.users.add(this);
    }

    public void removeOperand(int index) {
        operands[index].removeUser(this);
        System.arraycopy(operands, index + 1, operands, index, --operandCount - index);
    }

    public void clearOperands() {
        while (operandCount > 0) {
            removeOperand(operandCount - 1);
        }
    }

    public void swapOperands() {
        SsaInstruction first = operands[0];
        operands[0] = operands[1];
        operands[1] = first;
    }

    private void removeUser(SsaInstruction user) {
        users.remove(users.lastIndexOf(user));
    }

    /** One entry for each use. The list is live: copy it before changing operands. */
    public List<SsaInstruction> getUsers() {
        return users;
    }

    public boolean isUsed() {
        return !users.isEmpty();
    }

    /** The block in which an operand is read. A phi reads each at the end of a predecessor. */
    public SsaBlock getUseBlock(int index) {
        return op == Op.PHI ? getBlock().predecessors.get(index) : getBlock();
    }

    /** The operand at {@code index}; if that is a phi of this block, its input from {@code predecessor}. */
    public SsaInstruction getIncomingOperand(int index, SsaBlock predecessor) {
        SsaInstruction value = operands[index];
        return value.op == Op.PHI && value.block == block
                ? value.getOperand(getBlock().predecessors.indexOf(predecessor))
                : value;
    }

    public void replaceUsesWith(SsaInstruction value) {
        for (SsaInstruction user : users) {
            for (int i = 0; i < user.operandCount; i++) {
                if (user.operands[i] == this) {
                    user.operands[i] = value;
                    value.users.add(user);
                }
            }
        }
        users.clear();
    }

    /** Turns this into an instruction without an operator, keeping its operands. */
    public void changeOperation(Op newOp, @Nullable InstructionDetail newDetail) {
        op = newOp;
        operator = Operator.NONE;
        operandKind = Kind.VOID;
        detail = newDetail;
    }

    public boolean isUnary(Operator expected, Kind expectedKind) {
        return op == Op.UNARY && operator == expected && operandKind == expectedKind;
    }

    public boolean isBinary(Operator expected, Kind expectedKind) {
        return op == Op.BINARY && operator == expected && operandKind == expectedKind;
    }

    /** Whether this is a {@link Op#BINARY} operation on ints or longs, other than a comparison. */
    public boolean isIntegerArithmetic() {
        return op == Op.BINARY && (operandKind == Kind.INT || operandKind == Kind.LONG) && !operator.isComparison();
    }

    /** False for floating-point operations: which NaN they return depends on the order of the operands. */
    public boolean isCommutative() {
        return switch (operator) {
            case ADD, MUL, AND, OR, XOR -> isIntegerArithmetic();
            default -> false;
        };
    }

    /** Whether a verifier assumes that the instruction can throw, whatever its operands are. */
    public boolean canThrow() {
        return switch (op) {
            case BINARY, LITERAL ->
                (operator == Operator.DIV || operator == Operator.REM) && (kind == Kind.INT || kind == Kind.LONG);
            case PARAMETER, CONSTANT, COPY, PHI, BIND, KEEP_ALIVE, CATCH, UNARY, FILL_ARRAY -> false;
            case GOTO, IF, SWITCH, TRY, RETURN -> false;
            default -> true;
        };
    }

    /** Removes the instruction from its block and from the user lists of its operands. */
    public void remove() {
        clearOperands();
        getBlock().unlink(this);
    }

    /** Inserts {@code other} before this instruction, or before the {@link Op#TRY} that guards it. */
    public void insertBefore(SsaInstruction other) {
        SsaInstruction guard = findGuard();
        SsaInstruction anchor = guard == null ? this : guard;
        anchor.getBlock().link(other, anchor);
    }

    public void insertAfter(SsaInstruction other) {
        getBlock().link(other, next);
    }

    /** The {@link Op#TRY} that names this instruction's handlers, if it has any. */
    public @Nullable SsaInstruction findGuard() {
        if (previous != null || getBlock().predecessors.size() != 1) {
            return null;
        }
        SsaInstruction before = getBlock().predecessors.get(0).getTerminator();
        return before.detail instanceof InstructionDetail.Handlers catches && catches.guarded() == this ? before : null;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean isConstant(long bits) {
        return op == Op.CONSTANT && literal == bits;
    }

    /** Whether the two are one instruction, or equal constants. */
    public boolean isSameValueAs(SsaInstruction other) {
        return this == other || (op == Op.CONSTANT && other.isConstant(literal) && kind == other.kind);
    }

    /** A hash code that agrees with {@link #isSameValueAs}. */
    public int getValueHash() {
        return op == Op.CONSTANT ? Long.hashCode(literal) * 0x9e3779b9 : id;
    }

    public boolean uses(SsaInstruction value) {
        for (int i = 0; i < operandCount; i++) {
            if (operands[i] == value) {
                return true;
            }
        }
        return false;
    }

    /** Whether it only computes a value from its operands, and cannot throw. */
    public boolean isPure() {
        return switch (op) {
            case CONSTANT, COPY, UNARY -> true;
            case BINARY -> !canThrow() || (operands[1].isConstant() && operands[1].literal != 0);
            case LITERAL -> !canThrow() || literal != 0;
            default -> false;
        };
    }

    /** The total width of the operands, in registers. */
    public int getOperandWidth() {
        int width = 0;
        for (int i = 0; i < operandCount; i++) {
            width += operands[i].kind.width;
        }
        return width;
    }

    /** Whether it has a variable number of operands and returns its result as a call does. */
    public boolean takesArguments() {
        return op == Op.INVOKE || op == Op.FILLED_ARRAY;
    }

    public Symbol.FieldRef getField() {
        return (Symbol.FieldRef) requireNonNull(symbol);
    }

    public BranchCondition getCondition() {
        return (BranchCondition) requireNonNull(detail);
    }

    public CallKind getCallKind() {
        return (CallKind) requireNonNull(detail);
    }

    /** The descriptor of the type that the instruction names. */
    public String getTypeDescriptor() {
        return ((Symbol.TypeRef) requireNonNull(symbol)).descriptor();
    }

    public InstructionDetail.SwitchCases getSwitchCases() {
        return (InstructionDetail.SwitchCases) requireNonNull(detail);
    }

    public InstructionDetail.Handlers getHandlers() {
        return (InstructionDetail.Handlers) requireNonNull(detail);
    }

    @Override
    public String toString() {
        return "t" + id;
    }
}
