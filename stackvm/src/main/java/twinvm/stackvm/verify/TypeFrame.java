package twinvm.stackvm.verify;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** The types in a frame, and whether a constructor's receiver is still uninitialized. */
final class TypeFrame extends Frame<BasicValue> {
    boolean receiverIsUninitialized;

    private final MethodNode method;

    TypeFrame(MethodNode method) {
        super(method.maxLocals, method.maxStack);
        this.method = method;
        receiverIsUninitialized = method.name.equals("<init>");
    }

    @Override
    public Frame<BasicValue> init(Frame<? extends BasicValue> frame) {
        receiverIsUninitialized = ((TypeFrame) frame).receiverIsUninitialized;
        return super.init(frame);
    }

    @Override
    public void execute(AbstractInsnNode instruction, Interpreter<BasicValue> interpreter) throws AnalyzerException {
        if (instruction.getOpcode() == Opcodes.RETURN && receiverIsUninitialized) {
            throw new AnalyzerException(instruction, "Constructor must call super() or this() before return");
        }
        BasicValue constructed =
                instruction instanceof MethodInsnNode call && call.name.equals("<init>") ? findReceiver(call) : null;
        super.execute(instruction, interpreter);
        if (constructed instanceof VerificationType object) {
            markInitialized(object);
        }
        // ASM counts values, and the limit is in slots.
        int slots = 0;
        for (int i = 0; i < getStackSize(); i++) {
            slots += getStack(i).getSize();
        }
        if (slots > method.maxStack) {
            throw new AnalyzerException(instruction, "Operand stack overflow");
        }
    }

    private @Nullable BasicValue findReceiver(MethodInsnNode call) {
        int index = getStackSize() - Type.getArgumentCount(call.desc) - 1;
        return index < 0 ? null : getStack(index);
    }

    private void markInitialized(VerificationType object) {
        receiverIsUninitialized &= object.creator != method;
        for (int i = 0; i < getLocals(); i++) {
            setLocal(i, object.equals(getLocal(i)) ? object.asInitialized() : getLocal(i));
        }
        for (int i = 0; i < getStackSize(); i++) {
            setStack(i, object.equals(getStack(i)) ? object.asInitialized() : getStack(i));
        }
    }

    @Override
    public boolean merge(Frame<? extends BasicValue> frame, Interpreter<BasicValue> interpreter)
            throws AnalyzerException {
        for (int i = 0; i < Math.min(getStackSize(), frame.getStackSize()); i++) {
            if (interpreter.merge(getStack(i), frame.getStack(i)) == BasicValue.UNINITIALIZED_VALUE) {
                throw new AnalyzerException(null, "Mismatched types on the operand stack");
            }
        }
        boolean changed = ((TypeFrame) frame).receiverIsUninitialized && !receiverIsUninitialized;
        receiverIsUninitialized |= changed;
        return super.merge(frame, interpreter) || changed;
    }
}
