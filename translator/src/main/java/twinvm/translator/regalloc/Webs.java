package twinvm.translator.regalloc;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;

/** The web of each value that needs a register. At first every value has its own. */
public final class Webs {
    public final LiveIntervalAnalysis liveness;
    /** Every value with a web, in reverse postorder. */
    public final List<SsaInstruction> values = new ArrayList<>();

    public final List<SsaInstruction> rangeCalls = new ArrayList<>();

    /** The values that have keep-alive uses, and where they are live for those. */
    public final Map<SsaInstruction, LiveInterval> keepAliveIntervals = new LinkedHashMap<>();

    private final @Nullable Web[] byId;

    public Webs(SsaMethod method, LiveIntervalAnalysis liveness) {
        this.liveness = liveness;
        byId = new Web[method.getIdLimit()];
        for (SsaBlock block : method.getBlocks()) {
            for (int i = 0; i < block.phis.size(); i++) {
                add(block.phis.get(i));
            }
            for (SsaInstruction current = block.getFirst(); current != null; current = current.getNext()) {
                if (needsRegister(current)) {
                    add(current);
                }
                if (method.target.needsConsecutiveRegisters(current)) {
                    rangeCalls.add(current);
                }
            }
        }
        int offset = 0;
        for (SsaInstruction parameter : method.parameters) {
            if (parameter.isUsed()) {
                getWeb(parameter).parameterOffset = offset;
            }
            offset += parameter.kind.width;
        }
    }

    /** False for an unused parameter, caught exception or call result, which needs no instruction. */
    public static boolean needsRegister(SsaInstruction value) {
        boolean optional = value.op == Op.PARAMETER || value.op == Op.CATCH || value.takesArguments();
        return value.kind != Kind.VOID && (value.isUsed() || !optional);
    }

    private void add(SsaInstruction value) {
        LiveInterval live = liveness.computeReadInterval(value);
        LiveInterval kept = liveness.computeKeepAliveInterval(value);
        if (kept != null) {
            keepAliveIntervals.put(value, kept);
            live = live.union(kept);
        }
        Web web = new Web(value.kind.width, live);
        if (value.op == Op.BINARY) {
            web.hint = value.getOperand(0);
        }
        byId[value.id] = web;
        values.add(value);
    }

    public Web getWeb(SsaInstruction value) {
        Web web = requireNonNull(byId[value.id]);
        while (web.mergedInto != null) {
            web = web.mergedInto;
        }
        byId[value.id] = web;
        return web;
    }

    /** Unassigns every web, and returns each once, in the order of their first values. */
    public List<Web> resetAndListWebs() {
        List<Web> webs = new ArrayList<>(values.size());
        for (SsaInstruction value : values) {
            getWeb(value).register = 0;
        }
        for (SsaInstruction value : values) {
            Web web = getWeb(value);
            if (web.register != Web.NONE) {
                web.register = Web.NONE;
                webs.add(web);
            }
        }
        return webs;
    }
}
