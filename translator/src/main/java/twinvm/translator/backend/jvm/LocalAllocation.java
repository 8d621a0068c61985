package twinvm.translator.backend.jvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.translator.backend.mir.RegisterFrame;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.regalloc.LiveInterval;
import twinvm.translator.regalloc.LiveIntervalAnalysis;
import twinvm.translator.regalloc.RegisterCoalescer;
import twinvm.translator.regalloc.Web;
import twinvm.translator.regalloc.Webs;

/** Decides which values share a local, before scheduling, and which local that is, afterwards. */
final class LocalAllocation {
    final Webs webs;

    private final SsaMethod method;

    /** By block index: the phi that the predecessors leave on the operand stack. */
    private final @Nullable SsaInstruction[] stackPhis;

    /** By block index: that of the first block of its chain. */
    private final int[] chainHeads;

    /** The webs that have more than one value. */
    private final Set<Web> sharedWebs = new HashSet<>();

    LocalAllocation(SsaMethod method, List<List<SsaBlock>> chains) {
        this.method = method;
        chainHeads = new int[method.getBlocks().size()];
        for (List<SsaBlock> chain : chains) {
            chain.forEach(block -> chainHeads[block.index] = chain.getFirst().index);
        }
        webs = new Webs(method, new LiveIntervalAnalysis(method));
        stackPhis = new SsaInstruction[method.getBlocks().size()];
        for (SsaBlock block : method.getBlocks()) {
            for (SsaInstruction phi : block.phis) {
                if (prefersStack(phi)) {
                    stackPhis[block.index] = phi;
                }
            }
        }
        RegisterCoalescer.run(method, webs, (from, to) -> to.op == Op.PHI && canShare(from) && canShare(to));
        coalesceIncrements();
        Set<Web> seen = new HashSet<>();
        for (SsaInstruction value : webs.values) {
            if (!seen.add(webs.getWeb(value))) {
                sharedWebs.add(webs.getWeb(value));
            }
        }
    }

    /** True for the result of a conditional expression, and for a variable that is used like one. */
    private boolean prefersStack(SsaInstruction phi) {
        if (!canLeaveLocal(phi) || countReads(phi) == 0) {
            return false;
        }
        for (SsaInstruction user : phi.getUsers()) {
            boolean isInChain = chainHeads[user.getBlock().index] == chainHeads[phi.getBlock().index];
            boolean needsIinc = findIncrement(user) != null
                    && (!isTemporary(user) || user.getUsers().getFirst().op == Op.PHI);
            if (user.op == Op.PHI || needsIinc || (user.op != Op.KEEP_ALIVE && !isInChain)) {
                return false;
            }
        }
        boolean hasTemporaryInputs = true;
        for (int i = 0; i < phi.getOperandCount(); i++) {
            SsaInstruction input = phi.getOperand(i);
            if (phi.getUseBlock(i).index >= phi.getBlock().index) {
                return false;
            }
            hasTemporaryInputs &= input.isConstant() || isTemporary(input);
        }
        return hasTemporaryInputs || phi.slot >= method.localSlots || countReads(phi) == 1;
    }

    /** A stack map frame marks a constructor's receiver as uninitialized only while a local holds it. */
    private boolean canShare(SsaInstruction value) {
        return !isRematerialized(value)
                && !isStackPhi(value)
                && !(method.isReceiver(value) && method.source.node().name.equals("<init>"));
    }

    /** {@code iinc} needs its operand and its result in one local. */
    private void coalesceIncrements() {
        for (SsaInstruction sum : webs.values) {
            if (findIncrement(sum) != null && canShare(sum.getOperand(0)) && !isTemporary(sum.getOperand(0))) {
                Web operand = webs.getWeb(sum.getOperand(0));
                Web result = webs.getWeb(sum);
                if (operand != result && !operand.interval.overlaps(result.interval)) {
                    operand.merge(result);
                }
            }
        }
    }

    /** The constant that {@code sum} adds to its first operand, if {@code iinc} can encode it. */
    static @Nullable Integer findIncrement(SsaInstruction sum) {
        if (sum.op != Op.BINARY
                || sum.kind != Kind.INT
                || !sum.operator.isAdditive()
                || !sum.getOperand(1).isConstant()) {
            return null;
        }
        long increment = sum.operator == Operator.ADD ? sum.getOperand(1).literal : -sum.getOperand(1).literal;
        return increment == (short) increment ? Integer.valueOf((int) increment) : null;
    }

    private static boolean isTemporary(SsaInstruction value) {
        return value.op != Op.PHI && value.op != Op.PARAMETER && countReads(value) == 1;
    }

    private static int countReads(SsaInstruction value) {
        int count = 0;
        for (SsaInstruction user : value.getUsers()) {
            count += user.op == Op.KEEP_ALIVE ? 0 : 1;
        }
        return count;
    }

    private boolean isVariable(SsaInstruction value) {
        return method.bindsVariables && value.getUsers().stream().anyMatch(user -> user.op == Op.BIND);
    }

    /** Whether each use pushes {@code value} anew. */
    boolean isRematerialized(SsaInstruction value) {
        return value.isConstant() && !isVariable(value);
    }

    @Nullable
    SsaInstruction findStackPhi(SsaBlock block) {
        return stackPhis[block.index];
    }

    boolean isStackPhi(SsaInstruction value) {
        return value.op == Op.PHI && findStackPhi(value.getBlock()) == value;
    }

    boolean sharesLocal(SsaInstruction a, SsaInstruction b) {
        return webs.getWeb(a) == webs.getWeb(b);
    }

    /** Whether {@code value} needs no local if all of its uses take it from the operand stack. */
    boolean canLeaveLocal(SsaInstruction value) {
        return !sharedWebs.contains(webs.getWeb(value)) && !isVariable(value) && !outlivesReads(value);
    }

    /** Whether {@code value} must be a GC root after its last read. A callee can release its argument at once. */
    private boolean outlivesReads(SsaInstruction value) {
        LiveInterval kept = webs.keepAliveIntervals.get(value);
        if (kept == null) {
            return false;
        }
        LiveInterval read = webs.liveness.computeReadInterval(value);
        for (SsaInstruction user : value.getUsers()) {
            int position = webs.liveness.getUsePosition(user);
            if (user.op == Op.INVOKE
                    && kept.overlaps(position, position + 1)
                    && !read.overlaps(position + 1, position + 2)) {
                return true;
            }
        }
        return read.union(kept).getPositionCount() > read.getPositionCount();
    }

    /** Assigns locals first fit, to the most accessed webs first, because locals 0 to 3 have one-byte opcodes. */
    RegisterFrame assignLocals(List<List<StackInstruction>> chains) {
        List<Web> accessed = new ArrayList<>();
        int limit = method.getParameterWidth() + 1;
        for (List<StackInstruction> chain : chains) {
            for (StackInstruction instruction : chain) {
                if (instruction.form() == StackInstruction.Form.LOAD
                        || instruction.form() == StackInstruction.Form.STORE) {
                    Web web = webs.getWeb(instruction.value());
                    if (web.priority++ == 0 && web.parameterOffset == Web.NONE) {
                        accessed.add(web);
                        limit += web.width;
                    }
                }
            }
        }
        RegisterFrame locals =
                new RegisterFrame(limit, 0, method.getParameterWidth(), webs.liveness.getPositionCount());
        for (SsaInstruction parameter : method.parameters) {
            if (parameter.isUsed()) {
                locals.assign(webs.getWeb(parameter), (int) parameter.literal);
            }
        }
        Collections.sort(accessed);
        int lowest = (method.source.node().access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        for (Web web : accessed) {
            locals.assign(web, locals.findFirstFit(web, lowest));
        }
        return locals;
    }
}
