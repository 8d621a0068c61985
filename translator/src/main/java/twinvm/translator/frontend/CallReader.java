package twinvm.translator.frontend;

import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.ClassNodes;
import twinvm.translator.SignaturePolymorphism;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.Symbol;

/** Reads the five invoke instructions, and the {@code ldc} of a dynamic constant, which can run guest code too. */
final class CallReader {
    private final SsaBuilder builder;
    private final String owner;

    CallReader(SsaBuilder builder) {
        this.builder = builder;
        this.owner = builder.method.source.owner();
    }

    void read(MethodInsnNode call) {
        Symbol method = new Symbol.MethodRef(SsaTypes.toDescriptor(call.owner), call.name, call.desc);
        emitCall(selectCallKind(call), method, call.desc);
    }

    void read(InvokeDynamicInsnNode call) {
        String id = builder.method.source + "@" + builder.origin.getBytecodeOffset();
        Symbol site = new Symbol.CallSite(id, call.bsm, call.name, call.desc, List.of(call.bsmArgs));
        emitCall(CallKind.DYNAMIC, site, call.desc);
    }

    void read(ConstantDynamic constant) {
        emitCall(CallKind.DYNAMIC, new Symbol.DynamicConstant(owner, constant), "()" + constant.getDescriptor());
    }

    private void emitCall(CallKind callKind, Symbol target, String descriptor) {
        SsaInstruction call = builder.emit(Op.INVOKE, Kind.of(SsaTypes.getReturnType(descriptor)));
        call.detail = callKind;
        call.symbol = target;
        builder.frame.popOperands(call, Type.getArgumentCount(descriptor) + (callKind.hasReceiver() ? 1 : 0));
        builder.frame.push(call);
    }

    private CallKind selectCallKind(MethodInsnNode call) {
        if (call.getOpcode() == INVOKESTATIC) {
            return CallKind.STATIC;
        } else if (SignaturePolymorphism.isPolymorphic(call.owner, call.name)) {
            return CallKind.POLYMORPHIC;
        } else if (call.getOpcode() == INVOKESPECIAL) {
            return call.name.equals("<init>") || call.owner.equals(owner) ? CallKind.DIRECT : CallKind.SUPER;
        } else if (isOwnPrivate(call)) {
            return CallKind.DIRECT;
        }
        return call.getOpcode() == INVOKEVIRTUAL ? CallKind.VIRTUAL : CallKind.INTERFACE;
    }

    /** Since Java 11, javac calls private methods with {@code invokevirtual} and {@code invokeinterface}. */
    private boolean isOwnPrivate(MethodInsnNode call) {
        ClassNode own = call.owner.equals(owner) ? builder.method.classes.findClass(owner) : null;
        MethodNode method = own == null ? null : ClassNodes.findDeclaredMethod(own, call.name, call.desc);
        return method != null && (method.access & ACC_PRIVATE) != 0;
    }
}
