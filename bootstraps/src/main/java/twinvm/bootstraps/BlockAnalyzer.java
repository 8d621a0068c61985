package twinvm.bootstraps;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/**
 * Abstract interpretation of one method to a fixed point. ASM's {@code Analyzer} copies and merges a frame at every
 * instruction; this keeps one only at each merge point, which is several times faster.
 */
public class BlockAnalyzer {
    private final MethodNode method;
    private final InsnList code;
    private final Interpreter<BasicValue> interpreter;

    // Each set holds indexes in the instruction list.
    private final BitSet blockStarts = new BitSet();
    private final BitSet worklist = new BitSet();
    private final Map<Integer, Frame<BasicValue>> entryFrames = new HashMap<>();
    private boolean hasSubroutines;

    public BlockAnalyzer(MethodNode method, Interpreter<BasicValue> interpreter) {
        this.method = method;
        this.code = method.instructions;
        this.interpreter = interpreter;
    }

    /** A frame with the method's limits. */
    protected Frame<BasicValue> createFrame() {
        return new Frame<>(method.maxLocals, method.maxStack);
    }

    /** Receives the frame before each execution of {@code instruction}. The last call has that of the fixed point. */
    protected void visitInstruction(AbstractInsnNode instruction, Frame<BasicValue> frame) {}

    /** Analyzes the reachable code of the method, which belongs to the class {@code owner}. */
    public final void analyze(String owner) throws AnalyzerException {
        AbstractInsnNode node = code.getFirst();
        try {
            findBlockStarts();
            if (hasSubroutines) {
                analyzeWithSubroutines(owner);
                return;
            }
            mergeInto(node, createEntryFrame(owner));
            for (int start; (start = worklist.nextSetBit(0)) >= 0; ) {
                worklist.clear(start);
                Frame<BasicValue> frame = createFrame().init(requireNonNull(entryFrames.get(start)));
                node = code.get(start);
                mergeIntoHandlers(start, frame);
                for (int index = start; execute(node, index, frame); index++) {
                    node = node.getNext();
                    if (node == null || blockStarts.get(index + 1)) {
                        mergeInto(node, frame);
                        break;
                    }
                }
            }
        } catch (AnalyzerException | RuntimeException e) {
            throw new AnalyzerException(node, e.getMessage(), e);
        }
    }

    /** ASM tracks the callers of each subroutine. It does not use {@link #createFrame}. */
    private void analyzeWithSubroutines(String owner) throws AnalyzerException {
        Frame<BasicValue>[] frames = new Analyzer<>(interpreter).analyze(owner, method);
        for (int index = 0; index < frames.length; index++) {
            if (frames[index] != null) {
                visitInstruction(code.get(index), frames[index]);
            }
        }
    }

    /** The frame on entry to the method, in the class {@code owner}. */
    public final Frame<BasicValue> createEntryFrame(String owner) {
        Frame<BasicValue> frame = createFrame();
        frame.setReturn(interpreter.newReturnTypeValue(Type.getReturnType(method.desc)));
        for (int local = 0; local < method.maxLocals; local++) {
            frame.setLocal(local, interpreter.newEmptyValue(local));
        }
        boolean hasReceiver = (method.access & Opcodes.ACC_STATIC) == 0;
        int local = 0;
        if (hasReceiver) {
            frame.setLocal(local++, interpreter.newParameterValue(true, 0, Type.getObjectType(owner)));
        }
        for (Type parameter : Type.getArgumentTypes(method.desc)) {
            frame.setLocal(local, interpreter.newParameterValue(hasReceiver, local, parameter));
            local += parameter.getSize();
        }
        return frame;
    }

    private void findBlockStarts() {
        blockStarts.set(0);
        for (AbstractInsnNode node = code.getFirst(); node != null; node = node.getNext()) {
            for (LabelNode target : getTargets(node)) {
                blockStarts.set(code.indexOf(target));
            }
            hasSubroutines |= node.getOpcode() == Opcodes.JSR;
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            blockStarts.set(code.indexOf(block.start));
            blockStarts.set(code.indexOf(block.handler));
        }
    }

    /** Applies {@code node} to {@code frame}, and returns whether control continues with the next node. */
    private boolean execute(AbstractInsnNode node, int index, Frame<BasicValue> frame) throws AnalyzerException {
        int opcode = node.getOpcode();
        if (opcode < 0) {
            return true;
        }
        visitInstruction(node, frame);
        frame.execute(node, interpreter);
        // A handler sees only the locals. A constructor call changes those that hold its receiver.
        if ((opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)
                || opcode == Opcodes.IINC
                || opcode == Opcodes.INVOKESPECIAL) {
            mergeIntoHandlers(index, frame);
        }
        if (opcode == Opcodes.RET) {
            throw new AnalyzerException(node, "RET instruction outside of a subroutine");
        }
        for (LabelNode target : getTargets(node)) {
            mergeInto(target, frame);
        }
        return fallsThrough(node);
    }

    private void mergeIntoHandlers(int index, Frame<BasicValue> frame) throws AnalyzerException {
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (code.indexOf(block.start) <= index && index < code.indexOf(block.end)) {
                Frame<BasicValue> thrown = createFrame().init(frame);
                Type type = Type.getObjectType(requireNonNullElse(block.type, "java/lang/Throwable"));
                thrown.clearStack();
                thrown.push(interpreter.newExceptionValue(block, thrown, type));
                mergeInto(block.handler, thrown);
            }
        }
    }

    private void mergeInto(@Nullable AbstractInsnNode target, Frame<BasicValue> frame) throws AnalyzerException {
        if (target == null) {
            throw new AnalyzerException(null, "Execution can fall off the end of the code");
        }
        int index = code.indexOf(target);
        Frame<BasicValue> known = entryFrames.get(index);
        if (known == null) {
            entryFrames.put(index, createFrame().init(frame));
        }
        if (known == null || known.merge(frame, interpreter)) {
            worklist.set(index);
        }
    }

    /** Whether control can pass directly from {@code instruction} to the next node. */
    public static boolean fallsThrough(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN) && opcode != Opcodes.ATHROW;
    }

    /** The branch targets of {@code instruction}. A switch's default comes first. */
    public static List<LabelNode> getTargets(AbstractInsnNode instruction) {
        if (instruction instanceof JumpInsnNode jump) {
            return List.of(jump.label);
        }
        if (instruction instanceof TableSwitchInsnNode table) {
            return prepend(table.dflt, table.labels);
        }
        return instruction instanceof LookupSwitchInsnNode lookup ? prepend(lookup.dflt, lookup.labels) : List.of();
    }

    private static List<LabelNode> prepend(LabelNode defaultTarget, List<LabelNode> cases) {
        List<LabelNode> targets = new ArrayList<>(cases);
        targets.addFirst(defaultTarget);
        return targets;
    }
}
