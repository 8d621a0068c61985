package twinvm.runtime.invoke;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import twinvm.bootstraps.Snippet;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.linking.CallTarget;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.ops.TypeOps;
import twinvm.runtime.trap.GuestFault;

/**
 * Links calls of signature-polymorphic methods (JVMS §2.9.3). The library compiles each method handle to a static
 * method that takes the handle first, and needs only two things of the VM: {@code invokeBasic} jumps to that method,
 * and the {@code linkTo} methods jump to the method that their last argument names.
 */
final class PolymorphicCalls {
    static final Type METHOD_HANDLE = Type.getObjectType("java/lang/invoke/MethodHandle");
    static final Type METHOD_TYPE = Type.getObjectType("java/lang/invoke/MethodType");

    private final GuestObjects objects;
    private final Linker linker;
    private final Map<List<Object>, CallTarget> linked = new HashMap<>();
    private @Nullable VarHandleKinds kinds;

    PolymorphicCalls(GuestObjects objects, Linker linker) {
        this.objects = objects;
        this.linker = linker;
        objects.getMethodArea().addUnloadListener(this::purgeUnloadedClasses);
    }

    private void purgeUnloadedClasses() {
        linked.keySet().removeIf(key -> ((GuestClass) key.getFirst()).isUnloaded());
        if (kinds != null) {
            BitSet freedNumbers = kinds.removeUnloadedKinds();
            for (CallTarget target : linked.values()) {
                if (target instanceof VarHandleSite site) {
                    site.invalidateKinds(freedNumbers);
                }
            }
        }
    }

    CallTarget link(GuestClass caller, GuestMethod method, String descriptor) {
        List<Object> key = List.of(caller, method, descriptor);
        CallTarget target = linked.get(key);
        if (target == null) {
            target = createTarget(caller, method, descriptor);
            linked.put(key, target);
        }
        return target;
    }

    private CallTarget createTarget(GuestClass caller, GuestMethod method, String descriptor) {
        if (!method.getOwner().getName().equals(METHOD_HANDLE.getInternalName())) {
            kinds = kinds != null ? kinds : new VarHandleKinds(objects, method.getOwner());
            return new VarHandleSite(objects.getMethodArea().getStubs(), kinds, caller, method.getName(), descriptor);
        }
        return switch (method.getName()) {
            case "invoke", "invokeExact" ->
                new CallTarget.Direct(defineCheckedCall(caller, method.getName(), descriptor));
            case "invokeBasic" -> new InvokeBasicTarget(new MemberNames(objects, linker), objects.getMethodArea());
            case "linkToStatic", "linkToSpecial", "linkToVirtual", "linkToInterface" ->
                new LinkToTarget(new MemberNames(objects, linker), objects.getMethodArea(), method.getName());
            default ->
                throw new GuestFault(UnsatisfiedLinkError.class, "twinvm does not support foreign function calls");
        };
    }

    /** Checks the handle's type against the site's, or adapts the handle to it, and then calls. */
    private GuestMethod defineCheckedCall(GuestClass caller, String name, String descriptor) {
        ResolvingStub stub = new ResolvingStub(
                objects.getMethodArea().getStubs(), caller, prependParameter(METHOD_HANDLE, descriptor));
        stub.resolver.pushMethodType(Type.getMethodType(descriptor));
        Snippet code = stub.code;
        code.loadArg(0);
        stub.pushResolved(METHOD_TYPE);
        if (name.equals("invoke")) {
            code.callVirtual(METHOD_HANDLE.getInternalName(), "asType", "(" + METHOD_TYPE + ")" + METHOD_HANDLE);
        } else {
            code.callStatic("java/lang/invoke/Invokers", "checkExactType", "(" + METHOD_HANDLE + METHOD_TYPE + ")V");
            code.loadArg(0);
        }
        code.loadArgs(1, Type.getArgumentCount(descriptor));
        emitInvokeBasic(code, descriptor);
        return stub.define();
    }

    /** Calls a handle whose type is known to be {@code descriptor}. */
    static void emitInvokeBasic(Snippet code, String descriptor) {
        code.callVirtual(METHOD_HANDLE.getInternalName(), "invokeBasic", descriptor);
    }

    /** A method descriptor with one more parameter in front. */
    static String prependParameter(Type parameter, String descriptor) {
        return "(" + parameter + descriptor.substring(1);
    }

    /** {@code invokeBasic}. */
    private static final class InvokeBasicTarget implements CallTarget.Computed {
        private final MemberNames names;
        private final int formOffset;
        private final int entryOffset;

        InvokeBasicTarget(MemberNames names, MethodArea methodArea) {
            this.names = names;
            formOffset =
                    methodArea.loadLibraryClass(METHOD_HANDLE.getInternalName()).getFieldOffset("form");
            entryOffset =
                    methodArea.loadLibraryClass("java/lang/invoke/LambdaForm").getFieldOffset("vmentry");
        }

        @Override
        public GuestMethod select(int[] memory, int handle, int lastArgument) {
            return names.getMethod(memory, FieldOps.get(memory, FieldOps.get(memory, handle, formOffset), entryOffset));
        }
    }

    /** The four {@code linkTo} methods. */
    private static final class LinkToTarget implements CallTarget.Computed {
        private final MemberNames names;
        private final MethodArea methodArea;
        private final boolean hasReceiver;
        private final boolean dispatches;

        LinkToTarget(MemberNames names, MethodArea methodArea, String name) {
            this.names = names;
            this.methodArea = methodArea;
            hasReceiver = !name.equals("linkToStatic");
            dispatches = hasReceiver && !name.equals("linkToSpecial");
        }

        @Override
        public GuestMethod select(int[] memory, int receiver, int memberName) {
            GuestMethod method = names.getMethod(memory, memberName);
            if (hasReceiver) {
                FieldOps.requireNonNull(receiver);
            }
            if (!dispatches || method.getTableIndex() < 0) {
                return method;
            }
            return method.getOwner().isInterface()
                    ? TypeOps.selectInterface(methodArea, memory, receiver, method)
                    : TypeOps.selectVirtual(methodArea, memory, receiver, method.getTableIndex());
        }
    }
}
