package twinvm.translator.backend.jvm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import twinvm.translator.backend.mir.BlockPlacement;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.MachineInstruction.Role;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.backend.mir.TailDuplication;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.opt.Pass;
import twinvm.translator.regalloc.Web;
import twinvm.translator.regalloc.Webs;

/**
 * Converts scheduled chains to the blocks that block placement and tail duplication work on. A load or a shuffle is a
 * {@link Role#MOVE} and a store a {@link Role#RESULT}. Their {@code registers}, like those of an {@code iinc}, are the local
 * and the opcode; an operation on the stack has none.
 */
final class MachineBlocks {
    private final SsaMethod method;
    private final Webs webs;
    private final RegisterFrame locals;
    private final MachineBlock[] byIndex;

    MachineBlocks(SsaMethod method, Webs webs, RegisterFrame locals) {
        this.method = method;
        this.webs = webs;
        this.locals = locals;
        byIndex = new MachineBlock[method.getBlocks().size()];
    }

    /** Returns the blocks in their final order. */
    List<MachineBlock> convertChains(List<List<StackInstruction>> chains, Set<Pass> enabledPasses) {
        List<MachineBlock> blocks = new ArrayList<>();
        for (SsaBlock block : method.getBlocks()) {
            if (block.getFirst().findGuard() != null) {
                byIndex[block.index] = byIndex[block.predecessors.getFirst().index];
            } else {
                blocks.add(new MachineBlock(
                        block.sourceOrder,
                        block.getTerminator(),
                        method.getFrequencies().getFrequency(block)));
                byIndex[block.index] = blocks.getLast();
            }
        }
        for (List<StackInstruction> chain : chains) {
            MachineBlock block = byIndex[0];
            for (StackInstruction instruction : chain) {
                if (instruction.form() == StackInstruction.Form.BLOCK_START) {
                    block = byIndex[instruction.source().getBlock().index];
                } else {
                    appendInstruction(block, instruction);
                }
            }
        }
        Collections.sort(blocks);
        return orderBlocks(blocks, enabledPasses);
    }

    private static List<MachineBlock> orderBlocks(List<MachineBlock> blocks, Set<Pass> enabledPasses) {
        List<MachineBlock> branching =
                blocks.stream().filter(MachineBlock::isIf).toList();
        List<MachineBlock> ordered = enabledPasses.contains(Pass.LAY_OUT_BLOCKS)
                ? BlockPlacement.arrange(blocks)
                : BlockPlacement.bypassEmptyBlocks(blocks);
        for (MachineBlock block : branching) {
            if (block.branch == null) { // its successors were equal, but its operands are still on the stack
                block.instructions.add(createShuffle(
                        StackInstruction.createPop(block.terminator, block.terminator.getOperandWidth())));
            }
        }
        if (enabledPasses.contains(Pass.DUPLICATE_TAILS)) {
            ordered = TailDuplication.duplicateTails(
                    ordered, instruction -> instruction.role() == Role.OPERATION ? 2 : 1);
            ordered.forEach(MachineBlocks::forwardReturnValue);
        }
        return ordered;
    }

    /** Removes the store and the load of a returned value, which tail duplication has made adjacent. */
    private static void forwardReturnValue(MachineBlock block) {
        List<MachineInstruction> code = block.instructions;
        if (code.size() >= 3
                && code.getLast().role() == Role.OPERATION
                && code.getLast().source().op == Op.RETURN) {
            int[] store = code.get(code.size() - 3).registers();
            int[] load = code.get(code.size() - 2).registers();
            if (code.get(code.size() - 3).role() == Role.RESULT
                    && Arrays.equals(load, new int[] {store[0], store[1] - Opcodes.ISTORE + Opcodes.ILOAD})) {
                code.subList(code.size() - 3, code.size() - 1).clear();
            }
        }
    }

    private void appendInstruction(MachineBlock block, StackInstruction instruction) {
        SsaInstruction source = instruction.source();
        SsaInstruction value = instruction.value();
        int kindOffset = value.kind.ordinal();
        switch (instruction.form()) {
            case LOAD ->
                block.instructions.add(new MachineInstruction(
                        Role.MOVE, Kind.VOID, source, getLocal(value), Opcodes.ILOAD + kindOffset));
            case STORE ->
                block.instructions.add(new MachineInstruction(
                        Role.RESULT, value.kind, source, getLocal(value), Opcodes.ISTORE + kindOffset));
            case INCREMENT ->
                block.instructions.add(
                        new MachineInstruction(Role.OPERATION, Kind.INT, source, getLocal(value), Opcodes.IINC));
            case CONSTANT -> block.instructions.add(new MachineInstruction(Role.CONSTANT, Kind.VOID, source));
            case SHUFFLE -> block.instructions.add(createShuffle(instruction));
            default -> appendOperation(block, source);
        }
    }

    private static MachineInstruction createShuffle(StackInstruction shuffle) {
        return new MachineInstruction(Role.MOVE, Kind.VOID, shuffle.source(), Web.NONE, shuffle.opcode());
    }

    private void appendOperation(MachineBlock block, SsaInstruction source) {
        switch (source.op) {
            case COPY, TRY -> {}
            case BIND ->
                block.instructions.add(
                        new MachineInstruction(Role.BINDING, Kind.VOID, source, getLocal(source.getOperand(0))));
            case GOTO, IF, SWITCH -> {
                block.terminator = source;
                block.branch = source.op == Op.GOTO ? null : new MachineInstruction(Role.OPERATION, Kind.VOID, source);
                block.fallThroughProbability = method.getFrequencies().getEdgeProbability(source.getBlock(), 0);
                source.getBlock().successors.forEach(successor -> block.successors.add(byIndex[successor.index]));
            }
            default ->
                block.instructions.add(new MachineInstruction(
                        Role.OPERATION,
                        Kind.VOID,
                        new int[0],
                        source,
                        MachineInstruction.Handlers.findFor(source, byIndex)));
        }
    }

    /** {@link Web#NONE} if {@code value} has no local. */
    int getLocal(SsaInstruction value) {
        int local = webs.getWeb(value).register;
        return local == Web.NONE ? local : locals.getFinalNumber(local);
    }
}
