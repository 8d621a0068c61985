package twinvm.translator.backend.mir;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Op;

/** Replaces a {@code goto} by a copy of its target, if that returns or branches within a few instructions. */
public final class TailDuplication {
    /** The growth in bytes that is acceptable to save one executed instruction per call. */
    private static final double BYTES_PER_SAVING = 28;

    private static final int MAX_BYTES = 32;
    private static final int MAX_BLOCKS = 4;
    private static final int GOTO_BYTES = 2;
    private static final int IF_BYTES = 4;

    private TailDuplication() {}

    /**
     * Takes the blocks in their final order, and returns those that are still reachable.
     *
     * @param sizeEstimator gives the size in bytes of an instruction's most common encoding
     */
    public static List<MachineBlock> run(
            List<MachineBlock> order, String returnType, ToIntFunction<MachineInstruction> sizeEstimator) {
        copyTails(order, sizeEstimator);
        // At a shared return, ART would join Square[] and Circle[] to Object[], which is not a Shape[].
        if (!returnType.startsWith("[") || !returnType.endsWith(";")) {
            mergeEqualReturns(order);
        }
        return MachineBlock.filterReachable(order);
    }

    /** Like {@link #run}, but merges no returns: on a stack machine, their blocks can differ in stack height. */
    public static List<MachineBlock> duplicateTails(
            List<MachineBlock> order, ToIntFunction<MachineInstruction> sizeEstimator) {
        copyTails(order, sizeEstimator);
        return MachineBlock.filterReachable(order);
    }

    private static void copyTails(List<MachineBlock> order, ToIntFunction<MachineInstruction> sizeEstimator) {
        for (int i = 0; i < order.size(); i++) {
            MachineBlock block = order.get(i);
            MachineBlock next = i + 1 < order.size() ? order.get(i + 1) : null;
            if (block.isJump() && block.successors.get(0) != next) {
                int count = countProfitableBlocks(block, next, sizeEstimator);
                for (int copied = 0; copied < count; copied++) {
                    appendSuccessor(block);
                }
            }
        }
    }

    /** Tail merging, where it adds no {@code goto}: a branch can target any of several equal return blocks. */
    private static void mergeEqualReturns(List<MachineBlock> order) {
        Map<Long, MachineBlock> kept = new HashMap<>();
        for (int i = 0; i + 1 < order.size(); i++) {
            if (order.get(i).successors.contains(order.get(i + 1)) && onlyReturns(order.get(i + 1))) {
                kept.put(getReturnKey(order.get(i + 1)), order.get(i + 1));
            }
        }
        for (int i = 0; i < order.size(); i++) {
            List<MachineBlock> successors = order.get(i).successors;
            for (int edge = 0; edge < successors.size(); edge++) {
                MachineBlock target = successors.get(edge);
                if (onlyReturns(target) && (i + 1 == order.size() || target != order.get(i + 1))) {
                    kept.putIfAbsent(getReturnKey(target), target);
                    successors.set(edge, kept.get(getReturnKey(target)));
                }
            }
        }
    }

    /** Whether the block is a return, perhaps of an int constant that it loads first. */
    private static boolean onlyReturns(MachineBlock block) {
        List<MachineInstruction> instructions = block.instructions;
        if (instructions.isEmpty()
                || instructions.size() > 2
                || instructions.getLast().source().op != Op.RETURN) {
            return false;
        }
        return instructions.size() == 1
                || (instructions.get(0).role() == MachineInstruction.Role.CONSTANT
                        && instructions.get(0).resultKind().width == 1
                        && Arrays.equals(
                                instructions.get(0).registers(),
                                instructions.get(1).registers()));
    }

    /** Identifies a return block by its constant, or else by its register, mapped outside the range of int. */
    private static long getReturnKey(MachineBlock block) {
        MachineInstruction first = block.instructions.get(0);
        return block.instructions.size() == 2
                ? first.source().literal
                : Long.MAX_VALUE - Arrays.hashCode(first.registers());
    }

    private static int countProfitableBlocks(
            MachineBlock source, @Nullable MachineBlock next, ToIntFunction<MachineInstruction> sizeEstimator) {
        int bytes = -GOTO_BYTES;
        MachineBlock target = source;
        for (int count = 1; count <= MAX_BLOCKS; count++) {
            target = target.successors.get(0);
            for (MachineInstruction instruction : target.instructions) {
                if (!canCopy(instruction)) {
                    return 0;
                }
                bytes += instruction.isBinding() ? 0 : sizeEstimator.applyAsInt(instruction);
            }
            if (target == source || (target.branch != null && !target.isIf())) {
                return 0;
            }
            boolean fallsThrough = target.successors.isEmpty() || target.successors.contains(next);
            if (fallsThrough || target.isIf()) {
                // If neither successor of the if follows, the less likely edge still needs a goto.
                double saving = source.frequency
                        * (fallsThrough
                                ? 1
                                : Math.max(target.fallThroughProbability, 1 - target.fallThroughProbability));
                bytes += (target.isIf() ? IF_BYTES : 0) + (fallsThrough ? 0 : GOTO_BYTES);
                return bytes <= Math.min(MAX_BYTES, Math.sqrt(saving) * BYTES_PER_SAVING) ? count : 0;
            }
        }
        return 0;
    }

    /** A verifier identifies uninitialized objects and locks, and a VM call sites, by instruction address. */
    private static boolean canCopy(MachineInstruction instruction) {
        return instruction.role() != MachineInstruction.Role.OPERATION
                || switch (instruction.source().op) {
                    case NEW, FILL_ARRAY, MONITOR_ENTER -> false;
                    case INVOKE -> instruction.source().getCallKind() != CallKind.DYNAMIC;
                    default -> true;
                };
    }

    private static void appendSuccessor(MachineBlock block) {
        MachineBlock target = block.successors.remove(0);
        block.instructions.addAll(target.instructions);
        block.successors.addAll(target.successors);
        block.branch = target.branch;
        block.terminator = target.terminator;
        block.fallThroughProbability = target.fallThroughProbability;
        target.frequency = Math.max(0, target.frequency - block.frequency);
    }
}
