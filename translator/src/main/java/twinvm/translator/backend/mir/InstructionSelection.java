package twinvm.translator.backend.mir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.regalloc.LiveInterval;
import twinvm.translator.regalloc.ParallelMoveResolver;
import twinvm.translator.regalloc.Web;
import twinvm.translator.regalloc.Webs;

/**
 * Selects the instructions of a method whose webs have registers, adding the moves that phis and short fields need. A
 * subclass supplies its target's calling convention.
 */
public abstract class InstructionSelection {
    public final RegisterFrame registers;
    /** In the order of the bytecode. */
    public final List<MachineBlock> blocks = new ArrayList<>();

    /** The register of each key of {@link Webs#keepAliveIntervals}, recorded because a later attempt reassigns the webs. */
    final int[] keptRegisters;

    final SsaMethod method;
    final Webs webs;
    private final RegisterConstraints constraints;
    private final RegisterScavenger scavenger;

    private final MachineBlock[] machineBlocks;
    /** By id: whether a constant is read from its own register, and not only rematerialized at its uses. */
    private final boolean[] read;

    private List<MachineInstruction> output = List.of();

    protected InstructionSelection(
            SsaMethod method, Webs webs, RegisterFrame registers, RegisterConstraints constraints) {
        this.constraints = constraints;
        this.method = method;
        this.webs = webs;
        this.registers = registers;
        scavenger = new RegisterScavenger(webs, registers, constraints.getLowRegisterCount());
        keptRegisters = new int[webs.keepAliveIntervals.size()];
        int index = 0;
        for (SsaInstruction value : webs.keepAliveIntervals.keySet()) {
            keptRegisters[index++] = webs.getWeb(value).register;
        }
        machineBlocks = new MachineBlock[method.getBlocks().size()];
        read = new boolean[method.getIdLimit()];
    }

    /** Selects with a new instance from {@code factory} until an attempt evicts no web, and returns that one. */
    protected static InstructionSelection run(Supplier<InstructionSelection> factory) {
        InstructionSelection selection;
        do {
            selection = factory.get();
            selection.selectAll();
        } while (selection.scavenger.hasEvicted() && !selection.registers.hasOverflowed());
        selection.removeUnreadConstants();
        Collections.sort(selection.blocks);
        return selection;
    }

    private void removeUnreadConstants() {
        for (MachineBlock block : blocks) {
            int kept = 0;
            for (int i = 0; i < block.instructions.size(); i++) {
                MachineInstruction instruction = block.instructions.get(i);
                if (!instruction.source().isConstant()
                        || instruction.source().isRemoved()
                        || isConstantNeeded(instruction.source())) {
                    block.instructions.set(kept++, instruction);
                }
            }
            block.instructions.subList(kept, block.instructions.size()).clear();
        }
    }

    private boolean isConstantNeeded(SsaInstruction constant) {
        return read[constant.id] || !constant.isUsed();
    }

    private void selectAll() {
        for (SsaBlock block : method.getBlocks()) {
            if (block.getFirst().findGuard() != null) {
                machineBlocks[block.index] = machineBlocks[block.predecessors.get(0).index];
            } else {
                machineBlocks[block.index] = new MachineBlock(
                        block.sourceOrder,
                        block.getTerminator(),
                        method.getFrequencies().getFrequency(block));
            }
        }
        output = machineBlocks[0].instructions;
        emitParameterMoves();
        for (SsaBlock block : method.getBlocks()) {
            MachineBlock code = machineBlocks[block.index];
            if (block.getFirst().findGuard() == null) {
                blocks.add(code);
            }
            output = code.instructions;
            if (block.predecessors.size() != 1
                    || block.predecessors.get(0).index != block.index - 1
                    || block.isHandler()) {
                scavenger.invalidateContents();
            }
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                select(current);
            }
            if (block.getTerminator().op != Op.TRY) {
                connectSuccessors(block, code);
            }
        }
    }

    private void emitParameterMoves() {
        ParallelMoveResolver moves = new ParallelMoveResolver(registers, 0);
        int incomingRegister = registers.firstParameter;
        for (SsaInstruction parameter : method.parameters) {
            if (parameter.isUsed()) {
                moves.add(parameter.kind, getRegister(parameter), incomingRegister);
            }
            incomingRegister += parameter.kind.width;
        }
        emitMoves(moves, method.entry.getTerminator());
    }

    private void emitMoves(ParallelMoveResolver moves, SsaInstruction source) {
        for (ParallelMoveResolver.Move move : moves.resolve()) {
            output.add(MachineInstruction.createMove(move.kind(), move.to(), move.from(), source));
        }
    }

    private void connectSuccessors(SsaBlock block, MachineBlock code) {
        code.terminator = block.getTerminator();
        boolean branches = block.successors.size() > 1;
        if (branches) {
            code.branch = output.removeLast();
            code.fallThroughProbability = method.getFrequencies().getEdgeProbability(block, 0);
        }
        for (int edge = 0; edge < block.successors.size(); edge++) {
            SsaBlock successor = block.successors.get(edge);
            MachineBlock target = machineBlocks[successor.index];
            if (!successor.phis.isEmpty()) {
                output = branches ? new ArrayList<>() : code.instructions;
                emitPhiMoves(block, successor);
                if (branches && !output.isEmpty()) {
                    target = splitEdge(block, edge, target);
                }
            }
            code.successors.add(target);
        }
    }

    /** A new block for the moves on one edge of a branch. */
    private MachineBlock splitEdge(SsaBlock from, int edge, MachineBlock target) {
        int sourceOrder = edge == 0 ? from.sourceOrder : Integer.MAX_VALUE;
        MachineBlock edgeBlock = new MachineBlock(
                sourceOrder, from.getTerminator(), method.getFrequencies().getEdgeFrequency(from, edge));
        edgeBlock.instructions.addAll(output);
        edgeBlock.successors.add(target);
        blocks.add(edgeBlock);
        return edgeBlock;
    }

    private void emitPhiMoves(SsaBlock from, SsaBlock to) {
        ParallelMoveResolver moves = new ParallelMoveResolver(registers, webs.liveness.getStartPosition(to));
        int edge = to.predecessors.indexOf(from);
        List<MachineInstruction> constants = new ArrayList<>(0);
        for (SsaInstruction phi : to.phis) {
            SsaInstruction input = phi.getOperand(edge);
            int target = getRegister(phi);
            if (canRematerialize(input, target)) {
                constants.add(MachineInstruction.createConstant(target, method.cloneInstruction(input)));
            } else {
                moves.add(phi.kind, target, markRead(input));
            }
        }
        emitMoves(moves, from.getTerminator());
        output.addAll(constants);
    }

    /** Selects an {@link Op#INVOKE} or an {@link Op#FILLED_ARRAY}. */
    protected abstract void selectCall(SsaInstruction call);

    protected void select(SsaInstruction instruction) {
        scavenger.startInstruction();
        switch (instruction.op) {
            case PARAMETER, KEEP_ALIVE, GOTO, TRY -> {}
            case BIND ->
                output.add(new MachineInstruction(
                        MachineInstruction.Role.BINDING, Kind.VOID, instruction, markRead(instruction.getOperand(0))));
            case COPY ->
                output.add(MachineInstruction.createMove(
                        instruction.kind, getRegister(instruction), markRead(instruction.getOperand(0)), instruction));
            case CATCH -> emitResultMove(instruction);
            case INVOKE, FILLED_ARRAY -> selectCall(instruction);
            case CONSTANT -> {
                int result = getResultRegister(instruction);
                output.add(MachineInstruction.createConstant(result, instruction));
                storeResult(instruction, result);
            }
            case CAST -> selectCast(instruction);
            default -> selectSimple(instruction);
        }
    }

    /** The check works in place, on a copy of the operand if the cast has another register. */
    protected void selectCast(SsaInstruction cast) {
        int result = getResultRegister(cast);
        load(result, cast.getOperand(0), cast);
        emit(cast, Kind.VOID, result);
        storeResult(cast, result);
    }

    private void selectSimple(SsaInstruction instruction) {
        int results = instruction.kind == Kind.VOID ? 0 : 1;
        int[] fields = new int[results + instruction.getOperandCount()];
        loadOperands(instruction, constraints.getOperandLimit(instruction), fields, results);
        if (results > 0) {
            fields[0] = getResultRegister(instruction);
        }
        emit(instruction, instruction.kind, fields);
        if (results > 0) {
            storeResult(instruction, fields[0]);
        }
    }

    /** Stores in {@code fields}, from index {@code first}, a register below {@code registerLimit} for each operand. */
    protected final void loadOperands(SsaInstruction instruction, int registerLimit, int[] fields, int first) {
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            SsaInstruction operand = instruction.getOperand(i);
            if (fits(operand, registerLimit, instruction)) {
                scavenger.claim(getRegister(operand), operand.kind.width);
            }
        }
        for (int i = 0; i < instruction.getOperandCount(); i++) {
            SsaInstruction operand = instruction.getOperand(i);
            if (fits(operand, registerLimit, instruction)) {
                fields[first + i] = markRead(operand);
            } else {
                fields[first + i] = loadScratch(operand, instruction, registerLimit);
            }
        }
    }

    private int loadScratch(SsaInstruction value, SsaInstruction user, int registerLimit) {
        int position = webs.liveness.getUsePosition(user);
        int register = scavenger.findRegisterHolding(value, position, registerLimit);
        if (register == Web.NONE) {
            register = scavenger.scavenge(value, position, registerLimit);
            load(register, value, user);
        }
        return register;
    }

    /** Only a call encodes the second register of a pair. */
    private boolean fits(SsaInstruction value, int registerLimit, SsaInstruction user) {
        return getRegister(value) + (user.takesArguments() ? value.kind.width : 1) <= registerLimit;
    }

    protected final void load(int register, SsaInstruction value, SsaInstruction user) {
        if (canRematerialize(value, register)) {
            output.add(MachineInstruction.createConstant(register, method.cloneInstruction(value)));
        } else if (markRead(value) != register) {
            output.add(MachineInstruction.createMove(value.kind, register, getRegister(value), user));
        }
    }

    private boolean canRematerialize(SsaInstruction value, int register) {
        return value.isConstant() && register != getRegister(value) && register < constraints.getResultLimit(value);
    }

    protected final void emitResultMove(SsaInstruction value) {
        if (Webs.needsRegister(value)) {
            int result = getResultRegister(value);
            output.add(new MachineInstruction(MachineInstruction.Role.RESULT, value.kind, value, result));
            storeResult(value, result);
        }
    }

    /** The register that the instruction itself writes. */
    private int getResultRegister(SsaInstruction value) {
        int registerLimit = constraints.getResultLimit(value);
        if (getRegister(value) < registerLimit) {
            return getRegister(value);
        }
        scavenger.startInstruction();
        int register = scavenger.scavenge(value, webs.liveness.getDefinitionPosition(value), registerLimit);
        if (value.isConstant()) {
            scavenger.invalidateContents(); // the load may still be removed as unread
        }
        return register;
    }

    private void storeResult(SsaInstruction value, int result) {
        if (result != getRegister(value)) {
            output.add(MachineInstruction.createMove(value.kind, getRegister(value), result, value));
        }
    }

    protected final void emit(SsaInstruction instruction, Kind resultKind, int... fields) {
        output.add(new MachineInstruction(
                MachineInstruction.Role.OPERATION,
                resultKind,
                fields,
                instruction,
                MachineInstruction.Handlers.findFor(instruction, machineBlocks)));
    }

    /** Adds to {@code live} the registers that must keep their references while the safepoint {@code source} runs. */
    public final void addKeptRegisters(SsaInstruction source, BitSet live) {
        int index = 0;
        for (LiveInterval interval : webs.keepAliveIntervals.values()) {
            int position = webs.liveness.getUsePosition(source);
            if (interval.overlaps(position, position + 1)) {
                live.set(keptRegisters[index]);
            }
            index++;
        }
    }

    protected final int markRead(SsaInstruction value) {
        read[value.id] = true;
        return getRegister(value);
    }

    protected final int getRegister(SsaInstruction value) {
        return webs.getWeb(value).register;
    }
}
