package twinvm.regvm.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** The merge points of a method, and each instruction's exception handlers. A block extends to the next merge point. */
public final class RegisterFlowGraph {
    public final BitSet joins = new BitSet();

    private final List<List<Integer>> handlers;

    public RegisterFlowGraph(RegisterCode code) {
        handlers = new ArrayList<>(Collections.nCopies(code.size(), List.of()));
        joins.set(0);
        for (int index = 0; index < code.size(); index++) {
            for (int target : code.getTargets(index)) {
                joins.set(target);
            }
        }
        for (CatchEntry entry : code.getCatches()) {
            joins.set(entry.handler());
            for (int index = entry.start(); index < entry.end(); index++) {
                if (code.canThrow(index)) {
                    if (handlers.get(index).isEmpty()) {
                        handlers.set(index, new ArrayList<>());
                    }
                    handlers.get(index).add(entry.handler());
                }
            }
        }
    }

    public List<Integer> getHandlers(int index) {
        return handlers.get(index);
    }
}
