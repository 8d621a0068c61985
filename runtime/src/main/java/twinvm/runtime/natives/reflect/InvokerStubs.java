package twinvm.runtime.natives.reflect;

import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import twinvm.bootstraps.Snippet;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.Stubs;
import twinvm.runtime.linking.MemberLookup;
import twinvm.runtime.natives.NativeCall;

/** Writes the subclass of {@code twinvm.guest.reflect.Invoker} that calls one method or constructor. */
final class InvokerStubs {
    static final String GUEST_CLASS = "twinvm/guest/reflect/Invoker";

    private static final String CALL = "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;";

    private InvokerStubs() {}

    /**
     * The arguments are a {@code Method} or {@code Constructor} and a class: the one that declares it, or for
     * deserialization the subclass to instantiate. The result is the id of the stub class.
     */
    static long getStubId(NativeCall call) {
        GuestMethod method =
                call.thread().methodArea.getMethodById(call.getObjects().getInt(call.getReference(0), "slot"));
        GuestClass host = call.getClassArgument(1);
        Stubs stubs = call.getMethodArea().getStubs();
        return stubs.getOrDefine(List.of(method, host), () -> defineStub(stubs, method, host))
                .getId();
    }

    private static GuestClass defineStub(Stubs stubs, GuestMethod method, GuestClass host) {
        ClassNode stub = stubs.newClass(host, "Invoker");
        stub.superName = GUEST_CLASS;
        Snippet code = Snippet.newMethod(stub, ACC_PUBLIC, "call", CALL);

        if (method.hasAnyFlag(ACC_NATIVE) && MemberLookup.findPolymorphic(host, method.getName()) != null) {
            String message = host.getName().endsWith("VarHandle")
                    ? "VarHandle access mode methods cannot be invoked reflectively"
                    : "MethodHandle." + method.getName() + " cannot be invoked reflectively";
            code.throwException(Type.getType(UnsupportedOperationException.class), message);
            code.endMethod();
            return stubs.defineClass(host, stub);
        }
        boolean isConstructor = method.getName().equals("<init>");
        if (isConstructor) {
            code.newInstance(Type.getObjectType(host.getName()));
            code.dup();
        } else if (!method.hasAnyFlag(ACC_STATIC)) {
            code.loadArg(0);
            code.checkCast(Type.getObjectType(host.getName()));
        }
        Type[] parameters = Type.getArgumentTypes(method.getDescriptor());
        for (int i = 0; i < parameters.length; i++) {
            code.loadArg(1);
            code.push(i);
            code.arrayLoad(Snippet.OBJECT_TYPE);
            code.unbox(parameters[i]);
        }
        GuestClass owner = method.getOwner();
        code.visitMethodInsn(
                getInvokeOpcode(method),
                owner.getName(),
                method.getName(),
                method.getDescriptor(),
                owner.isInterface());
        if (!isConstructor) {
            code.valueOf(Type.getReturnType(method.getDescriptor()));
        }
        code.finish();
        return stubs.defineClass(host, stub);
    }

    private static int getInvokeOpcode(GuestMethod method) {
        if (method.hasAnyFlag(ACC_STATIC)) {
            return INVOKESTATIC;
        }
        if (method.getName().equals("<init>")) {
            return INVOKESPECIAL;
        }
        return method.getOwner().isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
    }
}
