package twinvm.translator.frontend;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import twinvm.bootstraps.BlockAnalyzer;
import twinvm.translator.ir.SsaBlock;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaTypes;

/** The bytecode's basic blocks, and the local variables that are live on entry to each. */
final class BytecodeBlockMap {
    /** A basic block; or, if it is empty, the landing pad in which a handler receives its exception. */
    static final class Node {
        final int start;
        int end;
        /** The fall-through block, if any, then the branch targets of the last instruction, duplicates included. */
        final List<Node> successors = new ArrayList<>(2);
        /** The landing pads for the instructions that can throw, in matching order; see also {@link #catchTypes}. */
        final List<Node> handlers = new ArrayList<>(0);

        final List<@Nullable String> catchTypes = new ArrayList<>(0);
        /** The handlers whose ranges cover the node, up to the first that catches all, whether or not it can throw. */
        final List<Node> coveringHandlers = new ArrayList<>(0);

        final BitSet liveIn = new BitSet();
        /** The locals that hold references on entry, on every path; null until {@link ReferenceSlots} reaches it. */
        @Nullable
        BitSet references;

        boolean isLoopHeader;

        // Set by SsaBuilder: the SSA block, and the locals and operand stack on entry.
        @Nullable
        SsaBlock block;

        @Nullable
        SsaInstruction @Nullable [] entryState;

        private @Nullable Node landingPad;
        private boolean canThrow;
        private boolean catchesAll;
        private boolean onPath;
        private int visitedEdges;

        private Node(int start) {
            this.start = start;
            this.end = start;
        }

        boolean isLandingPad() {
            return start == end;
        }
    }

    /** The reachable nodes in reverse postorder. */
    final List<Node> order = new ArrayList<>();

    private final LoweredBytecode code;
    private final @Nullable Node[] startingAt;

    /** With {@code keepAlive}, a local that holds a reference at a safepoint counts as read there. */
    BytecodeBlockMap(LoweredBytecode code, boolean keepAlive) {
        this.code = code;
        startingAt = new Node[code.instructions.size() + 1];
        findBlockStarts();
        addEdges();
        addHandlers();
        computeReversePostorder();
        if (keepAlive) {
            ReferenceSlots.markLive(code, order);
        }
        findLiveLocals();
    }

    private Node getOrCreateNode(int index) {
        Node node = startingAt[index];
        if (node == null) {
            node = new Node(index);
            startingAt[index] = node;
        }
        return node;
    }

    private void findBlockStarts() {
        for (int i = 0; i < code.instructions.size(); i++) {
            AbstractInsnNode instruction = code.instructions.get(i);
            List<LabelNode> targets = BlockAnalyzer.getTargets(instruction);
            for (int t = 0; t < targets.size(); t++) {
                getOrCreateNode(code.indexOf(targets.get(t)));
            }
            if (!targets.isEmpty() || !BlockAnalyzer.fallsThrough(instruction)) {
                getOrCreateNode(i + 1);
            }
        }
        for (TryCatchBlockNode range : code.tryCatchBlocks) {
            getOrCreateNode(code.indexOf(range.start));
            getOrCreateNode(code.indexOf(range.end));
            getOrCreateNode(code.indexOf(range.handler));
        }
        getOrCreateNode(code.instructions.size());
    }

    private void addEdges() {
        for (Node node = getOrCreateNode(0); node.start < code.instructions.size(); node = getOrCreateNode(node.end)) {
            AbstractInsnNode last;
            do {
                last = code.instructions.get(node.end++);
                node.canThrow |= LoweredBytecode.canThrow(last);
            } while (startingAt[node.end] == null);
            if (BlockAnalyzer.fallsThrough(last)) {
                node.successors.add(getOrCreateNode(node.end));
            }
            for (LabelNode target : BlockAnalyzer.getTargets(last)) {
                node.successors.add(getOrCreateNode(code.indexOf(target)));
            }
        }
    }

    private void addHandlers() {
        for (TryCatchBlockNode range : code.tryCatchBlocks) {
            Node handler = getOrCreateNode(code.indexOf(range.handler));
            if (handler.landingPad == null) {
                handler.landingPad = new Node(handler.start);
                handler.landingPad.successors.add(handler);
            }
            String type = range.type == null ? null : SsaTypes.toDescriptor(range.type);
            int end = code.indexOf(range.end);
            for (Node node = getOrCreateNode(code.indexOf(range.start));
                    node.start < end;
                    node = getOrCreateNode(node.end)) {
                if (!node.catchesAll) {
                    node.coveringHandlers.add(handler);
                    node.catchesAll = type == null;
                }
                boolean shadowed = node.catchTypes.contains(null) || node.catchTypes.contains(type);
                if (node.canThrow && !shadowed) {
                    node.handlers.add(handler.landingPad);
                    node.catchTypes.add(type);
                }
            }
        }
    }

    private void computeReversePostorder() {
        List<Node> path = new ArrayList<>();
        path.add(getOrCreateNode(0));
        while (!path.isEmpty()) {
            Node node = path.getLast();
            if (node.start == code.instructions.size()) {
                throw new IllegalArgumentException("execution can fall off the end of the code");
            }
            node.onPath = true;
            int edge = node.successors.size() + node.handlers.size() - ++node.visitedEdges;
            if (edge < 0) {
                node.onPath = false;
                order.add(path.removeLast());
                continue;
            }
            int normal = node.successors.size();
            Node next = edge < normal ? node.successors.get(edge) : node.handlers.get(edge - normal);
            next.isLoopHeader |= next.onPath;
            if (next.visitedEdges == 0) {
                path.add(next);
            }
        }
        Collections.reverse(order);
    }

    private void findLiveLocals() {
        BitSet live = new BitSet();
        boolean changed = order.size() > 1;
        while (changed) {
            changed = false;
            for (int i = order.size() - 1; i >= 0; i--) {
                Node node = order.get(i);
                computeLiveIn(node, live);
                live.or(node.liveIn);
                changed |= !live.equals(node.liveIn);
                node.liveIn.or(live);
            }
        }
        if (order.size() == 1) {
            computeLiveIn(order.get(0), live);
            order.get(0).liveIn.or(live);
        }
    }

    private void computeLiveIn(Node node, BitSet live) {
        live.clear();
        for (Node successor : node.successors) {
            live.or(successor.liveIn);
        }
        for (int i = node.end - 1; i >= node.start; i--) {
            AbstractInsnNode instruction = code.instructions.get(i);
            int slot = LoweredBytecode.getLocalSlot(instruction);
            if (slot >= 0) {
                live.set(slot, instruction.getOpcode() < Opcodes.ISTORE || instruction.getOpcode() == Opcodes.IINC);
            } else if (!node.handlers.isEmpty() && LoweredBytecode.canThrow(instruction)) {
                for (Node handler : node.handlers) {
                    live.or(handler.liveIn);
                }
            }
        }
    }
}
