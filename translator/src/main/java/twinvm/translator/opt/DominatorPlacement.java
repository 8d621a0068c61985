package twinvm.translator.opt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import twinvm.translator.ir.BlockFrequencies;
import twinvm.translator.ir.DominatorTree;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaMethod;

/**
 * Chooses where to compute a value that has no operands, such as a constant: in the set of blocks that together
 * dominate its uses and have the lowest total frequency.
 */
public final class DominatorPlacement {
    /** Hoisting must gain this factor, because frequencies are estimates and it raises register pressure. */
    private static final double REQUIRED_GAIN = 1.05;
    /** Limits the walk up the dominator tree, which keeps the time linear. */
    private static final int MAX_DOMINATOR_DEPTH = 64;

    private final SsaMethod method;
    private final DominatorTree dominators;
    private final BlockFrequencies frequencies;
    private final double[] costBelow;
    private final boolean[] uses;
    private final boolean[] visited;
    private final int[] provider;

    public DominatorPlacement(SsaMethod method) {
        this.method = method;
        dominators = method.getDominators();
        frequencies = method.getFrequencies();
        int count = method.getBlocks().size();
        costBelow = new double[count];
        uses = new boolean[count];
        visited = new boolean[count];
        provider = new int[count];
    }

    /** For each of {@code useBlocks}, the block that is to compute the value. */
    public SsaBlock[] chooseBlocks(List<SsaBlock> useBlocks) {
        List<SsaBlock> blocks = method.getBlocks();
        int[] tree = collectAncestors(useBlocks);
        for (int i = tree.length - 1; i >= 0; i--) {
            SsaBlock block = blocks.get(tree[i]);
            double frequency = frequencies.getFrequency(block);
            boolean provides = uses[block.index] || frequency * REQUIRED_GAIN < costBelow[block.index];
            provider[block.index] = provides ? block.index : -1;
            int parent = dominators.getImmediateDominator(block).index;
            if (visited[parent]) {
                costBelow[parent] += provides ? frequency : costBelow[block.index];
            }
        }
        for (int index : tree) {
            int parent = dominators.getImmediateDominator(blocks.get(index)).index;
            if (visited[parent] && provider[parent] >= 0) {
                provider[index] = provider[parent];
            }
        }
        SsaBlock[] providers = new SsaBlock[useBlocks.size()];
        for (int i = 0; i < providers.length; i++) {
            providers[i] = blocks.get(provider[useBlocks.get(i).index]);
        }
        for (int index : tree) {
            costBelow[index] = 0;
            uses[index] = false;
            visited[index] = false;
        }
        return providers;
    }

    /** The indexes of the blocks and of their dominators, ascending, so parents come first. */
    private int[] collectAncestors(List<SsaBlock> useBlocks) {
        List<SsaBlock> found = new ArrayList<>();
        for (SsaBlock useBlock : useBlocks) {
            uses[useBlock.index] = true;
            SsaBlock block = useBlock;
            for (int depth = 0; depth < MAX_DOMINATOR_DEPTH && !visited[block.index]; depth++) {
                visited[block.index] = true;
                found.add(block);
                block = dominators.getImmediateDominator(block);
            }
        }
        int[] indexes = new int[found.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = found.get(i).index;
        }
        Arrays.sort(indexes);
        return indexes;
    }
}
