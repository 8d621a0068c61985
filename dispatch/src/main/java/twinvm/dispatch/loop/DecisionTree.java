package twinvm.dispatch.loop;

import static twinvm.dispatch.codegen.LoopAssembler.CASE_NUMBER;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.objectweb.asm.Label;
import twinvm.dispatch.codegen.LoopAssembler;

/**
 * Lowers the loop's switch as a compiler with a profile would: to a binary search, in which a frequent case needs few
 * comparisons, with a jump table for the infrequent cases at one of its leaves.
 *
 * <p>One table for all cases is slower. Its single indirect jump is mispredicted more often than the comparisons, and
 * C1 compiles it to a linear search.
 */
final class DecisionTree {
    /** The weight that a case needs to be a leaf of the tree. */
    static final int MIN_LEAF_WEIGHT = 2;

    /** The most bytes that a leaf adds to the tree. */
    static final int NODE_BYTES = 8;

    private final LoopAssembler code;
    private final List<LoopCase> cases;
    private final Label defaultCase;
    private final IntConsumer emitCase;
    private final Runnable emitTableEntry;

    /** The cases from 1 to this number are in the table, whose leaf also has the default case. */
    private final int lastTableCase;

    /**
     * @param cases numbered from 1, by ascending weight
     * @param emitCase generates the case whose number it is given
     * @param emitTableEntry generates what precedes all cases of the table
     */
    DecisionTree(
            LoopAssembler code,
            List<LoopCase> cases,
            Label defaultCase,
            IntConsumer emitCase,
            Runnable emitTableEntry) {
        this.emitTableEntry = emitTableEntry;
        this.code = code;
        this.cases = cases;
        this.defaultCase = defaultCase;
        this.emitCase = emitCase;
        this.lastTableCase = (int)
                cases.stream().filter(each -> each.weight() < MIN_LEAF_WEIGHT).count();
    }

    void emit() {
        emitSubtree(lastTableCase, cases.size());
    }

    /** Generates the search among the leaves from {@code first} to {@code last}, inclusive. */
    private void emitSubtree(int first, int last) {
        if (last == lastTableCase) {
            emitTable();
        } else if (first == last) {
            emitCase.accept(first);
        } else {
            int pivot = findPivot(first, last);
            Label below = new Label();
            code.loadInt(CASE_NUMBER);
            code.iconst(pivot);
            code.ificmplt(below);
            emitSubtree(pivot, last);
            code.mark(below);
            emitSubtree(first, pivot - 1);
        }
    }

    /** The first leaf of the upper subtree, chosen so that the two subtrees have the most similar weights. */
    private int findPivot(int first, int last) {
        int pivot = last;
        while (pivot - 1 > first && sumWeights(pivot, last) < sumWeights(first, pivot - 2)) {
            pivot--;
        }
        return pivot;
    }

    /** The table counts with as much as its cases can weigh. */
    private int sumWeights(int first, int last) {
        int sum = 0;
        for (int number = first; number <= last; number++) {
            sum += number == lastTableCase
                    ? lastTableCase * MIN_LEAF_WEIGHT / 2
                    : cases.get(number - 1).weight();
        }
        return sum;
    }

    /** The exit is tested first, because the template JIT makes it frequent. */
    private void emitTable() {
        code.loadInt(CASE_NUMBER);
        code.ifeq(defaultCase);
        if (lastTableCase == 0) {
            code.goTo(defaultCase);
            return;
        }
        emitTableEntry.run();
        Label[] entries = new Label[lastTableCase];
        Arrays.setAll(entries, _ -> new Label());
        code.loadInt(CASE_NUMBER);
        code.tableswitch(1, entries.length, defaultCase, entries);
        for (int i = 0; i < entries.length; i++) {
            code.mark(entries[i]);
            emitCase.accept(i + 1);
        }
    }
}
