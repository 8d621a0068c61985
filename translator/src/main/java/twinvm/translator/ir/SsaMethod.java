package twinvm.translator.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.translator.ClassLookup;
import twinvm.translator.Origin;
import twinvm.translator.SourceMethod;

/** A method in SSA form. Code that changes its edges must call {@link #invalidateAnalyses()}. */
public final class SsaMethod {
    public final SourceMethod source;
    public final ClassLookup classes;
    public final TargetInfo target;
    public final RemarkLog remarks;
    public final FieldAssumptions fieldAssumptions;
    public final CalleeEffects calleeEffects;
    /** Has no predecessor, and starts with the parameters. */
    public final SsaBlock entry;

    public final List<SsaInstruction> parameters = new ArrayList<>();
    /** How many of the {@link SsaInstruction#slot}s are local variables. */
    public int localSlots;
    /** Whether the generated code reports the locations of source variables. */
    public boolean bindsVariables;

    /** Whether the method has {@link KeepAlive} instructions. */
    public boolean keepsAlive;

    private final List<SsaBlock> created = new ArrayList<>();
    private @Nullable List<SsaBlock> ordered;
    private @Nullable DominatorTree dominators;
    private @Nullable LoopInfo loops;
    private @Nullable BlockFrequencies frequencies;
    private int instructionIds;
    private int blockIds;
    private boolean cyclic;

    public SsaMethod(SourceMethod source, ClassLookup classes, TargetInfo target, RemarkLog remarks) {
        this.fieldAssumptions = new FieldAssumptions(source, classes);
        this.calleeEffects = new CalleeEffects(source, classes, fieldAssumptions);
        this.source = source;
        this.classes = classes;
        this.target = target;
        this.remarks = remarks;
        this.entry = newBlock(-1);
    }

    public SsaBlock newBlock(int sourceOrder) {
        SsaBlock block = new SsaBlock(blockIds++, sourceOrder);
        created.add(block);
        return block;
    }

    /** A new instruction that is in no block yet. */
    public SsaInstruction createInstruction(Op op, Kind kind, Origin origin) {
        return new SsaInstruction(instructionIds++, op, kind, origin);
    }

    /** A new {@link Op#UNARY}, {@link Op#BINARY} or {@link Op#LITERAL} instruction, without operands. */
    public SsaInstruction createArithmetic(Op op, Operator operator, Kind operandKind, Kind resultKind, Origin origin) {
        SsaInstruction arithmetic = createInstruction(op, resultKind, origin);
        arithmetic.operator = operator;
        arithmetic.operandKind = operandKind;
        return arithmetic;
    }

    /** A new {@link Op#FIELD_LOAD} or {@link Op#FIELD_STORE} instruction, without operands. */
    public SsaInstruction createFieldAccess(Op op, Symbol.FieldRef field, Origin origin) {
        SsaInstruction access = createInstruction(op, op == Op.FIELD_LOAD ? Kind.of(field.type()) : Kind.VOID, origin);
        access.operandKind = Kind.ofStorage(field.type());
        access.symbol = field;
        return access;
    }

    public SsaInstruction createConstant(Kind kind, long bits, Origin origin) {
        SsaInstruction constant = createInstruction(Op.CONSTANT, kind, origin);
        constant.literal = bits;
        return constant;
    }

    public SsaInstruction createCopy(SsaInstruction value, Origin origin) {
        return createInstruction(Op.COPY, value.kind, origin).addOperand(value);
    }

    public SsaInstruction createPhi(Kind kind, Origin origin) {
        return createInstruction(Op.PHI, kind, origin);
    }

    public SsaInstruction createGoto(Origin origin) {
        return createInstruction(Op.GOTO, Kind.VOID, origin);
    }

    /** A copy of {@code original} that has no operands and is in no block yet. */
    public SsaInstruction cloneInstruction(SsaInstruction original) {
        SsaInstruction clone = createInstruction(original.op, original.kind, original.origin);
        clone.operator = original.operator;
        clone.operandKind = original.operandKind;
        clone.literal = original.literal;
        clone.symbol = original.symbol;
        clone.detail = original.detail;
        return clone;
    }

    /** Removes {@code instruction}, and records {@code outcome} as its remark. */
    public void remove(SsaInstruction instruction, String outcome) {
        remarks.add(instruction, outcome);
        remove(instruction);
    }

    /** Removes an instruction together with the edges to its handlers. */
    public void remove(SsaInstruction instruction) {
        SsaInstruction guard = instruction.op == Op.PHI ? null : instruction.findGuard();
        if (guard != null) {
            guard.getBlock().keepOnlySuccessor(instruction.getBlock());
            invalidateAnalyses();
        }
        instruction.remove();
    }

    /** Removes the handler edges of removed instructions, for a pass that must not change edges while it runs. */
    public void removeGuardsOfRemoved() {
        for (SsaBlock block : getBlocks()) {
            if (block.getTerminator().detail instanceof InstructionDetail.Handlers catches
                    && catches.guarded().isRemoved()) {
                block.keepOnlySuccessor(block.successors.get(0));
                invalidateAnalyses();
            }
        }
    }

    /** Replaces the operand at {@code index} of {@code user} by a new constant. */
    public void setConstantOperand(SsaInstruction user, int index, long bits) {
        SsaInstruction constant = createConstant(user.getOperand(index).kind, bits, user.getOperand(index).origin);
        user.insertBefore(constant);
        user.setOperand(index, constant);
    }

    /** Replaces all uses of {@code instruction} by the equal {@code value}, and removes it. */
    public void replace(SsaInstruction instruction, SsaInstruction value, String outcome) {
        instruction.replaceUsesWith(value);
        remove(instruction, outcome);
    }

    /** Inserts a new block on an edge. {@code from} must not end in {@link Op#TRY}. */
    public SsaBlock splitEdge(SsaBlock from, SsaBlock to) {
        SsaBlock middle = newBlock(from.sourceOrder);
        middle.add(createGoto(from.getTerminator().origin));
        from.successors.set(from.successors.indexOf(to), middle);
        to.predecessors.set(to.predecessors.indexOf(from), middle);
        middle.predecessors.add(from);
        middle.successors.add(to);
        invalidateAnalyses();
        return middle;
    }

    /** Moves {@code first} and the instructions after it to a new block, to which their old one jumps. */
    public SsaBlock splitBefore(SsaInstruction first) {
        SsaBlock old = first.getBlock();
        SsaBlock tail = newBlock(old.sourceOrder);
        for (SsaInstruction current = first; current != null; ) {
            SsaInstruction next = current.getNext();
            KeepAlive.pin(tail.add(current));
            current = next;
        }
        tail.takeSuccessorsOf(old);
        old.add(createGoto(first.origin));
        old.addSuccessor(tail);
        invalidateAnalyses();
        return tail;
    }

    public boolean isNeverNull(SsaInstruction value) {
        return switch (value.op) {
            case NEW, NEW_ARRAY, NEW_MULTI_ARRAY, FILLED_ARRAY, POOL_CONSTANT, CATCH -> true;
            default -> isReceiver(value);
        };
    }

    public boolean isReceiver(SsaInstruction value) {
        return value.op == Op.PARAMETER && value.literal == 0 && (source.node().access & Opcodes.ACC_STATIC) == 0;
    }

    /** The total width of the parameters, in registers. */
    public int getParameterWidth() {
        int width = 0;
        for (SsaInstruction parameter : parameters) {
            width += parameter.kind.width;
        }
        return width;
    }

    public String getReturnType() {
        return SsaTypes.getReturnType(source.node().desc);
    }

    /** If {@code value} is a constant, a copy of it at the end of {@code block}; otherwise {@code value} itself. */
    public SsaInstruction rematerializeAtEnd(SsaInstruction value, SsaBlock block) {
        if (!value.isConstant()) {
            return value;
        }
        SsaInstruction copy = cloneInstruction(value);
        block.getTerminator().insertBefore(copy);
        return copy;
    }

    /** A new int operation, just before {@code anchor}. */
    public SsaInstruction insertBinaryBefore(
            SsaInstruction anchor, Operator operator, SsaInstruction left, SsaInstruction right) {
        SsaInstruction binary = createArithmetic(Op.BINARY, operator, Kind.INT, Kind.INT, anchor.origin);
        anchor.insertBefore(binary.addOperand(left).addOperand(right));
        return binary;
    }

    public boolean hasCycles() {
        getBlocks();
        return cyclic;
    }

    public int getIdLimit() {
        return instructionIds;
    }

    public void invalidateAnalyses() {
        ordered = null;
        dominators = null;
        loops = null;
        frequencies = null;
    }

    /** The blocks in reverse postorder. Computing that order removes the unreachable ones. */
    public List<SsaBlock> getBlocks() {
        if (ordered == null) {
            ordered = computeReversePostorder();
        }
        return ordered;
    }

    public DominatorTree getDominators() {
        if (dominators == null) {
            dominators = new DominatorTree(getBlocks());
        }
        return dominators;
    }

    public LoopInfo getLoops() {
        if (loops == null) {
            loops = new LoopInfo(getBlocks(), getDominators());
        }
        return loops;
    }

    public BlockFrequencies getFrequencies() {
        if (frequencies == null) {
            frequencies = new BlockFrequencies(getBlocks(), getLoops());
        }
        return frequencies;
    }

    private List<SsaBlock> computeReversePostorder() {
        List<SsaBlock> order = new ArrayList<>(created.size());
        boolean[] reached = new boolean[blockIds];
        int[] visitedEdges = new int[blockIds];
        SsaBlock[] path = new SsaBlock[created.size()];
        int depth = 0;
        path[depth++] = entry;
        reached[entry.id] = true;
        while (depth > 0) {
            SsaBlock block = path[depth - 1];
            int edge = block.successors.size() - ++visitedEdges[block.id];
            if (edge < 0) {
                order.add(path[--depth]);
            } else if (!reached[block.successors.get(edge).id]) {
                path[depth] = block.successors.get(edge);
                reached[path[depth++].id] = true;
            }
        }
        Collections.reverse(order);
        for (int i = 0; i < order.size(); i++) {
            order.get(i).index = i;
        }
        for (int i = created.size() - 1; i >= 0; i--) {
            if (!reached[created.get(i).id]) {
                removeUnreachableBlock(created.get(i));
            }
        }
        cyclic = false;
        for (SsaBlock block : order) {
            for (int edge = 0; edge < block.successors.size(); edge++) {
                cyclic |= block.successors.get(edge).index <= block.index;
            }
        }
        created.clear();
        created.addAll(order);
        return order;
    }

    private void removeUnreachableBlock(SsaBlock block) {
        for (SsaBlock successor : block.successors) {
            successor.removePredecessor(block);
        }
        while (!block.phis.isEmpty()) {
            block.phis.get(block.phis.size() - 1).remove();
        }
        for (SsaInstruction instruction : block) {
            remarks.add(instruction, "unreachable");
            instruction.remove();
        }
    }

    /** Removes each phi that has only one distinct input, and those that become trivial as a result. */
    public void removeTrivialPhis() {
        List<SsaInstruction> worklist = new ArrayList<>();
        for (SsaBlock block : getBlocks()) {
            worklist.addAll(block.phis);
        }
        removeTrivialPhis(worklist);
    }

    /** Like {@link #removeTrivialPhis()}, starting from the phis in {@code worklist}, to which it appends. */
    public static void removeTrivialPhis(List<SsaInstruction> worklist) {
        for (int i = 0; i < worklist.size(); i++) {
            SsaInstruction phi = worklist.get(i);
            SsaInstruction only = phi.isRemoved() ? null : findUniqueInput(phi);
            if (only != null) {
                phi.clearOperands();
                for (SsaInstruction user : phi.getUsers()) {
                    if (user.op == Op.PHI) {
                        worklist.add(user);
                    }
                }
                phi.replaceUsesWith(only);
                phi.remove();
            }
        }
    }

    private static @Nullable SsaInstruction findUniqueInput(SsaInstruction phi) {
        SsaInstruction only = null;
        for (int i = 0; i < phi.getOperandCount(); i++) {
            SsaInstruction input = phi.getOperand(i);
            if (input != phi && input != only) {
                if (only != null) {
                    return null;
                }
                only = input;
            }
        }
        return only;
    }
}
