package twinvm.stackvm.verify;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.bootstraps.BlockAnalyzer;

/**
 * Proves that a method's locking is structured (JVMS §2.11.10): on every path, with or without an exception, it exits
 * exactly the monitors that it entered. It recognises what compilers write, a monitor that stays in one local.
 */
final class MonitorPairing {
    private static final int NO_LOCAL = -1;

    private final MethodNode method;
    private final Set<LabelNode> jumpTargets = new HashSet<>();

    /** Before each node, the locals whose monitors are held, innermost last. */
    private final Map<AbstractInsnNode, List<Integer>> states = new HashMap<>();

    private final Deque<AbstractInsnNode> worklist = new ArrayDeque<>();

    private MonitorPairing(MethodNode method) {
        this.method = method;
        for (AbstractInsnNode instruction : method.instructions) {
            jumpTargets.addAll(BlockAnalyzer.getTargets(instruction));
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            jumpTargets.add(block.handler);
        }
    }

    /** {@code method} must be verified and have no subroutines. */
    static boolean isStructured(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() == MONITORENTER || instruction.getOpcode() == MONITOREXIT) {
                return new MonitorPairing(method).analyze();
            }
        }
        return true;
    }

    // Each of the next four returns false if the proof fails.

    private boolean analyze() {
        boolean isConsistent = merge(method.instructions.getFirst(), List.of());
        while (isConsistent && !worklist.isEmpty()) {
            AbstractInsnNode node = worklist.pop();
            isConsistent = transfer(node, states.getOrDefault(node, List.of()));
        }
        return isConsistent;
    }

    private boolean merge(@Nullable AbstractInsnNode node, List<Integer> held) {
        if (node == null) {
            return true;
        }
        List<Integer> earlier = states.putIfAbsent(node, held);
        if (earlier == null) {
            worklist.push(node);
        }
        return earlier == null || earlier.equals(held);
    }

    private boolean transfer(AbstractInsnNode node, List<Integer> held) {
        int opcode = node.getOpcode();
        if (canThrow(node) && !mergeIntoHandlers(node, held)) {
            return false;
        }
        if (opcode == MONITORENTER) {
            List<Integer> extended = new ArrayList<>(held);
            extended.add(findOperandLocal(node));
            return extended.getLast() != NO_LOCAL && merge(node.getNext(), extended);
        } else if (opcode == MONITOREXIT) {
            return !held.isEmpty()
                    && held.getLast() == findOperandLocal(node)
                    && merge(node.getNext(), held.subList(0, held.size() - 1));
        } else if (opcode >= IRETURN && opcode <= RETURN) {
            return held.isEmpty();
        } else if (opcode >= ISTORE && opcode <= ASTORE && held.contains(((VarInsnNode) node).var)) {
            return false;
        }
        for (LabelNode target : BlockAnalyzer.getTargets(node)) {
            if (!merge(target, held)) {
                return false;
            }
        }
        return !BlockAnalyzer.fallsThrough(node) || merge(node.getNext(), held);
    }

    private boolean mergeIntoHandlers(AbstractInsnNode node, List<Integer> held) {
        InsnList code = method.instructions;
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (code.indexOf(block.start) < code.indexOf(node) && code.indexOf(node) < code.indexOf(block.end)) {
                if (!merge(block.handler, held)) {
                    return false;
                }
                if (block.type == null || block.type.equals("java/lang/Throwable")) {
                    return true;
                }
            }
        }
        return held.isEmpty();
    }

    /** A {@code monitorexit} that is paired cannot throw. */
    private static boolean canThrow(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        return switch (opcode) {
            case IDIV, LDIV, IREM, LREM, MULTIANEWARRAY -> true;
            case LDC -> !(((LdcInsnNode) node).cst instanceof Number);
            default ->
                (opcode >= IALOAD && opcode <= SALOAD)
                        || (opcode >= IASTORE && opcode <= SASTORE)
                        || (opcode >= GETSTATIC && opcode <= MONITORENTER);
        };
    }

    /** The local that holds the operand, after {@code aload n} or {@code dup; astore n}. */
    private int findOperandLocal(AbstractInsnNode instruction) {
        if (findOnlyPredecessor(instruction) instanceof VarInsnNode access) {
            AbstractInsnNode earlier = findOnlyPredecessor(access);
            if (access.getOpcode() == ALOAD || (earlier != null && earlier.getOpcode() == DUP)) {
                return access.var;
            }
        }
        return NO_LOCAL;
    }

    private @Nullable AbstractInsnNode findOnlyPredecessor(AbstractInsnNode instruction) {
        AbstractInsnNode node = instruction.getPrevious();
        while (node != null && node.getOpcode() < 0) {
            if (node instanceof LabelNode label && jumpTargets.contains(label)) {
                return null;
            }
            node = node.getPrevious();
        }
        return node;
    }
}
