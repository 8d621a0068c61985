package twinvm.runtime.threads;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.MethodBytecode;

/**
 * Finds the application's <em>polling loops</em>: those that no amount of their own work can end, because every exit
 * tests a volatile flag, the interrupt status or the clock. It reads JVM bytecode, so the result is the same on every
 * machine.
 */
final class PollingLoops {
    enum Kind {
        /** The loop may end by itself. */
        BOUNDED,
        POLLING,
        /** A polling loop that also waits for jobs, each of which may be a long computation. */
        CONSUMER
    }

    /** The offsets of the loop's first and last instruction. */
    private record Loop(int start, int end, Kind kind) {}

    private static final int MAX_FRAME_COUNT = 256;

    private static final Set<String> POLLING_METHODS =
            Set.of("interrupted", "isInterrupted", "nanoTime", "currentTimeMillis", "isShutdown", "isCancelled");
    private static final Set<String> BLOCKING_METHODS =
            Set.of("take", "poll", "remove", "wait", "await", "acquire", "sleep", "park", "join", "readLine");

    /** The outermost loops of each method. */
    private final Map<GuestMethod, List<Loop>> loopsByMethod = new WeakHashMap<>();

    /** The kind of the outermost application loop that the thread is in. */
    Kind classify(GuestThread thread) {
        Kind kind = Kind.BOUNDED;
        FrameCursor frames = new FrameCursor(thread);
        int frameCount = 0;
        do {
            GuestClass owner = frames.getCode().getMethod().getOwner();
            if (owner.isApplication() && owner.getDefinition() instanceof BytecodeDefinition) {
                for (SourcePosition position : frames.getCode().getSourcePositions(frames.getPc())) {
                    for (Loop loop : loopsByMethod.computeIfAbsent(position.method(), PollingLoops::findLoops)) {
                        kind = loop.start <= position.offset() && position.offset() <= loop.end ? loop.kind : kind;
                    }
                }
            }
        } while (frames.moveToCaller() && ++frameCount < MAX_FRAME_COUNT);
        return frameCount < MAX_FRAME_COUNT ? kind : Kind.BOUNDED;
    }

    private static List<Loop> findLoops(GuestMethod method) {
        List<Loop> loops = new ArrayList<>();
        if (!hasBytecode(method)) {
            return loops;
        }
        MethodBytecode bytecode = method.parseBytecode();
        InsnList code = bytecode.node().instructions;
        int[] offsets = new int[code.size()];
        List<int[]> ranges = new ArrayList<>();
        for (int index = 0, ordinal = 0; index < code.size(); index++) {
            offsets[index] = ordinal < bytecode.offsets().length ? bytecode.offsets()[ordinal] : bytecode.length();
            ordinal += code.get(index).getOpcode() >= 0 ? 1 : 0;
            if (code.get(index) instanceof JumpInsnNode jump && code.indexOf(jump.label) < index) {
                ranges.add(new int[] {code.indexOf(jump.label), index});
            }
        }
        ranges.sort(Comparator.comparingInt(range -> range[0]));
        for (int i = 0; i < ranges.size(); ) {
            int first = ranges.get(i)[0];
            int last = first;
            for (; i < ranges.size() && ranges.get(i)[0] <= last; i++) {
                last = Math.max(last, ranges.get(i)[1]);
            }
            loops.add(new Loop(offsets[first], offsets[last], classifyLoop(method.getOwner(), bytecode, first, last)));
        }
        return loops;
    }

    private static boolean hasBytecode(GuestMethod method) {
        return method.getOwner().getDefinition() instanceof BytecodeDefinition
                && !method.hasAnyFlag(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT);
    }

    /** {@code first} and {@code last} are indexes into the instruction list. */
    private static Kind classifyLoop(GuestClass owner, MethodBytecode bytecode, int first, int last) {
        InsnList code = bytecode.node().instructions;
        boolean hasExit = false;
        boolean blocks = false;
        // Whether the current statement, and the latest conditional branch, read something that is polled.
        boolean statementPolls = false;
        boolean branchPolls = false;
        for (int index = first; index <= last; index++) {
            AbstractInsnNode instruction = code.get(index);
            int opcode = instruction.getOpcode();
            boolean exits = opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
            if (instruction instanceof JumpInsnNode jump) {
                int target = code.indexOf(jump.label);
                exits = target < first || target > last || (index == last && opcode != Opcodes.GOTO);
                branchPolls = opcode == Opcodes.GOTO ? branchPolls : statementPolls;
                statementPolls = false;
            } else if (instruction instanceof LineNumberNode) {
                statementPolls = false;
            } else if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
                exits = isVolatileFlag(owner, (FieldInsnNode) instruction);
                branchPolls = false;
            } else {
                statementPolls |= isPoll(owner, instruction) || callsFlagGetter(owner, instruction);
                blocks |= instruction instanceof MethodInsnNode call && BLOCKING_METHODS.contains(call.name);
            }
            if (exits && !branchPolls) {
                return Kind.BOUNDED;
            }
            hasExit |= exits;
        }
        if (!hasExit && mayEndByException(bytecode, first, last)) {
            return Kind.BOUNDED;
        }
        return blocks ? Kind.CONSUMER : Kind.POLLING;
    }

    /** Whether the method expects something other than an interrupt to throw the thread out of the loop. */
    private static boolean mayEndByException(MethodBytecode bytecode, int first, int last) {
        InsnList code = bytecode.node().instructions;
        for (TryCatchBlockNode block : bytecode.node().tryCatchBlocks) {
            if (block.type != null
                    && !block.type.equals("java/lang/InterruptedException")
                    && code.indexOf(block.start) <= last
                    && code.indexOf(block.end) > first
                    && code.indexOf(block.handler) > last) {
                return true;
            }
        }
        return false;
    }

    private static boolean isPoll(GuestClass context, AbstractInsnNode instruction) {
        return switch (instruction) {
            case FieldInsnNode field -> isVolatileFlag(context, field);
            case MethodInsnNode call ->
                POLLING_METHODS.contains(call.name)
                        || (call.owner.equals("java/time/Instant") && call.name.equals("now"))
                        || (call.owner.equals("java/util/concurrent/atomic/AtomicBoolean") && call.name.equals("get"));
            default -> false;
        };
    }

    private static boolean isVolatileFlag(GuestClass context, FieldInsnNode access) {
        GuestClass owner = access.desc.equals("Z") ? findLoaded(context, access.owner) : null;
        GuestField field = owner == null ? null : owner.findField(access.name);
        return field != null && field.hasAnyFlag(Opcodes.ACC_VOLATILE);
    }

    /** Whether the instruction calls a method such as {@code isRunning()}, which reads a flag and stores nothing. */
    private static boolean callsFlagGetter(GuestClass context, AbstractInsnNode instruction) {
        if (!(instruction instanceof MethodInsnNode call) || !call.desc.equals("()Z")) {
            return false;
        }
        GuestClass owner = findLoaded(context, call.owner);
        GuestMethod getter = owner == null ? null : owner.findDeclaredMethod(call.name + call.desc);
        if (getter == null || !getter.getOwner().isApplication() || !hasBytecode(getter)) {
            return false;
        }
        boolean readsFlag = false;
        for (AbstractInsnNode inner : getter.parseBytecode().node().instructions) {
            if (inner.getOpcode() == Opcodes.PUTFIELD || inner.getOpcode() == Opcodes.PUTSTATIC) {
                return false;
            }
            readsFlag |= isPoll(getter.getOwner(), inner)
                    || (getter.hasAnyFlag(Opcodes.ACC_SYNCHRONIZED)
                            && inner instanceof FieldInsnNode field
                            && field.desc.equals("Z"));
        }
        return readsFlag;
    }

    private static @Nullable GuestClass findLoaded(GuestClass context, String name) {
        return context.getLoader().findLoadedClass(name);
    }
}
