package twinvm.translator.frontend;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import twinvm.translator.Origin;
import twinvm.translator.frontend.BytecodeBlockMap.Node;
import twinvm.translator.ir.InstructionDetail;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.Symbol;

/**
 * Builds SSA form in one pass over the blocks in reverse postorder. At a join, a slot whose incoming values differ gets
 * a phi. At a loop header, whose back edges have not been visited yet, every live slot does, and the trivial phis are
 * removed afterwards.
 */
public final class SsaBuilder {
    /**
     * Which properties of the bytecode the SSA form preserves.
     *
     * @param copies whether loads, stores and {@code dup}s become {@link Op#COPY} instructions
     * @param variables whether each assignment to a local gets an {@link Op#BIND}
     * @param literalIncrements whether {@code iinc} becomes an {@link Op#LITERAL} instruction
     */
    public record Options(boolean copies, boolean variables, boolean literalIncrements) {}

    final SsaMethod method;
    final Options options;
    final SsaFrame frame;
    Origin origin;

    private final LoweredBytecode code;
    private final BytecodeBlockMap graph;
    private final KeepAliveBuilder keepAlive;
    private Node node;
    private SsaBlock block;
    private boolean needsGuard;

    private SsaBuilder(SsaMethod method, Options options) {
        this.method = method;
        this.options = options;
        code = LoweredBytecode.of(method.source, method.target);
        graph = new BytecodeBlockMap(code, method.keepsAlive);
        frame = new SsaFrame(code.localSlots);
        keepAlive = new KeepAliveBuilder(method, frame);
        method.localSlots = code.localSlots;
        origin = code.origins.get(0);
        node = graph.order.get(0);
        block = method.entry;
    }

    /** Fills the empty {@code method} from its source. */
    public static void build(SsaMethod method, Options options) {
        SsaBuilder builder = new SsaBuilder(method, options);
        InstructionReader reader = new InstructionReader(builder);
        builder.emitParameters();
        for (Node next : builder.graph.order) {
            builder.read(next, reader);
        }
        builder.keepAlive.finish();
        method.removeTrivialPhis();
        BooleanArrays.resolve(reader.byteAccesses);
    }

    private void emitParameters() {
        int slot = 0;
        for (String type : code.parameterTypes) {
            SsaInstruction parameter = emit(Op.PARAMETER, Kind.of(type));
            parameter.symbol = new Symbol.TypeRef(type);
            parameter.literal = slot;
            method.parameters.add(parameter);
            frame.set(slot, parameter);
            slot += parameter.kind.width;
        }
        for (SsaInstruction parameter : method.parameters) {
            bindLocal(parameter.slot, parameter);
        }
        block.add(method.createGoto(origin));
        addEdgeTo(node);
    }

    private void read(Node next, InstructionReader reader) {
        node = next;
        block = requireNonNull(node.block);
        origin = code.origins.get(node.start);
        frame.restore(requireNonNull(node.entryState));
        SsaBlock start = block;
        if (node.isLandingPad()) {
            frame.push(emit(Op.CATCH, Kind.REFERENCE));
        } else if (method.keepsAlive && node.isLoopHeader) {
            keepAlive.visitLoopHeader(block, origin);
        }
        for (SsaInstruction phi : start.phis) {
            if (phi.slot < code.localSlots) {
                bindLocal(phi.slot, phi);
            }
        }
        boolean ended = false;
        for (int i = node.start; i < node.end; i++) {
            AbstractInsnNode instruction = code.instructions.get(i);
            origin = code.origins.get(i);
            needsGuard = !node.handlers.isEmpty() && LoweredBytecode.canThrow(instruction);
            if (method.keepsAlive && instruction.getOpcode() == Opcodes.ATHROW) {
                keepAlive.visitThrow(block, origin);
            }
            ended = reader.read(instruction);
            if (method.keepsAlive && LoweredBytecode.isSafepoint(instruction)) {
                keepAlive.visitSafepoint(block.getTerminator());
            }
        }
        if (!ended) {
            block.add(method.createGoto(origin));
            addEdgeTo(node.successors.get(0));
        }
    }

    SsaInstruction emit(Op op, Kind kind) {
        return emit(method.createInstruction(op, kind, origin));
    }

    SsaInstruction emit(SsaInstruction instruction) {
        if (needsGuard) {
            needsGuard = false;
            emitGuard(instruction);
        }
        return block.add(instruction);
    }

    void bindLocal(int slot, SsaInstruction value) {
        if (options.variables) {
            emit(Op.BIND, Kind.VOID).addOperand(value).literal = slot;
        }
    }

    private void emitGuard(SsaInstruction instruction) {
        SsaInstruction guard = emit(Op.TRY, Kind.VOID);
        SsaBlock body = method.newBlock(node.start);
        block.addSuccessor(body);
        int[] successors = new int[node.handlers.size()];
        for (int i = 0; i < successors.length; i++) {
            successors[i] = addEdgeTo(node.handlers.get(i));
        }
        guard.detail = new InstructionDetail.Handlers(instruction, node.catchTypes.toArray(new String[0]), successors);
        block = body;
    }

    /** Adds the edges of {@code branch}, which ends the current block. {@code keys} is empty unless it is a switch. */
    void connectBranch(SsaInstruction branch, int[] keys) {
        addEdgeTo(node.successors.get(0));
        int[] kept = new int[keys.length];
        int[] successors = new int[keys.length];
        int count = 0;
        for (int i = 1; i < node.successors.size(); i++) {
            int successor = addEdgeTo(node.successors.get(i));
            if (branch.op == Op.SWITCH && successor != 0) {
                kept[count] = keys[i - 1];
                successors[count++] = successor;
            }
        }
        if (block.successors.size() == 1) {
            block.keepOnlySuccessor(block.successors.get(0));
        } else if (branch.op == Op.SWITCH) {
            branch.detail =
                    new InstructionDetail.SwitchCases(Arrays.copyOf(kept, count), Arrays.copyOf(successors, count));
        }
    }

    /** Adds an edge from the current block unless it exists, and returns its index. */
    private int addEdgeTo(Node target) {
        SsaBlock to = target.block;
        if (to == null) {
            to = method.newBlock(target.start);
            target.block = to;
        } else if (to.predecessors.get(to.predecessors.size() - 1) == block) {
            return block.successors.indexOf(to);
        }
        @Nullable SsaInstruction[] incoming = frame.save(target.liveIn, !target.isLandingPad());
        @Nullable SsaInstruction[] state = target.entryState == null ? incoming : target.entryState;
        target.entryState = state;
        if (state.length != incoming.length) {
            throw new IllegalArgumentException("inconsistent operand stack heights at a join: "
                    + (state.length - code.localSlots) + " and " + (incoming.length - code.localSlots));
        }
        for (int slot = 0; slot < state.length; slot++) {
            SsaInstruction known = state[slot];
            if (known != null) {
                state[slot] = mergeSlot(target, to, slot, known, incoming[slot]);
            }
        }
        block.addSuccessor(to);
        return block.successors.size() - 1;
    }

    private SsaInstruction mergeSlot(
            Node target, SsaBlock to, int slot, SsaInstruction known, @Nullable SsaInstruction value) {
        if (value == null || value.kind != known.kind) {
            throw new IllegalArgumentException("inconsistent types in slot " + slot + " at a join");
        }
        if (known.op == Op.PHI && known.getBlock() == to) {
            return known.addOperand(value);
        }
        if (known == value && !target.isLoopHeader) {
            return known;
        }
        SsaInstruction phi = to.add(method.createPhi(known.kind, code.origins.get(target.start)));
        phi.slot = slot;
        for (int i = 0; i < to.predecessors.size(); i++) {
            phi.addOperand(known);
        }
        return phi.addOperand(value);
    }
}
