package twinvm.runtime.threads;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.TryCatchBlockNode;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.MethodBytecode;

/**
 * One entry into a monitor. {@link LockStack} does not record which frame made it, to keep locking fast; that is inferred
 * here from the exception handlers that javac writes around a {@code synchronized} block.
 *
 * @param depth the index in the thread's stack trace of the frame that entered it, or -1 if unknown
 */
public record LockedMonitor(int object, int depth) {
    /** A handler of a synchronized block stores the exception, loads the monitor and exits it. */
    private static final int MONITOR_EXIT_INDEX = 2;

    /** The entries that the thread holds, innermost first. */
    public static List<LockedMonitor> findAll(GuestThread thread) {
        List<Integer> depths = new ArrayList<>();
        if (thread.hasFrames && thread.lockStack.getEntryCount() > 0) {
            FrameCursor frames = new FrameCursor(thread);
            int depth = 0;
            do {
                for (SourcePosition position : frames.getCode().getSourcePositions(frames.getPc())) {
                    int frameDepth = VisibleFrames.isHidden(position.method()) ? -1 : depth++;
                    for (int count = countEntries(position); count > 0; count--) {
                        depths.add(frameDepth);
                    }
                }
            } while (frames.moveToCaller());
        }
        // Counted from the bottom of the stack, because the top frame may not have obtained its monitor yet.
        List<LockedMonitor> monitors = new ArrayList<>();
        for (int i = thread.lockStack.getEntryCount() - 1; i >= 0; i--) {
            int object = thread.lockStack.getHeldMonitor(i);
            if (object != 0) {
                boolean isKnown = depths.size() >= thread.lockStack.getEntryCount();
                monitors.add(new LockedMonitor(object, isKnown ? depths.get(depths.size() - 1 - i) : -1));
            }
        }
        return monitors;
    }

    private static int countEntries(SourcePosition position) {
        GuestMethod method = position.method();
        int count = method.hasAnyFlag(Opcodes.ACC_SYNCHRONIZED) ? 1 : 0;
        if (position.offset() < 0
                || method.hasAnyFlag(Opcodes.ACC_NATIVE)
                || !(method.getOwner().getDefinition() instanceof BytecodeDefinition)) {
            return count;
        }
        MethodBytecode bytecode = method.parseBytecode();
        InsnList code = bytecode.node().instructions;
        int index = -1;
        for (int ordinal = 0;
                ordinal < bytecode.offsets().length && bytecode.offsets()[ordinal] <= position.offset(); ) {
            ordinal += code.get(++index).getOpcode() >= 0 ? 1 : 0;
        }
        for (TryCatchBlockNode block : bytecode.node().tryCatchBlocks) {
            boolean covers = code.indexOf(block.start) < index && index < code.indexOf(block.end);
            count += covers && block.type == null && exitsMonitor(block.handler) ? 1 : 0;
        }
        return count;
    }

    private static boolean exitsMonitor(AbstractInsnNode handler) {
        int ordinal = 0;
        for (AbstractInsnNode instruction = handler; instruction != null; instruction = instruction.getNext()) {
            if (instruction.getOpcode() >= 0 && ordinal++ == MONITOR_EXIT_INDEX) {
                return instruction.getOpcode() == Opcodes.MONITOREXIT;
            }
        }
        return false;
    }
}
