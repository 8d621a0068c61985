package twinvm.runtime.invoke;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.bootstraps.CallSiteExpander;
import twinvm.bootstraps.Snippet;
import twinvm.bootstraps.WrapperTypes;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.Stubs;
import twinvm.runtime.linking.CallTarget;
import twinvm.runtime.linking.DynamicLinkage;
import twinvm.runtime.linking.InvokeKind;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.objects.GuestObjects;

/** Links dynamic call sites and constants (JVMS §5.4.3.5 and §5.4.3.6), each to a static method of a stub. */
public final class DynamicLinker implements DynamicLinkage {
    /** No method of a lambda's interface can have this name, and reflection does not show it. */
    private static final String SITE = "<site>";

    static final String GUEST_CLASS = "twinvm/guest/invoke/BootstrapCalls";
    private static final String BOOTSTRAP_CALL =
            "(Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)"
                    + "Ljava/lang/Object;";
    private static final Type CALL_SITE = Type.getObjectType("java/lang/invoke/CallSite");

    private final Linker linker;
    private final Stubs stubs;
    private final PolymorphicCalls polymorphicCalls;

    /** By method and site, or by class and constant. */
    private final Map<List<Object>, GuestMethod> linked = new HashMap<>();

    public DynamicLinker(Linker linker, GuestObjects objects) {
        this.linker = linker;
        this.stubs = objects.getMethodArea().getStubs();
        this.polymorphicCalls = new PolymorphicCalls(objects, linker);
        objects.getMethodArea()
                .addUnloadListener(() ->
                        linked.values().removeIf(target -> target.getOwner().isUnloaded()));
    }

    @Override
    public CallTarget linkPolymorphicCall(GuestClass caller, GuestMethod method, String descriptor) {
        return polymorphicCalls.link(caller, method, descriptor);
    }

    @Override
    public GuestMethod linkSite(GuestMethod from, Object identity, InvokeDynamicInsnNode site) {
        List<Object> key = List.of(from, identity);
        GuestMethod target = linked.get(key);
        if (target == null) {
            for (Object argument : site.bsmArgs) {
                checkConstant(from, argument);
            }
            GuestClass host = from.getOwner().getPrincipal();
            target = expandSite(host, site);
            if (target == null) {
                checkConstant(from, site.bsm);
                target = callBootstrap(host, site);
            }
            linked.put(key, target);
        }
        return target;
    }

    /** The stub for a site that javac could have written, or null. */
    private @Nullable GuestMethod expandSite(GuestClass host, InvokeDynamicInsnNode site) {
        boolean isLambda = site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory");
        ClassNode stub = stubs.newClass(host, isLambda ? "Lambda" : "Site");
        Snippet code = Snippet.newCallSiteMethod(stub, SITE, site.desc);
        if (!CallSiteExpander.expand(site, new Expansion(host.getNode(), stub), code)) {
            return null;
        }
        code.finish();
        for (MethodNode method : stub.methods) {
            // As in the JDK's lambda classes. In a dex file, the site is in another class and needs access.
            method.access |= method.name.equals("<init>") ? Opcodes.ACC_PRIVATE : 0;
        }
        return stubs.defineClass(host, stub).getDeclaredMethod(SITE + site.desc);
    }

    private GuestMethod callBootstrap(GuestClass host, InvokeDynamicInsnNode site) {
        ResolvingStub stub = new ResolvingStub(stubs, host, site.desc);
        emitBootstrapCall(stub.resolver, host, site.bsm, site.name, Type.getMethodType(site.desc), site.bsmArgs);
        stub.pushResolved(CALL_SITE);
        stub.code.callVirtual(CALL_SITE.getInternalName(), "getTarget", "()Ljava/lang/invoke/MethodHandle;");
        stub.code.loadArgs();
        PolymorphicCalls.emitInvokeBasic(stub.code, site.desc);
        return stub.define();
    }

    @Override
    public GuestMethod linkConstant(GuestMethod from, Object constant) {
        GuestClass host = from.getOwner().getPrincipal();
        List<Object> key = List.of(host, constant);
        GuestMethod getter = linked.get(key);
        if (getter == null) {
            checkConstant(from, constant);
            Type type = getConstantType(constant);
            ResolvingStub stub = new ResolvingStub(stubs, host, Type.getMethodDescriptor(type));
            emitResolution(stub.resolver, host, constant);
            stub.pushResolved(type);
            getter = stub.define();
            linked.put(key, getter);
        }
        return getter;
    }

    private static Type getConstantType(Object constant) {
        if (constant instanceof ConstantDynamic dynamic) {
            return Type.getType(dynamic.getDescriptor());
        }
        return constant instanceof Handle ? PolymorphicCalls.METHOD_HANDLE : PolymorphicCalls.METHOD_TYPE;
    }

    private static void emitResolution(Snippet code, GuestClass host, Object constant) {
        if (constant instanceof ConstantDynamic dynamic) {
            Type type = Type.getType(dynamic.getDescriptor());
            emitBootstrapCall(
                    code,
                    host,
                    dynamic.getBootstrapMethod(),
                    dynamic.getName(),
                    type,
                    DynamicLinkage.getBootstrapArguments(dynamic));
        } else if (constant instanceof Handle handle) {
            code.push(Type.getObjectType(host.getName()));
            code.push(handle.getTag());
            code.push(Type.getObjectType(handle.getOwner()));
            code.push(handle.getName());
            code.push(Type.getType(handle.getDesc()));
            code.callStatic(
                    "java/lang/invoke/MethodHandleNatives",
                    "linkMethodHandleConstant",
                    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)"
                            + PolymorphicCalls.METHOD_HANDLE);
        } else {
            code.pushMethodType((Type) constant);
        }
    }

    /** The stub loads the arguments with {@code ldc}, which comes back here for those that need linking. */
    private static void emitBootstrapCall(
            Snippet code, GuestClass host, Handle method, String name, Type type, Object[] arguments) {
        code.push(Type.getObjectType(host.getName()));
        code.push(method);
        code.push(name);
        code.push(type);
        code.pushArray(Snippet.OBJECT_TYPE, arguments.length, i -> {
            code.visitLdcInsn(arguments[i]);
            code.valueOf(WrapperTypes.getConstantType(arguments[i]));
        });
        code.callStatic(GUEST_CLASS, "run", BOOTSTRAP_CALL);
    }

    /**
     * Resolves what {@code constant} names with the access rights of {@code from}, because its stub passes every check.
     */
    private void checkConstant(GuestMethod from, Object constant) {
        if (!from.getOwner().isApplication()) {
            return;
        }
        if (constant instanceof Handle handle) {
            checkMember(from, handle);
        } else if (constant instanceof Type type && type.getSort() != Type.METHOD) {
            linker.resolveClass(from.getOwner(), type.getInternalName());
        } else if (constant instanceof ConstantDynamic dynamic) {
            checkConstant(from, dynamic.getBootstrapMethod());
            for (Object argument : DynamicLinkage.getBootstrapArguments(dynamic)) {
                checkConstant(from, argument);
            }
        }
    }

    private void checkMember(GuestMethod from, Handle handle) {
        int tag = handle.getTag();
        if (tag <= H_PUTSTATIC) {
            boolean isStatic = tag == H_GETSTATIC || tag == H_PUTSTATIC;
            linker.resolveField(from, handle.getOwner(), handle.getName(), handle.getDesc(), isStatic, false);
        } else {
            InvokeKind kind = MemberNames.toInvokeKind(tag);
            linker.resolveCall(from, kind, handle.getOwner(), handle.getName(), handle.getDesc());
        }
    }

    /** A lambda's class also holds the method that its site calls. */
    private record Expansion(ClassNode getNode, ClassNode newLambdaClass) implements CallSiteExpander.HostClassContext {
        @Override
        public void pushConstant(Object constant, Snippet code) {
            code.visitLdcInsn(constant);
        }
    }
}
