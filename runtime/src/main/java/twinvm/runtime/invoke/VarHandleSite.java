package twinvm.runtime.invoke;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import twinvm.bootstraps.Snippet;
import twinvm.bootstraps.WrapperTypes;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.Stubs;
import twinvm.runtime.linking.CallTarget;
import twinvm.runtime.ops.FieldOps;

/**
 * One access through a {@code VarHandle}. The site picks code for each kind of handle that it meets, from three tiers:
 * a {@link VarHandleFastPath}; the static method that the handle's class has for the access mode; and, for an unusual
 * handle or a mistyped access, the library's own linkage through method handles.
 */
final class VarHandleSite implements CallTarget.Computed {
    private static final Type VAR_HANDLE = Type.getObjectType("java/lang/invoke/VarHandle");

    private final Stubs stubs;
    private final VarHandleKinds kinds;
    private final GuestClass caller;
    private final String mode;
    private final String siteDescriptor;

    /** The site's descriptor with the handle as a parameter. */
    private final String descriptor;

    private @Nullable GuestMethod[] targetsByKind = new GuestMethod[0];
    private @Nullable GuestMethod genericTarget;

    /**
     * By implementation method, the stubs without a fast path. All kinds share them, so that their number is bounded.
     */
    private final Map<GuestMethod, GuestMethod> adapters = new HashMap<>();

    VarHandleSite(Stubs stubs, VarHandleKinds kinds, GuestClass caller, String mode, String siteDescriptor) {
        this.stubs = stubs;
        this.kinds = kinds;
        this.caller = caller;
        this.mode = mode;
        this.siteDescriptor = siteDescriptor;
        this.descriptor = PolymorphicCalls.prependParameter(VAR_HANDLE, siteDescriptor);
    }

    @Override
    public GuestMethod select(int[] memory, int handle, int lastArgument) {
        int number = FieldOps.get(memory, handle, kinds.numberOffset);
        GuestMethod target = number < targetsByKind.length ? targetsByKind[number] : null;
        return target != null ? target : linkKind(kinds.getKindNumber(memory, handle));
    }

    /** Drops the code for the kinds with these numbers, which other kinds will reuse. */
    void invalidateKinds(BitSet numbers) {
        for (int number = 0; number < targetsByKind.length; number++) {
            if (numbers.get(number)) {
                targetsByKind[number] = null;
            }
        }
    }

    private GuestMethod linkKind(int number) {
        targetsByKind = Arrays.copyOf(targetsByKind, Math.max(targetsByKind.length, number + 1));
        GuestMethod target = targetsByKind[number];
        if (target == null) {
            VarHandleKinds.Kind kind = kinds.getKind(number);
            // The library's digests and streams use exact handles, always with the right types.
            boolean needsExactCheck = kind.isExact() && caller.isApplication();
            GuestMethod implementation = needsExactCheck ? null : findImplementation(kind.implementation());
            target = implementation == null ? getGenericTarget() : adaptImplementation(kind, implementation);
            targetsByKind[number] = target;
        }
        return target;
    }

    private @Nullable GuestMethod findImplementation(GuestClass handleClass) {
        for (GuestClass type = handleClass; type != null; type = type.getSuperclass()) {
            for (GuestMethod method : type.getMethods()) {
                if (method.hasAnyFlag(Opcodes.ACC_STATIC) && method.getName().equals(mode) && isCompatible(method)) {
                    return method;
                }
            }
        }
        return null;
    }

    private boolean isCompatible(GuestMethod implementation) {
        Type[] actual = Type.getArgumentTypes(descriptor);
        Type[] expected = Type.getArgumentTypes(implementation.getDescriptor());
        boolean compatible = actual.length == expected.length;
        for (int i = 1; compatible && i < actual.length; i++) {
            compatible = isPassedUnchanged(actual[i], expected[i]) || isWidening(actual[i], expected[i]);
        }
        Type result = Type.getReturnType(implementation.getDescriptor());
        Type siteResult = Type.getReturnType(descriptor);
        return compatible
                && (siteResult.getSort() == Type.VOID
                        || isPassedUnchanged(siteResult, result)
                        || isWidening(result, siteResult));
    }

    /** The implementations take and return references as {@code Object}. */
    private static boolean isPassedUnchanged(Type siteType, Type implementationType) {
        return WrapperTypes.isPrimitive(siteType)
                ? siteType.equals(implementationType)
                : implementationType.equals(Snippet.OBJECT_TYPE);
    }

    /** Only the widening that is common, as in {@code getAndAdd(this, 1)} on a long. */
    private static boolean isWidening(Type from, Type to) {
        return from.getSort() == Type.INT && to.getSort() == Type.LONG;
    }

    /**
     * Returns {@code implementation} itself, or a stub that tries the fast path and converts the arguments and the
     * result.
     */
    private GuestMethod adaptImplementation(VarHandleKinds.Kind kind, GuestMethod implementation) {
        Type[] actual = Type.getArgumentTypes(descriptor);
        Type[] expected = Type.getArgumentTypes(implementation.getDescriptor());
        Type result = Type.getReturnType(implementation.getDescriptor());
        Type siteResult = Type.getReturnType(descriptor);
        GuestClass holder = kind.holder();
        GuestField field = kind.field();
        boolean hasFastPath =
                holder != null && field != null && VarHandleFastPath.isApplicable(caller, holder, field, siteResult);
        if (!hasFastPath
                && result.equals(siteResult)
                && Type.getArgumentsAndReturnSizes(descriptor)
                        == Type.getArgumentsAndReturnSizes(implementation.getDescriptor())) {
            return implementation;
        }
        GuestMethod shared = hasFastPath ? null : adapters.get(implementation);
        if (shared != null) {
            return shared;
        }

        ClassNode stub = stubs.newClass(caller, "Site");
        Snippet code = Snippet.newMethod(stub, Opcodes.ACC_STATIC, mode, descriptor);
        if (hasFastPath) {
            new VarHandleFastPath(code, Objects.requireNonNull(field)).emit(Objects.requireNonNull(holder), mode);
        }
        for (int i = 0; i < actual.length; i++) {
            code.loadArg(i);
            code.convert(actual[i], expected[i]);
        }
        code.callStatic(implementation.getOwner().getName(), mode, implementation.getDescriptor());
        if (caller.isApplication() && !WrapperTypes.isPrimitive(siteResult)) {
            // Class.cast gives a failure the library's message.
            code.push(siteResult);
            code.swap();
            code.callVirtual("java/lang/Class", "cast", "(Ljava/lang/Object;)Ljava/lang/Object;");
        }
        code.convert(result, siteResult);
        code.finish();
        GuestMethod adapter = stubs.defineClass(caller, stub).getDeclaredMethod(mode + descriptor);
        if (!hasFastPath) {
            adapters.put(implementation, adapter);
        }
        return adapter;
    }

    /** The library's generic linkage: a static method that takes one more argument, which the library also supplies. */
    private GuestMethod getGenericTarget() {
        if (genericTarget == null) {
            ResolvingStub stub = new ResolvingStub(stubs, caller, descriptor);
            stub.resolver.push(Type.getObjectType(caller.getName()));
            stub.resolver.push(mode);
            stub.resolver.pushMethodType(Type.getMethodType(siteDescriptor));
            stub.resolver.callStatic(
                    DynamicLinker.GUEST_CLASS,
                    "linkVariableAccess",
                    "(Ljava/lang/Class;Ljava/lang/String;" + PolymorphicCalls.METHOD_TYPE + ")[Ljava/lang/Object;");
            stub.code.loadArgs();
            for (int i = 0; i < 2; i++) {
                stub.pushResolved(Type.getType(Object[].class));
                stub.code.push(i);
                stub.code.arrayLoad(Snippet.OBJECT_TYPE);
            }
            String extended = descriptor.replace(")", "Ljava/lang/Object;Ljava/lang/Object;)");
            stub.code.callStatic(PolymorphicCalls.METHOD_HANDLE.getInternalName(), "linkToStatic", extended);
            genericTarget = stub.define();
        }
        return genericTarget;
    }
}
