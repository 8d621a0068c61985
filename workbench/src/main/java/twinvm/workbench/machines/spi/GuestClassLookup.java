package twinvm.workbench.machines.spi;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classfile.BytecodeDefinition;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.runtime.trap.Trap;
import twinvm.stackvm.decode.SpeculativeResolution;
import twinvm.translator.ClassLookup;
import twinvm.translator.Origin;
import twinvm.translator.SourceMethod;

/** Resolves class names for the translator in a running VM, through the loader of {@code referrer}. */
public final class GuestClassLookup implements ClassLookup {
    private final Vm vm;
    private final GuestClass referrer;
    private final TranslationDependencies dependencies;

    GuestClassLookup(Vm vm, GuestClass referrer, TranslationDependencies dependencies) {
        this.vm = vm;
        this.referrer = referrer;
        this.dependencies = dependencies;
    }

    @Override
    public @Nullable ClassNode findClass(String name) {
        GuestClass type = findGuestClass(name);
        return type == null ? null : type.getNode();
    }

    @Override
    public @Nullable SourceMethod findMethodBody(String owner, String name, String descriptor) {
        GuestMethod method = findMethod(owner, name + descriptor);
        boolean runsItsBytecode = runsItsBytecode(method);
        dependencies.recordBodyQuery(name + descriptor, runsItsBytecode);
        return method != null && runsItsBytecode ? toSourceMethod(method) : null;
    }

    boolean runsItsBytecode(@Nullable GuestMethod method) {
        return method != null
                && method.getOwner().getDefinition() instanceof BytecodeDefinition
                && !method.hasAnyFlag(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)
                && vm.getNatives().findImplementation(method) == null
                && passesVerification(method.getOwner());
    }

    @Override
    public boolean canLink(Origin origin) {
        dependencies.recordOtherClassQuery();
        MethodNode node = origin.method().node();
        GuestMethod method = findMethod(origin.method().owner(), node.name + node.desc);
        return method == null
                || !method.getOwner().isApplication()
                || SpeculativeResolution.canResolve(vm.getLinker(), method, origin.getBytecodeOffset());
    }

    /** A callee must pass verification before it is inlined. If it fails, its own first use reports the error. */
    private boolean passesVerification(GuestClass type) {
        try {
            vm.getClassInitializer().verify(type);
            return true;
        } catch (Trap trap) {
            return false;
        }
    }

    /** {@code signature} is a name followed by a descriptor. */
    public @Nullable GuestMethod findMethod(String owner, String signature) {
        GuestClass type = findGuestClass(owner);
        return type == null ? null : type.findDeclaredMethod(signature);
    }

    public static SourceMethod toSourceMethod(GuestMethod method) {
        MethodBytecode bytecode = method.parseBytecode();
        return new SourceMethod(method.getOwner().getName(), bytecode.node(), bytecode.offsets());
    }

    /** Calling a user-defined loader would run guest code. A loading error is deferred to the first use. */
    private @Nullable GuestClass findGuestClass(String name) {
        if (name.equals(referrer.getName())) {
            return referrer;
        }
        dependencies.recordOtherClassQuery();
        ClassLoaderData loader = referrer.getLoader();
        try {
            return loader.getKind() == ClassLoaderData.Kind.USER
                    ? loader.findLoadedClass(name)
                    : vm.getMethodArea().findClass(loader, name);
        } catch (Trap trap) {
            return null;
        }
    }
}
