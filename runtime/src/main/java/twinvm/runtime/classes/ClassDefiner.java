package twinvm.runtime.classes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classfile.ClassDefinition;
import twinvm.runtime.trap.GuestFault;

/** Derives a {@link GuestClass} from a {@link ClassDefinition} (JVMS §5.3.5), loading and checking its supertypes. */
public final class ClassDefiner {
    private final MethodArea methodArea;
    private final ClassLoaderData boot;

    /** The definitions whose supertypes are being loaded, to detect a class that is its own supertype. */
    private final Set<ClassDefinition> defining = new HashSet<>();

    ClassDefiner(MethodArea methodArea) {
        this.methodArea = methodArea;
        this.boot = methodArea.getBootLoader();
    }

    /** Defines a class under its own name. May trap to load its supertypes, and has then had no effect. */
    public GuestClass defineClass(ClassLoaderData loader, ClassDefinition definition) {
        methodArea.getAccounting().reserveSpace(loader, definition, false);
        GuestClass type = deriveClass(loader, null, definition, false);
        type.generated = loader == boot && type.getName().startsWith(JdkClasses.GUEST_PACKAGE);
        loader.recordInitiatedClass(type);
        return methodArea.notifyDefined(type);
    }

    /**
     * Defines a hidden class in the loader of {@code host}. Unless {@code isStrong}, it is unloaded as soon as it is
     * unreachable.
     */
    public GuestClass defineHidden(GuestClass host, ClassDefinition definition, boolean isNestmate, boolean isStrong) {
        methodArea.getAccounting().reserveSpace(host.getLoader(), definition, !isStrong);
        HiddenClassData data = isStrong ? null : new HiddenClassData();
        GuestClass type = deriveClass(host.getLoader(), data, definition, false);
        type.host = host;
        type.nestmateOfHost = isNestmate;
        if (isNestmate) {
            type.addRoot(host.getKeepAliveReference());
        }
        if (data != null) {
            methodArea.getAccounting().onCreated(data);
        }
        return methodArea.notifyDefined(type);
    }

    /** Defines a hidden class that the VM generated as a stub of {@code host}. */
    GuestClass defineGenerated(GuestClass host, ClassDefinition definition) {
        GuestClass type = deriveClass(host.getLoader(), host.getHiddenData(), definition, true);
        type.host = host;
        type.nestmateOfHost = true;
        type.generated = true;
        return methodArea.notifyDefined(type);
    }

    GuestClass defineBuiltIn(
            ClassDefinition definition,
            ClassLoaderData loader,
            @Nullable HiddenClassData hiddenData,
            @Nullable GuestClass superclass,
            List<GuestClass> interfaces) {
        GuestClass type = methodArea.linkClass(definition, loader, hiddenData, superclass, interfaces);
        type.setState(GuestClass.State.INITIALIZED);
        return type;
    }

    /** JVMS §5.3.5. */
    private GuestClass deriveClass(
            ClassLoaderData loader, @Nullable HiddenClassData hiddenData, ClassDefinition definition, boolean isStub) {
        ClassNode node = definition.getNode();
        if (loader != boot && !isStub) {
            methodArea.getApplicationLoader().checkPreviewEnabled(node);
        }
        for (ClassDefinition other : defining) {
            if (other.getNode().name.equals(node.name)) {
                throw new GuestFault(ClassCircularityError.class, node.name);
            }
        }
        defining.add(definition);
        try {
            List<GuestClass> interfaces = new ArrayList<>();
            for (String name : node.interfaces) {
                interfaces.add(
                        methodArea.loadClass(isStub ? methodArea.selectLoaderForStub(loader, name) : loader, name));
            }
            GuestClass superclass =
                    node.superName == null ? null : methodArea.loadClass(isStub ? boot : loader, node.superName);
            if (loader != boot) {
                new SupertypeCheck(loader, node, isStub).check(superclass, interfaces);
            }
            return methodArea.linkClass(definition, loader, hiddenData, superclass, interfaces);
        } finally {
            defining.remove(definition);
        }
    }
}
