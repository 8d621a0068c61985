package twinvm.translator.ir;

import java.util.Arrays;
import java.util.List;

/** The dominator tree, after Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". */
public final class DominatorTree {
    private static final int UNKNOWN = -1;

    private final List<SsaBlock> blocks;
    private final int[] parent;
    /** A block's subtree is numbered from {@code preorder} on, and has {@code size} members. */
    private final int[] preorder;

    private final int[] size;

    DominatorTree(List<SsaBlock> blocks) {
        this.blocks = blocks;
        parent = new int[blocks.size()];
        preorder = new int[blocks.size()];
        size = new int[blocks.size()];
        Arrays.fill(parent, 1, parent.length, UNKNOWN);
        boolean changed = true;
        while (changed) {
            changed = updateParents();
        }
        numberInPreorder();
    }

    private boolean updateParents() {
        boolean changed = false;
        for (int i = 1; i < parent.length; i++) {
            List<SsaBlock> predecessors = blocks.get(i).predecessors;
            int common = UNKNOWN;
            for (int p = predecessors.size() - 1; p >= 0; p--) {
                int index = predecessors.get(p).index;
                if (parent[index] != UNKNOWN) {
                    common = common == UNKNOWN ? index : intersect(common, index);
                }
            }
            changed |= parent[i] != common;
            parent[i] = common;
        }
        return changed;
    }

    private int intersect(int a, int b) {
        while (a != b) {
            if (a > b) {
                a = parent[a];
            } else {
                b = parent[b];
            }
        }
        return a;
    }

    private void numberInPreorder() {
        Arrays.fill(size, 1);
        for (int i = parent.length - 1; i > 0; i--) {
            size[parent[i]] += size[i];
        }
        int[] numbered = new int[parent.length];
        for (int i = 1; i < parent.length; i++) {
            preorder[i] = preorder[parent[i]] + 1 + numbered[parent[i]];
            numbered[parent[i]] += size[i];
        }
    }

    /** The immediate dominator; the entry block is its own. */
    public SsaBlock getImmediateDominator(SsaBlock block) {
        return blocks.get(parent[block.index]);
    }

    /** The nearest block that dominates both. */
    public SsaBlock findCommonDominator(SsaBlock a, SsaBlock b) {
        return blocks.get(intersect(a.index, b.index));
    }

    /** Whether every path to {@code b} passes {@code a}. A block dominates itself. */
    public boolean dominates(SsaBlock a, SsaBlock b) {
        int distance = preorder[b.index] - preorder[a.index];
        return distance >= 0 && distance < size[a.index];
    }

    /** The blocks in an order that lists each subtree whole, root first. */
    public SsaBlock[] getPreorder() {
        SsaBlock[] order = new SsaBlock[parent.length];
        for (SsaBlock block : blocks) {
            order[preorder[block.index]] = block;
        }
        return order;
    }
}
