package twinvm.dispatch.loop;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import twinvm.dispatch.operations.FastPathInliner;
import twinvm.dispatch.operations.OperationTemplate;

/**
 * Turns the side exits that {@link FastPathInliner} has marked into jumps. An exit may lie within an expression, so it
 * jumps to a stub that empties the host's operand stack.
 */
final class SideExits {
    private final InsnList code;
    private final LabelNode exit = new LabelNode();

    /** By the types on the host's operand stack, the stub that pops them. */
    private final Map<List<BasicValue>, LabelNode> stubs = new LinkedHashMap<>();

    private SideExits(InsnList code) {
        this.code = code;
    }

    /** Makes each side exit of {@code method} jump to the label that it returns, and removes unreachable code. */
    static LabelNode link(MethodNode method) {
        Frame<BasicValue>[] frames;
        try {
            frames = new Analyzer<>(new BasicInterpreter()).analyzeAndComputeMaxs("Loop", method);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(e);
        }
        SideExits exits = new SideExits(method.instructions);
        AbstractInsnNode[] instructions = method.instructions.toArray();
        for (int i = 0; i < instructions.length; i++) {
            if (frames[i] == null && instructions[i].getOpcode() >= 0) {
                method.instructions.remove(instructions[i]);
            } else if (instructions[i].getOpcode() == Opcodes.ATHROW) {
                method.instructions.remove(instructions[i - 1]);
                method.instructions.set(instructions[i], new JumpInsnNode(Opcodes.GOTO, exits.getStub(frames[i - 1])));
            }
        }
        exits.shortenJumps();
        return exits.exit;
    }

    private LabelNode getStub(Frame<BasicValue> frame) {
        List<BasicValue> types = new ArrayList<>();
        for (int i = 0; i < frame.getStackSize(); i++) {
            types.add(frame.getStack(i));
        }
        return types.isEmpty() ? exit : stubs.computeIfAbsent(types, this::appendStub);
    }

    private LabelNode appendStub(List<BasicValue> types) {
        LabelNode stub = new LabelNode();
        code.add(stub);
        types.reversed().forEach(type -> code.add(new InsnNode(type.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP)));
        code.add(new JumpInsnNode(Opcodes.GOTO, exit));
        return stub;
    }

    /** Rewrites {@code if (x) goto next; goto target; next:} as {@code if (!x) goto target}, which saves 3 bytes. */
    private void shortenJumps() {
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction instanceof JumpInsnNode branch
                    && branch.getOpcode() < Opcodes.GOTO
                    && branch.getNext() instanceof JumpInsnNode jump
                    && jump.getOpcode() == Opcodes.GOTO
                    && jump.getNext() == branch.label) {
                branch.setOpcode(OperationTemplate.negateJump(branch.getOpcode()));
                branch.label = jump.label;
                code.remove(jump);
            }
        }
    }
}
