package twinvm.stackvm.verify;

import static org.objectweb.asm.Opcodes.*;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.Linker;

/** Rewrites a method that fails {@link MonitorPairing}, to track its monitors in a guest {@code FrameMonitors}. */
final class MonitorTracking {
    private static final String TRACKER = "L" + Linker.FRAME_MONITORS + ";";

    private final MethodNode code;
    private final int trackerLocal;

    private MonitorTracking(MethodNode code) {
        this.code = code;
        trackerLocal = code.maxLocals++;
        code.maxStack += 3;
    }

    static void insert(GuestMethod method, MethodNode code) {
        MonitorTracking tracking = new MonitorTracking(code);
        for (AbstractInsnNode instruction : code.instructions.toArray()) {
            tracking.instrument(instruction);
        }
        tracking.addHandler();
        tracking.addPrologue(method);
    }

    private void instrument(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode == MONITORENTER) {
            code.instructions.insertBefore(instruction, new InsnNode(DUP));
            code.instructions.insert(instruction, createCall("recordEnter", "Ljava/lang/Object;", "V"));
        } else if (opcode == MONITOREXIT) {
            code.instructions.insertBefore(instruction, new InsnNode(DUP));
            code.instructions.insertBefore(instruction, createCall("recordExit", "Ljava/lang/Object;", "V"));
        } else if (opcode >= IRETURN && opcode <= RETURN) {
            code.instructions.insertBefore(instruction, createCall("checkReturn", "", "V"));
        }
    }

    private void addHandler() {
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        code.instructions.insert(start);
        code.instructions.add(handler);
        code.instructions.add(createCall("unwind", "Ljava/lang/Throwable;", "Ljava/lang/Throwable;"));
        code.instructions.add(new InsnNode(ATHROW));
        code.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    private void addPrologue(GuestMethod method) {
        MethodNode prologue = new MethodNode();
        prologue.visitTypeInsn(NEW, Linker.FRAME_MONITORS);
        prologue.visitInsn(DUP);
        if (!method.hasAnyFlag(ACC_SYNCHRONIZED)) {
            prologue.visitInsn(ACONST_NULL);
        } else if (method.hasAnyFlag(ACC_STATIC)) {
            prologue.visitLdcInsn(Type.getObjectType(method.getOwner().getName()));
        } else {
            prologue.visitVarInsn(ALOAD, 0);
        }
        prologue.visitMethodInsn(INVOKESPECIAL, Linker.FRAME_MONITORS, "<init>", "(Ljava/lang/Object;)V", false);
        prologue.visitVarInsn(ASTORE, trackerLocal);
        code.instructions.insert(prologue.instructions);
    }

    /** A static call that passes the tracker after the {@code parameters} that are on the stack. */
    private InsnList createCall(String name, String parameters, String result) {
        InsnList call = new InsnList();
        call.add(new VarInsnNode(ALOAD, trackerLocal));
        call.add(new MethodInsnNode(
                INVOKESTATIC, Linker.FRAME_MONITORS, name, "(" + parameters + TRACKER + ")" + result, false));
        return call;
    }
}
