package twinvm.runtime.classes;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.trap.GuestFault;

/** Checks that a class may extend its superclass and implement its interfaces (JVMS §5.3.5). */
final class SupertypeCheck {
    private final ClassLoaderData loader;
    private final ClassNode node;
    private final String name;
    private final boolean isStub;

    SupertypeCheck(ClassLoaderData loader, ClassNode node, boolean isStub) {
        this.isStub = isStub;
        this.loader = loader;
        this.node = node;
        this.name = node.name.replace('/', '.');
    }

    void check(@Nullable GuestClass superclass, List<GuestClass> interfaces) {
        if (superclass == null) {
            throw new GuestFault(ClassFormatError.class, "Invalid superclass index 0 in class file " + node.name);
        }
        for (GuestClass implemented : interfaces) {
            checkInterface(implemented);
        }
        checkSuperclass(superclass);
    }

    private void checkSuperclass(GuestClass superclass) {
        if (superclass.isInterface()) {
            throw createIncompatibleError("has interface " + superclass + " as super class");
        }
        if (superclass.hasAnyFlag(ACC_FINAL) || superclass.isArray()) {
            throw createIncompatibleError("cannot inherit from final class " + superclass);
        }
        checkPermitted(superclass);
        checkAccess(superclass, superclass.hasAnyFlag(ACC_ABSTRACT) ? "abstract superclass" : "superclass");
    }

    private void checkInterface(GuestClass implemented) {
        if (!implemented.isInterface()) {
            throw createIncompatibleError("can not implement " + implemented + ", because it is not an interface ("
                    + implemented + " is in " + LinkageMessages.describeModule(implemented) + ")");
        }
        checkPermitted(implemented);
        checkAccess(implemented, "superinterface");
    }

    private void checkPermitted(GuestClass sealed) {
        List<String> permitted = sealed.getNode().permittedSubclasses;
        if (permitted == null) {
            return;
        }
        String problem;
        if (sealed.getLoader() != loader) {
            problem = "same module check: subclass " + name + " is in module 'unnamed module' with loader "
                    + loader.getNameAndId() + ", and sealed class " + sealed
                    + " is in module 'unnamed module' with loader "
                    + sealed.getLoader().getNameAndId();
        } else if ((node.access & ACC_PUBLIC) == 0
                && !GuestClass.getPackageName(node.name).equals(GuestClass.getPackageName(sealed.getName()))) {
            problem = "same package check: non-public subclass " + name + " is in " + describePackage(node.name)
                    + ", and sealed class " + sealed + " is in " + describePackage(sealed.getName());
        } else if (!permitted.contains(node.name)) {
            problem = "listed permitted subclass check: class " + name + " is not a permitted subclass of " + sealed;
        } else {
            return;
        }
        throw new GuestFault(IncompatibleClassChangeError.class, "Failed " + problem);
    }

    private String describePackage(String className) {
        String packageName = GuestClass.getPackageName(className);
        return "package '" + (packageName.isEmpty() ? "unnamed" : packageName) + "' with classloader "
                + loader.getNameAndId();
    }

    private void checkAccess(GuestClass supertype, String role) {
        boolean samePackage = supertype.getLoader() == loader
                && GuestClass.getPackageName(supertype.getName()).equals(GuestClass.getPackageName(node.name));
        if (!supertype.hasAnyFlag(ACC_PUBLIC) && !samePackage && !isStub) {
            String module = loader.getModuleOfClass(node.name).describeWithLoader();
            String modules = module.equals(LinkageMessages.describeModule(supertype))
                    ? name + " and " + supertype + " are in " + module
                    : name + " is in " + module + "; " + supertype + " is in "
                            + LinkageMessages.describeModule(supertype);
            throw new GuestFault(
                    IllegalAccessError.class,
                    "class " + name + " cannot access its " + role + " " + supertype + " (" + modules + ")");
        }
        String moduleError = isStub
                ? null
                : loader.getModuleOfClass(node.name)
                        .findAccessError(name, ClassLoaderData.getModule(supertype), supertype.getJavaName());
        if (moduleError != null) {
            String check = supertype.isInterface() ? "superinterface check" : "superclass access check";
            throw new GuestFault(IllegalAccessError.class, check + " failed: " + moduleError);
        }
    }

    private GuestFault createIncompatibleError(String problem) {
        return new GuestFault(IncompatibleClassChangeError.class, "class " + name + " " + problem);
    }
}
