package twinvm.runtime.classes;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.OutOfLine;

/**
 * Method selection (JVMS §5.4.6): which method a call runs, given the class of its receiver.
 *
 * <p>A virtual table extends the superclass's, so a method has one index in all subclasses. Interfaces allow no such
 * numbering. An interface table is therefore a hash table, filled as calls arrive and kept free of collisions, so that
 * a lookup is one probe.
 */
public final class MethodTables {
    private MethodTables() {}

    static void buildVirtualTable(GuestClass type) {
        GuestClass superclass = type.getSuperclass();
        List<GuestMethod> table = new ArrayList<>();
        if (superclass != null) {
            for (GuestMethod inherited : superclass.virtualTable) {
                GuestMethod declared = type.findDeclaredMethod(inherited.getSignature());
                boolean overrides = declared != null && !type.isInterface() && overrides(declared, inherited);
                if (declared != null && overrides) {
                    LoaderConstraints.imposeOnOverride(type, declared, inherited);
                    declared.tableIndex = table.size();
                    inherited.isOverridden = true;
                }
                table.add(declared != null && overrides ? declared : inherited);
            }
        }
        for (GuestMethod method : type.getMethods()) {
            if (!type.isInterface() && isVirtual(method) && method.tableIndex < 0) {
                method.tableIndex = table.size();
                table.add(method);
            }
        }
        type.virtualTable = table.toArray(new GuestMethod[0]);
    }

    private static boolean isVirtual(GuestMethod method) {
        return !method.hasAnyFlag(ACC_STATIC | ACC_PRIVATE) && method.getName().charAt(0) != '<';
    }

    /** JVMS §5.4.5. */
    private static boolean overrides(GuestMethod method, GuestMethod inherited) {
        boolean overrides = isVirtual(method)
                && (inherited.hasAnyFlag(ACC_PUBLIC | ACC_PROTECTED)
                        || method.getOwner().sharesPackageWith(inherited.getOwner()));
        if (overrides && inherited.hasAnyFlag(ACC_FINAL)) {
            throw new GuestFault(
                    IncompatibleClassChangeError.class,
                    "class " + method.getOwner() + " overrides final method " + inherited);
        }
        return overrides;
    }

    /** The method that a call of {@code interfaceMethod} runs on an instance of {@code receiver}. */
    public static GuestMethod selectInterface(GuestClass receiver, GuestMethod interfaceMethod) {
        @Nullable GuestMethod[] table = receiver.interfaceTable;
        int index = interfaceMethod.tableIndex & (table.length - 2);
        GuestMethod selected = table[index + 1];
        return table[index] == interfaceMethod && selected != null
                ? selected
                : SlowPath.selectAndCache(receiver, interfaceMethod);
    }

    private static GuestMethod selectAndCache(GuestClass receiver, GuestMethod interfaceMethod) {
        GuestMethod selected = searchImplementation(receiver, interfaceMethod);
        LoaderConstraints.imposeOnOverride(receiver, selected, interfaceMethod);
        @Nullable GuestMethod[] table = receiver.interfaceTable;
        while (table[interfaceMethod.tableIndex & (table.length - 2)] != null) {
            table = doubleCapacity(table);
        }
        putEntry(table, interfaceMethod, selected);
        receiver.interfaceTable = table;
        return selected;
    }

    private static @Nullable GuestMethod[] doubleCapacity(@Nullable GuestMethod[] table) {
        @Nullable GuestMethod[] larger = new GuestMethod[table.length * 2];
        for (int index = 0; index < table.length; index += 2) {
            GuestMethod key = table[index];
            if (key != null) {
                putEntry(larger, key, table[index + 1]);
            }
        }
        return larger;
    }

    private static void putEntry(@Nullable GuestMethod[] table, GuestMethod key, @Nullable GuestMethod selected) {
        int index = key.tableIndex & (table.length - 2);
        table[index] = key;
        table[index + 1] = selected;
    }

    private static GuestMethod searchImplementation(GuestClass receiver, GuestMethod interfaceMethod) {
        if (!receiver.isSubtypeOf(interfaceMethod.getOwner())) {
            throw new GuestFault(
                    IncompatibleClassChangeError.class,
                    "Class " + receiver + " does not implement the requested interface " + interfaceMethod.getOwner());
        }
        for (GuestClass type = receiver; type != null; type = type.getSuperclass()) {
            GuestMethod method = type.findDeclaredMethod(interfaceMethod.getSignature());
            if (method != null && isVirtual(method)) {
                if (!method.hasAnyFlag(ACC_PUBLIC)) {
                    throw new GuestFault(
                            IllegalAccessError.class,
                            "'"
                                    + LinkageMessages.formatMethod(
                                            receiver + "." + method.getName(), method.getDescriptor())
                                    + "'");
                }
                return method;
            }
        }
        return selectDefault(receiver, interfaceMethod);
    }

    /** The one default method that {@code type} inherits; {@code declared} itself if there is none. */
    public static GuestMethod selectDefault(GuestClass type, GuestMethod declared) {
        List<GuestMethod> candidates = findMaximallySpecific(type, declared.getSignature());
        GuestMethod selected = null;
        for (GuestMethod candidate : candidates) {
            if (!candidate.hasAnyFlag(ACC_ABSTRACT)) {
                if (selected != null) {
                    throw new GuestFault(
                            IncompatibleClassChangeError.class,
                            "Conflicting default methods: " + selected.getOwner() + "." + selected.getName() + " "
                                    + candidate.getOwner() + "." + candidate.getName());
                }
                selected = candidate;
            }
        }
        return selected != null ? selected : candidates.isEmpty() ? declared : candidates.get(0);
    }

    /** The superinterface methods with this signature that no other one overrides (JVMS §5.4.3.3). */
    public static List<GuestMethod> findMaximallySpecific(GuestClass type, String signature) {
        Set<GuestMethod> declared = new LinkedHashSet<>();
        collectInterfaceMethods(type, signature, declared, new HashSet<>());
        List<GuestMethod> specific = new ArrayList<>();
        for (GuestMethod method : declared) {
            boolean overridden = false;
            for (GuestMethod other : declared) {
                overridden |= other != method && other.getOwner().isSubtypeOf(method.getOwner());
            }
            if (!overridden) {
                specific.add(method);
            }
        }
        return specific;
    }

    private static void collectInterfaceMethods(
            @Nullable GuestClass type, String signature, Set<GuestMethod> found, Set<GuestClass> seen) {
        if (type == null || !seen.add(type)) {
            return;
        }
        GuestMethod method = type.isInterface() ? type.findDeclaredMethod(signature) : null;
        if (method != null && isVirtual(method)) {
            found.add(method);
        }
        for (GuestClass implemented : type.getInterfaces()) {
            collectInterfaceMethods(implemented, signature, found, seen);
        }
        collectInterfaceMethods(type.getSuperclass(), signature, found, seen);
    }

    private static final class SlowPath extends OutOfLine {
        private static final long serialVersionUID = 1L;

        static GuestMethod selectAndCache(GuestClass receiver, GuestMethod interfaceMethod) {
            return MethodTables.selectAndCache(receiver, interfaceMethod);
        }
    }
}
