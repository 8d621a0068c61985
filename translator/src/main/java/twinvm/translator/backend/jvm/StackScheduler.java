package twinvm.translator.backend.jvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.translator.backend.jvm.StackInstruction.Form;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;

/**
 * Keeps values on the operand stack, after Koopman, "A Preliminary Exploration of Optimized Stack Code Generation". A
 * {@code dup} costs as much as the load that it replaces, so only a value that needs no local at all saves anything: its
 * store and one load. Values are tried last to first, which builds each expression tree from its root. Only loads and
 * constants move, so side effects keep their order.
 */
final class StackScheduler {
    /** Limits each scan, which keeps the time linear. */
    private static final int MAX_DISTANCE = 400;

    /** The number of slots that {@code dup_x2} reaches under its operand. */
    private static final int MAX_DUP_DEPTH = 2;

    private final List<StackInstruction> code;
    private final int[] loadCounts;

    private StackScheduler(List<StackInstruction> code, int[] loadCounts) {
        this.code = code;
        this.loadCounts = loadCounts;
    }

    /** Rewrites the {@code code} of one chain. {@code loadCounts} is by value id, for the whole method. */
    static void schedule(List<StackInstruction> code, int[] loadCounts, LocalAllocation allocation) {
        StackScheduler scheduler = new StackScheduler(code, loadCounts);
        for (int index = code.size() - 1; index >= 0; index--) {
            StackInstruction store = code.get(index);
            if (store.form() == Form.STORE
                    && store.source() == store.value()
                    && allocation.canLeaveLocal(store.value())) {
                index += scheduler.keepOnStack(index);
            }
        }
        scheduler.mergeLoadPairs(0, code.size());
    }

    /** Tries to remove the store at {@code storeIndex}, and returns the number of instructions moved before it. */
    private int keepOnStack(int storeIndex) {
        SsaInstruction value = code.get(storeIndex).value();
        int end = findEndOfLoads(storeIndex);
        if (end < 0) {
            return 0;
        }
        mergeLoadPairs(storeIndex, end);
        end = findEndOfLoads(storeIndex);
        int start = findTreeStart(storeIndex);
        List<StackInstruction> original = code.subList(start, Math.min(code.size(), end + 1));
        // Bit 0 hoists the operands below the last load, and bit 1 those below the first.
        for (int hoists = loadCounts[value.id] > 1 ? 3 : 1; hoists >= 0; hoists--) {
            List<StackInstruction> window = new ArrayList<>(original);
            int store = storeIndex - start;
            int moved = (hoists & 1) == 0 ? 0 : hoistPushes(window, store, end - 1 - start);
            if ((hoists & 2) != 0) {
                List<StackInstruction> rest = window.subList(moved, window.size());
                moved += hoistPushes(rest, store, findNextLoad(rest, store, value));
            }
            List<StackInstruction> rewritten = replaceLoads(window, store + moved);
            if (rewritten != null) {
                original.clear();
                original.addAll(rewritten);
                return moved;
            }
        }
        return 0;
    }

    /** The index after the last load of the stored value; -1 if one is too far away, or in another chain. */
    private int findEndOfLoads(int storeIndex) {
        SsaInstruction value = code.get(storeIndex).value();
        int remaining = loadCounts[value.id];
        for (int index = storeIndex + 1, previous = index;
                index < code.size() && index - previous < MAX_DISTANCE;
                index++) {
            if (code.get(index).loads(value)) {
                previous = index;
                if (--remaining == 0) {
                    return index + 1;
                }
            }
        }
        return -1;
    }

    private static int findNextLoad(List<StackInstruction> window, int after, SsaInstruction value) {
        for (int index = after + 1; index < window.size(); index++) {
            if (window.get(index).loads(value)) {
                return index;
            }
        }
        return -1;
    }

    /** The latest index before which a push would end up directly below the stored value; else the store's own. */
    private int findTreeStart(int storeIndex) {
        int height = 0;
        for (int index = storeIndex; index >= 0 && storeIndex - index < MAX_DISTANCE; index--) {
            StackInstruction instruction = code.get(index);
            height -= instruction.pushCount();
            if (height < 0) {
                break;
            }
            height += instruction.popCount();
            if (height == 0 && instruction.form() != Form.BLOCK_START) {
                return index;
            }
        }
        return storeIndex;
    }

    /** Moves the pushes that directly precede {@code load} to the start of {@code window}, and returns their number. */
    private static int hoistPushes(List<StackInstruction> window, int store, int load) {
        int first = load;
        while (window.get(first - 1).isPush()
                && !window.get(first - 1).loads(window.get(store).value())) {
            first--;
        }
        if (first == load || window.getFirst().form() == Form.STORE) {
            return 0;
        }
        int height = 0;
        for (StackInstruction crossed : window.subList(0, first)) {
            height -= crossed.popCount();
            if (height < 0) {
                return 0;
            }
            height += crossed.pushCount();
            for (int index = first; index < load; index++) {
                if (window.get(index).form() == Form.LOAD
                        && crossed.defines(window.get(index).value())) {
                    return 0;
                }
            }
        }
        if (height != 0) {
            return 0;
        }
        Collections.rotate(window.subList(0, load), load - first);
        return load - first;
    }

    /**
     * Returns {@code window} without the store and the loads of one value, or null if that saves nothing. At each use, a
     * copy goes below all slots that are popped before the next use.
     */
    private static @Nullable List<StackInstruction> replaceLoads(List<StackInstruction> window, int store) {
        SsaInstruction value = window.get(store).value();
        int width = value.kind.width;
        List<StackInstruction> result = new ArrayList<>(window.subList(0, store));
        int swapCount = 0;
        int previous = store;
        SsaInstruction mirrored = null;
        for (int load = findNextLoad(window, store, value); load >= 0; load = findNextLoad(window, load, value)) {
            // Heights are relative to the slot that the value has at the previous access.
            int height = previous == store ? 0 : width;
            int lowest = height;
            for (StackInstruction between : window.subList(previous + 1, load)) {
                lowest = Math.min(lowest, height - between.popCount());
                height += between.pushCount() - between.popCount();
            }
            int depth = Math.max(0, -lowest);
            int slotsAbove = height - lowest;
            if (depth > (previous == store ? 0 : MAX_DUP_DEPTH) || slotsAbove > (width == 1 ? 1 : 0)) {
                return null;
            }
            if (previous != store) {
                result.add(StackInstruction.createDup(window.get(previous).source(), width, depth));
            }
            result.addAll(window.subList(previous + 1, load));
            if (slotsAbove == 1 && load == window.size() - 2 && acceptsEitherOrder(window.getLast())) {
                mirrored = window.getLast().source();
            } else if (slotsAbove == 1) {
                result.add(StackInstruction.createSwap(window.get(load).source()));
                swapCount++;
            }
            previous = load;
        }
        if (swapCount > 1) {
            return null;
        }
        if (mirrored != null && mirrored.op == Op.IF) {
            mirrored.detail = mirrored.getCondition().mirror();
        }
        result.addAll(window.subList(previous + 1, window.size()));
        return result;
    }

    private static boolean acceptsEitherOrder(StackInstruction user) {
        SsaInstruction source = user.source();
        return user.form() == Form.OPERATION && user.popCount() == 2 && (source.isCommutative() || source.op == Op.IF);
    }

    /** Replaces the second of two equal pairs of pushes, as in {@code a[i] += x}, by {@code dup2}. */
    private void mergeLoadPairs(int start, int end) {
        for (int index = Math.min(end, code.size() - 2); index >= start + 2; index--) {
            if (index + 1 < code.size() && repeatsPush(index) && repeatsPush(index + 1)) {
                for (StackInstruction push : code.subList(index, index + 2)) {
                    if (push.form() == Form.LOAD) {
                        loadCounts[push.value().id]--;
                    }
                }
                code.set(
                        index, StackInstruction.createDup(code.remove(index + 1).source(), 2, 0));
            }
        }
    }

    private boolean repeatsPush(int index) {
        StackInstruction push = code.get(index);
        StackInstruction earlier = code.get(index - 2);
        return push.isPush()
                && push.pushCount() == 1
                && earlier.isPush()
                && push.value().isSameValueAs(earlier.value());
    }
}
