package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import twinvm.translator.ir.InstructionDetail;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/**
 * Turns a cluster of comparisons of one int with constants, such as {@code c == '_' || (c >= '0' && c <= '9')}, into a
 * single switch, if the executed instructions that it saves outweigh the size of its table.
 */
final class SwitchFormation {
    /** The keys from {@code low} to {@code high} all leave the cluster by the exit with this index. */
    private record KeyRange(long low, long high, int exit) {}

    /** An edge that leaves the cluster. Edges to one block with the same phi inputs count as one. */
    private record Exit(SsaBlock from, SsaBlock to) {}

    /** The growth in code size that is acceptable for each executed instruction saved per call. */
    private static final double BYTES_PER_SAVING = 60;

    private static final int MAX_GROWTH_BYTES = 600;
    private static final int MIN_GROWTH_BYTES = 2;
    private static final int MAX_TESTS = 32;
    /** The relative cost of a comparison's constant in a loop, out of which it is usually hoisted. */
    private static final double CONSTANT_IN_LOOP = 0.1;

    private final SsaMethod method;
    private final SsaBlock head;
    private final SsaInstruction selector;
    private final List<SsaBlock> testBlocks = new ArrayList<>();
    private final List<Exit> exits = new ArrayList<>();
    private final List<KeyRange> keyRanges = new ArrayList<>();
    private int defaultExit;
    private int caseCount;

    private SwitchFormation(SsaMethod method, SsaBlock head) {
        this.method = method;
        this.head = head;
        selector = head.getTerminator().getOperand(0);
    }

    static void run(SsaMethod method) {
        List<SwitchFormation> clusters = new ArrayList<>(0);
        Set<SsaBlock> taken = new HashSet<>();
        for (SsaBlock block : method.getBlocks()) {
            if (testsAgainstConstant(block.getTerminator()) && !taken.contains(block)) {
                SwitchFormation cluster = new SwitchFormation(method, block);
                if (cluster.selectCluster()) {
                    clusters.add(cluster);
                    taken.addAll(cluster.testBlocks);
                }
            }
        }
        for (SwitchFormation cluster : clusters) {
            cluster.rewrite();
        }
        if (!clusters.isEmpty()) {
            CfgSimplification.run(method);
        }
    }

    private static boolean testsAgainstConstant(SsaInstruction test) {
        return test.op == Op.IF
                && test.getOperand(0).kind == Kind.INT
                && (test.getOperandCount() == 1 || test.getOperand(1).isConstant());
    }

    private static long getKey(SsaBlock testBlock) {
        SsaInstruction test = testBlock.getTerminator();
        return test.getOperandCount() == 1 ? 0 : test.getOperand(1).literal;
    }

    /** Shrinks the cluster until it is profitable, and returns whether any of it remains. */
    private boolean selectCluster() {
        testBlocks.add(head);
        for (int i = 0; i < testBlocks.size(); i++) {
            for (SsaBlock next : testBlocks.get(i).successors) {
                if (testBlocks.size() < MAX_TESTS && !testBlocks.contains(next) && onlyTests(next)) {
                    testBlocks.add(next);
                }
            }
        }
        if (testBlocks.size() == 1
                && (getKey(head) == 0 || !head.getTerminator().getCondition().isEquality())) {
            return false;
        }
        if (method.getFrequencies().getFrequency(head) * testBlocks.size() * BYTES_PER_SAVING < MIN_GROWTH_BYTES) {
            return false; // too infrequent for any table to be profitable
        }
        IntRange bounds = DominatingConditions.computeRange(
                selector, new DominatingConditions(method).collectConstraints(head, null));
        while (!testBlocks.isEmpty() && !isProfitable(bounds)) {
            testBlocks.subList(testBlocks.size() * 7 / 8, testBlocks.size()).clear();
        }
        return !testBlocks.isEmpty();
    }

    private boolean onlyTests(SsaBlock block) {
        SsaInstruction test = block.getTerminator();
        return testsAgainstConstant(test)
                && test.getOperand(0) == selector
                && block.phis.isEmpty()
                && block.hasOnlyConstants()
                && testBlocks.containsAll(block.predecessors);
    }

    private boolean isProfitable(IntRange bounds) {
        computeKeyRanges(bounds);
        long[] keysOfExit = new long[exits.size()];
        defaultExit = 0;
        for (KeyRange keyRange : keyRanges) {
            keysOfExit[keyRange.exit] += keyRange.high - keyRange.low + 1;
            defaultExit = keysOfExit[keyRange.exit] > keysOfExit[defaultExit] ? keyRange.exit : defaultExit;
        }
        long keys = 0;
        long low = Long.MAX_VALUE;
        long high = 0;
        for (KeyRange keyRange : keyRanges) {
            if (keyRange.exit != defaultExit) {
                keys += keyRange.high - keyRange.low + 1;
                low = Math.min(low, keyRange.low);
                high = keyRange.high;
            }
        }
        if (keys == 0) {
            return false;
        }
        caseCount = (int) keys; // read only if the table is small enough to be profitable
        long growth = method.target.getSwitchSize(keys, high - low + 1);
        double saving = -method.getFrequencies().getFrequency(head);
        for (SsaBlock testBlock : testBlocks) {
            double constant =
                    getKey(testBlock) == 0 ? 0 : method.getLoops().findLoop(head) == null ? 1 : CONSTANT_IN_LOOP;
            saving += method.getFrequencies().getFrequency(testBlock) * (1 + constant);
            growth -= method.target.getComparisonSize(getKey(testBlock));
        }
        return saving > 0 && growth <= Math.min(MAX_GROWTH_BYTES, saving * BYTES_PER_SAVING);
    }

    /** All values between two adjacent keys take the same exit, so one value of each range is evaluated. */
    private void computeKeyRanges(IntRange bounds) {
        long[] starts = new long[2 * testBlocks.size() + 1];
        for (int i = 0; i < testBlocks.size(); i++) {
            starts[2 * i] = getKey(testBlocks.get(i));
            starts[2 * i + 1] = getKey(testBlocks.get(i)) + 1;
        }
        starts[starts.length - 1] = bounds.max() + 1;
        Arrays.sort(starts);
        exits.clear();
        keyRanges.clear();
        long low = bounds.min();
        for (long next : starts) {
            if (next > low && low <= bounds.max()) {
                keyRanges.add(new KeyRange(low, next - 1, findExit(low)));
                low = next;
            }
        }
    }

    private int findExit(long value) {
        SsaBlock from;
        SsaBlock to = head;
        do {
            from = to;
            int relation =
                    value < getKey(from) ? Relations.LESS : value > getKey(from) ? Relations.GREATER : Relations.EQUAL;
            to = from.successors.get((Relations.ofEdge(from.getTerminator(), 1) & relation) == 0 ? 0 : 1);
        } while (to != head && testBlocks.contains(to));
        for (int i = 0; i < exits.size(); i++) {
            if (exits.get(i).to == to && to.hasSamePhiInputs(exits.get(i).from, from)) {
                return i;
            }
        }
        exits.add(new Exit(from, to));
        return exits.size() - 1;
    }

    private void rewrite() {
        SsaInstruction branch = head.getTerminator();
        InstructionDetail.SwitchCases cases = buildCases();
        // Each exit edge is split, so that phis keep their inputs. The default comes first.
        Collections.swap(exits, 0, defaultExit);
        List<SsaBlock> successors = new ArrayList<>();
        for (Exit exit : exits) {
            successors.add(method.splitEdge(exit.from, exit.to));
        }
        for (SsaBlock testBlock : testBlocks) {
            method.remarks.add(testBlock.getTerminator(), "became part of a switch");
            for (SsaInstruction instruction : testBlock) {
                if (testBlock != head && instruction.isConstant()) {
                    branch.insertBefore(instruction);
                }
            }
            for (SsaBlock successor : testBlock.successors) {
                successor.removePredecessor(testBlock);
            }
            testBlock.successors.clear();
        }
        SsaInstruction tested = branch.getOperand(0);
        branch.clearOperands();
        branch.addOperand(tested).changeOperation(Op.SWITCH, cases);
        for (SsaBlock successor : successors) {
            head.addSuccessor(successor);
        }
    }

    private InstructionDetail.SwitchCases buildCases() {
        int[] keys = new int[caseCount];
        int[] successors = new int[keys.length];
        int count = 0;
        for (KeyRange keyRange : keyRanges) {
            for (long key = keyRange.low; keyRange.exit != defaultExit && key <= keyRange.high; key++) {
                keys[count] = (int) key;
                successors[count++] = keyRange.exit == 0 ? defaultExit : keyRange.exit;
            }
        }
        return new InstructionDetail.SwitchCases(keys, successors);
    }
}
