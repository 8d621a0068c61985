package twinvm.runtime.linking;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.LinkageMessages;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.classfile.ClassFile;
import twinvm.runtime.heap.Root;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.objects.GuestStrings;
import twinvm.runtime.threads.Upcall;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.Trap;

/** The VM's half of user-defined class loaders. The guest's half is {@code twinvm.guest.linking.ClassLoading}. */
public final class UserLoaders {
    public static final String GUEST_CLASS = "twinvm/guest/linking/ClassLoading";

    /** The field that a substitution adds to {@code ClassLoader}: its key in {@link #loadersByNumber}, or 0. */
    private static final String NUMBER = "numberInVm";

    private final GuestObjects objects;
    private final ClassSource classPath;
    private final MethodArea methodArea;
    private final GuestStrings strings;
    private final Map<Integer, ClassLoaderData> loadersByNumber = new HashMap<>();

    /** By class and name, the errors of the references that could not be resolved. */
    private final Map<List<Object>, Root> failures = new HashMap<>();

    private int loaderCount;

    UserLoaders(GuestObjects objects, ClassSource classPath) {
        this.objects = objects;
        this.classPath = classPath;
        this.methodArea = objects.getMethodArea();
        this.strings = objects.getStrings();
        methodArea.addUnloadListener(() -> {
            loadersByNumber.values().removeIf(loader -> loader.getObject().ref == 0);
            failures.keySet().removeIf(key -> ((GuestClass) key.getFirst()).isUnloaded());
        });
    }

    /** The trap that calls {@code loader} to load the class {@code name}, and records the result. */
    public Trap requestClass(ClassLoaderData loader, String name) {
        GuestMethod load = getGuestMethod("load(Ljava/lang/ClassLoader;Ljava/lang/String;)V");
        return Upcall.withRestart(load, loader.getObject().ref, strings.create(name));
    }

    /** Traps unless the loader of {@code from} has the class. A failed reference always fails again (JVMS §5.4.3). */
    void requireLoaded(GuestClass from, String name) {
        Root failure = failures.get(List.of(from, name));
        if (failure != null) {
            throw Upcall.withRestart(getGuestMethod("rethrow(Ljava/lang/LinkageError;)V"), failure.ref);
        }
        GuestClass found;
        try {
            found = findWithoutUpcall(from, name);
        } catch (GuestFault fault) {
            throw addCause(fault);
        }
        if (found == null) {
            ClassLoaderData loader = from.getLoader();
            GuestMethod resolve = getGuestMethod(
                    "resolve(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/String;ILjava/lang/String;)V");
            boolean isUserLoader = loader.getKind() == ClassLoaderData.Kind.USER;
            throw Upcall.withRestart(
                    resolve,
                    isUserLoader ? loader.getObject().ref : 0,
                    strings.create(name),
                    strings.create(getElementName(name)),
                    from.getId(),
                    isUserLoader ? 0 : strings.create(classPath.describeMissing(name)));
        }
    }

    /** The class for {@code name} in {@code from}; null if it is missing, or if a user's loader has yet to be asked. */
    @Nullable
    GuestClass findWithoutUpcall(GuestClass from, String name) {
        ClassLoaderData loader = from.getLoader();
        String element = getElementName(name);
        boolean needsUpcall = loader.getKind() == ClassLoaderData.Kind.USER
                && !element.isEmpty()
                && !from.getName().equals(name)
                && loader.findLoadedClass(element) == null;
        return needsUpcall ? null : methodArea.findClassFrom(from, name);
    }

    /** Gives the error for a missing supertype its cause, a {@code ClassNotFoundException}, and leaves others unchanged. */
    private Trap addCause(GuestFault fault) {
        String message = String.valueOf(fault.getMessage());
        return fault.getType() == NoClassDefFoundError.class && !message.contains(" ")
                ? createMissingClassTrap(message)
                : fault;
    }

    /** The class for {@code name} in {@code from}, or null if loading it fails with a linkage error. May trap. */
    public @Nullable GuestClass findIgnoringErrors(GuestClass from, String name) {
        if (failures.containsKey(List.of(from, name))) {
            return null;
        }
        GuestClass type;
        try {
            type = findWithoutUpcall(from, name);
        } catch (GuestFault fault) {
            if (LinkageError.class.isAssignableFrom(fault.getType())) {
                return null;
            }
            throw fault;
        }
        if (type == null && from.getLoader().getKind() == ClassLoaderData.Kind.USER) {
            throw Upcall.withRestart(
                    getGuestMethod("tryResolve(Ljava/lang/ClassLoader;Ljava/lang/String;I)V"),
                    from.getLoader().getObject().ref,
                    strings.create(name),
                    from.getId());
        }
        return type;
    }

    /** {@code name} itself, or the element class of an array, which is empty for a primitive type. */
    private static String getElementName(String name) {
        if (!name.startsWith("[")) {
            return name;
        }
        return name.endsWith(";") ? name.substring(name.indexOf('L') + 1, name.length() - 1) : "";
    }

    /** Records that resolving {@code name} in {@code from} failed with the guest's {@code error}. */
    public void recordFailure(GuestClass from, String name, int error) {
        failures.put(List.of(from, name), from.addRoot(error));
    }

    /** The trap that reports a class that the VM itself could not find. */
    Trap createMissingClassTrap(String name) {
        String className = getElementName(name);
        return Upcall.withRestart(
                getGuestMethod("reportMissing(Ljava/lang/String;Ljava/lang/String;)V"),
                strings.create(classPath.describeMissing(name)),
                strings.create(className.replace('/', '.')));
    }

    private GuestMethod getGuestMethod(String signature) {
        return methodArea.loadLibraryMethod(GUEST_CLASS, signature);
    }

    /** The VM's data for the guest {@code ClassLoader} {@code object}, which is 0 for the boot loader. */
    public ClassLoaderData getLoaderData(int object) {

        if (object == 0 || object == methodArea.getApplicationLoader().getObject().ref) {
            return object == 0 ? methodArea.getBootLoader() : methodArea.getApplicationLoader();
        }

        if (objects.getInt(object, NUMBER) == 0) {
            ClassLoaderData loader =
                    methodArea.newUserLoader(object, strings.read(objects.getInt(object, "nameAndId")));
            int parent = objects.getInt(object, "parent");
            loader.setParentNameAndId(
                    parent == 0
                            ? methodArea.getBootLoader().getNameAndId()
                            : strings.read(objects.getInt(parent, "nameAndId")));
            loadersByNumber.put(++loaderCount, loader);
            objects.setInt(object, NUMBER, loaderCount);
        }
        return Objects.requireNonNull(loadersByNumber.get(objects.getInt(object, NUMBER)));
    }

    /** Defines the class in {@code file} under its own name, as {@code ClassLoader.defineClass} does. */
    public GuestClass defineNamed(ClassLoaderData loader, ClassFile file) {
        String name = file.getNode().name;
        if (name.startsWith("java/") && loader.getKind() != ClassLoaderData.Kind.BOOT) {
            throw new GuestFault(
                    SecurityException.class,
                    "Class loader (instance of): " + loader.getNameAndId() + " tried to load prohibited package name: "
                            + GuestClass.getPackageName(name).replace('/', '.'));
        }
        GuestClass existing = loader.findLoadedClass(name);
        if (existing != null) {
            String kind = LinkageMessages.describeKind(existing);
            throw new GuestFault(
                    LinkageError.class,
                    "loader " + loader.getNameAndId() + " attempted duplicate " + kind + " definition for " + existing
                            + ". (" + LinkageMessages.describeWithParent(existing) + ")");
        }
        try {
            return methodArea.getDefiner().defineClass(loader, file);
        } catch (GuestFault fault) {
            throw addCause(fault);
        }
    }
}
