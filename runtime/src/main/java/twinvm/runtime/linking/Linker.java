package twinvm.runtime.linking;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.LoaderConstraints;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Root;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.Trap;

/**
 * Resolves the symbolic references of every instruction set (JVMS §5.4.3). It initializes no class: the engine calls
 * {@link ClassInitializer} for that, when it links {@code new} or the use of a static member.
 */
public final class Linker {
    /** The one class of the VM's that application code names, in the instructions that the verifier adds. */
    public static final String FRAME_MONITORS = "twinvm/guest/linking/FrameMonitors";

    private final GuestObjects objects;
    private final MethodArea methodArea;
    private final UserLoaders userLoaders;
    private final AccessControl accessControl;
    private final Function<Linker, DynamicLinkage> dynamicLinkageFactory;
    private @Nullable DynamicLinkage dynamicLinkage;

    /** {@code dynamicLinkageFactory} is called once, when the guest first needs it. */
    public Linker(GuestObjects objects, ClassSource classPath, Function<Linker, DynamicLinkage> dynamicLinkageFactory) {
        this.objects = objects;
        this.methodArea = objects.getMethodArea();
        this.userLoaders = new UserLoaders(objects, classPath);
        this.accessControl = new AccessControl(userLoaders);
        this.dynamicLinkageFactory = dynamicLinkageFactory;
    }

    public AccessControl getAccessControl() {
        return accessControl;
    }

    public UserLoaders getUserLoaders() {
        return userLoaders;
    }

    /** JVMS §5.4.3.1. {@code name} is an internal name or an array descriptor. */
    public GuestClass resolveClass(GuestClass from, String name) {
        if (name.equals(FRAME_MONITORS)) {
            return methodArea.loadLibraryClass(name);
        }
        if (from.isApplication() && !from.getName().equals(name)) {
            userLoaders.requireLoaded(from, name);
        }
        GuestClass type = loadClass(from, name);
        accessControl.checkClass(from, type);
        return type;
    }

    /** Like {@link #resolveClass}, but null if resolution would fail or would call a user-defined loader. */
    public @Nullable GuestClass tryResolveClass(GuestClass from, String name) {
        try {
            return userLoaders.findWithoutUpcall(from, name) == null ? null : resolveClass(from, name);
        } catch (Trap _) {
            return null;
        }
    }

    /** The class that a name means in {@code from}, whether or not {@code from} may use it. */
    public GuestClass loadClass(GuestClass from, String name) {
        return requireFound(methodArea.findClassFrom(from, name), name);
    }

    /** The type that a descriptor in {@code from} means. A hidden class cannot name itself there, but a stub can. */
    public GuestClass loadType(GuestClass from, Type type) {
        if (type.getSort() < Type.ARRAY) {
            return methodArea.loadDescriptor(from.getLoader(), type.getDescriptor());
        }
        String name = type.getInternalName();
        return requireFound(
                from.isGenerated()
                        ? methodArea.findClassFrom(from, name)
                        : methodArea.findClass(from.getLoader(), name),
                name);
    }

    private GuestClass requireFound(@Nullable GuestClass type, String name) {
        if (type == null) {
            throw userLoaders.createMissingClassTrap(name);
        }
        return type;
    }

    /** The class for a {@code new} instruction. */
    public GuestClass resolveInstantiable(GuestClass from, String name) {
        GuestClass type = resolveClass(from, name);
        if (type.hasAnyFlag(Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE)) {
            throw new GuestFault(InstantiationError.class, type.getJavaName());
        }
        return type;
    }

    public Root resolveString(GuestClass from, String text) {
        return from.addRoot(objects.getStrings().intern(text));
    }

    /** The {@code Class} object for a class literal. */
    public Root resolveMirror(GuestClass from, String name) {
        GuestClass type = resolveClass(from, name);
        objects.getMirrors().getMirror(type);
        return type.getMirror();
    }

    /** JVMS §5.4.3.2. */
    public GuestField resolveField(
            GuestMethod from, String owner, String name, String descriptor, boolean isStatic, boolean isWrite) {
        GuestClass type = resolveClass(from.getOwner(), owner);
        GuestField field = MemberLookup.requireField(type, name, descriptor);
        accessControl.checkField(from.getOwner(), type, field);
        if (field.hasAnyFlag(ACC_STATIC) != isStatic) {
            throw MemberLookup.createIncompatibleError(
                    "Expected " + (isStatic ? "static" : "non-static") + " field " + type + "." + name);
        }
        if (isWrite) {
            AccessControl.checkWrite(from, field);
        }
        LoaderConstraints.imposeOnField(from.getOwner(), field);
        return field;
    }

    /**
     * JVMS §5.4.3.3 and §5.4.3.4, and as much of selection (§5.4.6) as does not depend on the receiver. A call on a
     * method handle or a variable handle passes the descriptor of its own site.
     */
    public CallTarget resolveCall(GuestMethod from, InvokeKind kind, String owner, String name, String descriptor) {
        GuestClass caller = from.getOwner();
        GuestClass type = resolveClass(caller, owner);
        if (caller.isApplication()) {
            MemberLookup.checkKindOfOwner(kind, type);
            if (kind == InvokeKind.STATIC || kind == InvokeKind.SPECIAL) {
                MethodReference.checkKind(from, type, name, descriptor);
            }
        }
        GuestMethod polymorphic = MemberLookup.findPolymorphic(type, name);
        GuestMethod method = polymorphic != null ? polymorphic : MemberLookup.requireMethod(type, name, descriptor);
        accessControl.checkMethod(caller, type, method);
        MemberLookup.checkKindOfMethod(kind, type, method);
        if (polymorphic != null) {
            return getDynamicLinkage().linkPolymorphicCall(caller.getPrincipal(), polymorphic, descriptor);
        }
        LoaderConstraints.imposeOnMethod(caller, type, method);
        if (mayConstructFinalizable(from, method)) {
            return new CallTarget.Direct(methodArea.getMethodRegistry().getRegisteringCopy(method));
        }
        return switch (kind) {
            case STATIC -> new CallTarget.Static(method);
            case SPECIAL -> new CallTarget.Direct(MemberLookup.selectSpecial(caller.getPrincipal(), type, method));
            case VIRTUAL, INTERFACE -> selectDispatch(method);
        };
    }

    /** Whether {@code callee} is a constructor of an ordinary class that {@code from} may pass a finalizable object. */
    private static boolean mayConstructFinalizable(GuestMethod from, GuestMethod callee) {
        GuestClass caller = from.getOwner().getPrincipal();
        return (from.isRegisteringCopy() || caller.getLayout().getShape().isFinalizable())
                && callee.getName().equals("<init>")
                && caller.isSubtypeOf(callee.getOwner())
                && !callee.getOwner().getLayout().getShape().isFinalizable();
    }

    /** How a virtual or interface call of {@code method} is dispatched. */
    public CallTarget selectDispatch(GuestMethod method) {
        if (method.hasAnyFlag(ACC_PRIVATE | ACC_FINAL) || method.getOwner().hasAnyFlag(ACC_FINAL)) {
            return new CallTarget.Direct(method);
        }
        if (method.getOwner().isInterface()) {
            methodArea.getMethodRegistry().assignInterfaceKey(method);
            return new CallTarget.Interface(method);
        }
        return new CallTarget.Virtual(method);
    }

    /**
     * Links an {@code invokedynamic} site to a static method with the site's descriptor.
     *
     * @param site identifies the site within {@code from}, and is equal each time that it is linked
     */
    public GuestMethod resolveDynamic(
            GuestMethod from, Object site, String name, String descriptor, Handle bootstrap, Object[] arguments) {
        return getDynamicLinkage()
                .linkSite(from, site, new InvokeDynamicInsnNode(name, descriptor, bootstrap, arguments));
    }

    /** A static method without parameters that returns a method type, a method handle or a dynamic constant. */
    public GuestMethod resolveConstant(GuestMethod from, Object constant) {
        return getDynamicLinkage().linkConstant(from, constant);
    }

    private DynamicLinkage getDynamicLinkage() {
        if (dynamicLinkage == null) {
            dynamicLinkage = dynamicLinkageFactory.apply(this);
        }
        return dynamicLinkage;
    }
}
