package twinvm.dispatch.loop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.CodeSpace;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionSet;

/** The generated loops for one instruction set, kind of loop and counting mode. They hold no state of any VM. */
public final class GeneratedLoops {
    /**
     * Memoizes {@link #of}, a pure function: an entry is never changed or removed. VMs share their loops so that the
     * host JIT compiles each one once, and a new VM starts warm.
     */
    private static final Map<List<Object>, GeneratedLoops> MEMO = new ConcurrentHashMap<>();

    private final InstructionSet set;
    private final CountingMode counting;
    private final DispatchLoop mainLoop;
    private final @Nullable DispatchLoop[] singleStepLoops;
    private final int[] singleCaseNumbers;
    private final TrieNode cases = new TrieNode();
    private int maxCaseLength = 1;

    /** A node in the trie of the handler sequences that have a case. */
    private static final class TrieNode {
        final Map<Handler, TrieNode> children = new HashMap<>();
        int caseNumber = CodeSpace.EXIT_LOOP;
    }

    private GeneratedLoops(InstructionSet set, LoopKind kind, CountingMode counting) {
        List<LoopCase> sequences = LoopCases.listCases(set, kind == LoopKind.SUPER);
        this.set = set;
        this.counting = counting;
        this.mainLoop = new LoopClass(set, counting, sequences, kind).instantiate();
        this.singleStepLoops = new DispatchLoop[set.getHandlers().size()];
        this.singleCaseNumbers = new int[singleStepLoops.length];
        for (int i = 0; i < sequences.size(); i++) {
            TrieNode node = cases;
            for (Handler handler : sequences.get(i).handlers()) {
                node = node.children.computeIfAbsent(handler, _ -> new TrieNode());
            }
            node.caseNumber = i + 1;
            if (sequences.get(i).handlers().size() == 1) {
                singleCaseNumbers[sequences.get(i).handlers().getFirst().getId()] = node.caseNumber;
            }
            maxCaseLength = Math.max(maxCaseLength, sequences.get(i).handlers().size());
        }
    }

    public static GeneratedLoops of(InstructionSet set, LoopKind kind, boolean counting) {
        return MEMO.computeIfAbsent(
                List.of(set, kind, counting), _ -> new GeneratedLoops(set, kind, kind.selectCountingMode(counting)));
    }

    public DispatchLoop getMainLoop() {
        return mainLoop;
    }

    /** A loop that executes one instruction, as case 1. Threads that race to generate it get equivalent loops. */
    public DispatchLoop getSingleStepLoop(Handler handler) {
        DispatchLoop loop = singleStepLoops[handler.getId()];
        if (loop == null) {
            loop = LoopClass.ofSingleStep(set, counting, handler).instantiate();
            singleStepLoops[handler.getId()] = loop;
        }
        return loop;
    }

    /** The number of instructions in the longest superinstruction. */
    public int getMaxCaseLength() {
        return maxCaseLength;
    }

    /** The case for {@code handler} alone, or {@link CodeSpace#EXIT_LOOP} if its operation is rare. */
    public int getCaseNumber(Handler handler) {
        return singleCaseNumbers[handler.getId()];
    }

    /**
     * The case that covers the most linked instructions from {@code first} on. The instructions within a
     * superinstruction keep their own case numbers, so they can be jump targets.
     */
    public int getCaseNumber(DecodedInstruction first) {
        int caseNumber = CodeSpace.EXIT_LOOP;
        List<DecodedInstruction> all = first.getMethod().getInstructions();
        TrieNode node = cases;
        for (int i = first.getOrdinal(); i < all.size() && all.get(i).isLinked(); i++) {
            node = node.children.get(all.get(i).getHandler());
            if (node == null) {
                break;
            }
            caseNumber = node.caseNumber == CodeSpace.EXIT_LOOP ? caseNumber : node.caseNumber;
        }
        return caseNumber;
    }
}
