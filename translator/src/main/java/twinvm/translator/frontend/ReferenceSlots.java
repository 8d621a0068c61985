package twinvm.translator.frontend;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import twinvm.translator.frontend.BytecodeBlockMap.Node;
import twinvm.translator.ir.Kind;

/**
 * Finds the locals that are GC roots, by the rule of HotSpot's interpreter: a slot is a root where the last store to it
 * on every path was of a reference. Scopes and later reads play no part.
 */
final class ReferenceSlots {
    private final LoweredBytecode code;

    /** The starts of the nodes to visit. */
    private final BitSet worklist = new BitSet();

    private final Node[] nodesByStart;

    private ReferenceSlots(LoweredBytecode code) {
        this.code = code;
        this.nodesByStart = new Node[code.instructions.size()];
    }

    /** Adds to each node's live locals the roots that reach a safepoint in it. {@code nodes} starts with the entry. */
    static void markLive(LoweredBytecode code, List<Node> nodes) {
        ReferenceSlots slots = new ReferenceSlots(code);
        slots.merge(nodes.getFirst(), slots.findReferenceParameters());
        for (int start; (start = slots.worklist.nextSetBit(0)) >= 0; ) {
            slots.worklist.clear(start);
            slots.propagate(slots.nodesByStart[start]);
        }
        for (Node node : nodes) {
            if (!node.isLandingPad()) {
                slots.markLive(node);
            }
        }
    }

    private BitSet findReferenceParameters() {
        BitSet references = new BitSet();
        int slot = 0;
        for (String type : code.parameterTypes) {
            Kind kind = Kind.of(type);
            references.set(slot, kind == Kind.REFERENCE);
            slot += kind.width;
        }
        return references;
    }

    private void merge(Node node, BitSet references) {
        BitSet known = node.references;
        if (known == null) {
            node.references = copy(references);
            nodesByStart[node.start] = node;
            worklist.set(node.start);
            return;
        }
        int previousCount = known.cardinality();
        known.and(references);
        if (known.cardinality() != previousCount) {
            worklist.set(node.start);
        }
    }

    /** {@code clone} is a native call until the host's optimizing compiler has run. */
    private static BitSet copy(BitSet original) {
        BitSet copy = new BitSet();
        copy.or(original);
        return copy;
    }

    private void propagate(Node node) {
        BitSet references = copy(requireNonNull(node.references));
        for (int index = node.start; index < node.end; index++) {
            AbstractInsnNode instruction = code.instructions.get(index);
            if (!node.coveringHandlers.isEmpty() && hasExceptionEdges(instruction)) {
                for (Node handler : node.coveringHandlers) {
                    merge(handler, references);
                }
            }
            clearStoredSlots(instruction, references);
            if (instruction.getOpcode() == Opcodes.ASTORE) {
                references.set(LoweredBytecode.getLocalSlot(instruction));
            }
        }
        for (Node successor : node.successors) {
            merge(successor, references);
        }
    }

    /** HotSpot assumes that every {@code ldc} can throw, and that a return can, for an unbalanced monitor. */
    private static boolean hasExceptionEdges(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return LoweredBytecode.canThrow(instruction)
                || opcode == Opcodes.LDC
                || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN);
    }

    private static void clearStoredSlots(AbstractInsnNode instruction, BitSet slots) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
            int slot = LoweredBytecode.getLocalSlot(instruction);
            slots.clear(slot, slot + (opcode == Opcodes.LSTORE || opcode == Opcodes.DSTORE ? 2 : 1));
        }
    }

    /** A loop header is a safepoint too: a backward branch can switch threads. So is throwing null. */
    private void markLive(Node node) {
        BitSet references = copy(requireNonNull(node.references));
        for (int index = node.start; index < node.end; index++) {
            AbstractInsnNode instruction = code.instructions.get(index);
            if (node.isLoopHeader
                    || LoweredBytecode.isSafepoint(instruction)
                    || instruction.getOpcode() == Opcodes.ATHROW) {
                node.liveIn.or(references);
                return;
            }
            clearStoredSlots(instruction, references);
        }
    }
}
