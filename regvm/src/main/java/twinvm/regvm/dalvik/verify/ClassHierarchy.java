package twinvm.regvm.dalvik.verify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.regvm.dalvik.code.DexDescriptors;

/**
 * Subtyping, joins and member resolution, as ART defines them. Types are descriptors. A class is <em>unresolved</em> if
 * it or one of its supertypes is missing. Not thread-safe.
 */
public final class ClassHierarchy {
    static final String OBJECT = "Ljava/lang/Object;";

    private static final List<String> ARRAY_INTERFACES = List.of("Ljava/lang/Cloneable;", "Ljava/io/Serializable;");

    /** A resolved field or method. */
    record Member(String declaringClass, int accessFlags) {
        boolean hasFlag(int flag) {
            return (accessFlags & flag) != 0;
        }
    }

    /**
     * @param superclasses from the class itself up to {@code Object}
     * @param interfaces all that it implements, in the order of ART's interface table: each after its supertypes
     */
    private record ResolvedClass(ClassNode node, List<String> superclasses, List<String> interfaces) {}

    private final Function<String, @Nullable ClassNode> classFinder;
    private final Map<String, @Nullable ResolvedClass> classes = new HashMap<>();

    /** {@code classFinder} maps an internal name to the class's metadata, or to null if the class is missing. */
    public ClassHierarchy(Function<String, @Nullable ClassNode> classFinder) {
        this.classFinder = classFinder;
    }

    /** The innermost component type of an array, or else the type itself. */
    static String getElementType(String type) {
        return type.substring(type.lastIndexOf('[') + 1);
    }

    boolean isResolved(String type) {
        String elementType = getElementType(type);
        return !DexDescriptors.isReference(elementType) || resolveClass(elementType) != null;
    }

    /** Whether {@code type} is a resolved class with one of the access flags. */
    boolean hasFlag(String type, int flags) {
        ResolvedClass resolved = resolveClass(type);
        return resolved != null && (resolved.node().access & flags) != 0;
    }

    boolean isInterface(String type) {
        return hasFlag(type, Opcodes.ACC_INTERFACE);
    }

    /** The relation that {@code instance-of} tests. An unresolved class is a subtype of itself and Object only. */
    boolean isSubtype(String type, String supertype) {
        if (type.equals(supertype)) {
            return true;
        } else if (!DexDescriptors.isReference(type) || !DexDescriptors.isReference(supertype)) {
            return false;
        } else if (supertype.charAt(0) == '[') {
            return type.charAt(0) == '[' && isSubtype(type.substring(1), supertype.substring(1));
        }
        return supertype.equals(OBJECT)
                || getSuperclasses(type).contains(supertype)
                || getInterfaces(type).contains(supertype);
    }

    /**
     * ART's join of two resolved reference types. Two classes join to their nearest common superclass, whatever
     * interfaces they share; a common interface is chosen only if one of the two is an interface itself.
     */
    String joinTypes(String first, String second) {
        if (isSubtype(second, first)) {
            return first;
        } else if (isSubtype(first, second)) {
            return second;
        } else if (first.charAt(0) == '[' && second.charAt(0) == '[') {
            boolean hasReferenceComponents =
                    DexDescriptors.isReference(first.substring(1)) && DexDescriptors.isReference(second.substring(1));
            return hasReferenceComponents ? "[" + joinTypes(first.substring(1), second.substring(1)) : OBJECT;
        }
        List<String> candidates =
                isInterface(first) || isInterface(second) ? getInterfaces(first).reversed() : getSuperclasses(first);
        for (String candidate : candidates) {
            if (isSubtype(second, candidate)) {
                return candidate;
            }
        }
        return OBJECT;
    }

    /** The method that {@code type} declares or inherits; null if there is none or the class is unresolved. */
    @Nullable
    Member resolveMethod(String type, String name, String descriptor) {
        List<String> owners = new ArrayList<>(getSuperclasses(type));
        owners.addAll(getInterfaces(type).reversed());
        for (String owner : owners) {
            // An interface inherits only the public methods of Object.
            int requiredFlags = owner.equals(OBJECT) && isInterface(type) ? Opcodes.ACC_PUBLIC : 0;
            int excludedFlags =
                    !owner.equals(type) && isInterface(owner) ? Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE : 0;
            ResolvedClass resolved = resolveClass(owner);
            for (MethodNode method : resolved == null ? List.<MethodNode>of() : resolved.node().methods) {
                if (method.name.equals(name)
                        && method.desc.equals(descriptor)
                        && (method.access & (requiredFlags | excludedFlags)) == requiredFlags) {
                    return new Member(owner, method.access);
                }
            }
        }
        return null;
    }

    /** JVMS §5.4.3.2; null if there is no such field or the class is unresolved. */
    @Nullable
    Member resolveField(String type, String name, String descriptor) {
        ResolvedClass resolved = resolveClass(type);
        if (resolved == null) {
            return null;
        }
        for (FieldNode field : resolved.node().fields) {
            if (field.name.equals(name) && field.desc.equals(descriptor)) {
                return new Member(type, field.access);
            }
        }
        for (String implemented : resolved.node().interfaces) {
            Member field = resolveField("L" + implemented + ";", name, descriptor);
            if (field != null) {
                return field;
            }
        }
        return type.equals(OBJECT) ? null : resolveField("L" + resolved.node().superName + ";", name, descriptor);
    }

    private List<String> getSuperclasses(String type) {
        ResolvedClass resolved = resolveClass(type);
        return resolved == null ? List.of() : resolved.superclasses();
    }

    private List<String> getInterfaces(String type) {
        ResolvedClass resolved = resolveClass(type);
        return type.charAt(0) == '[' ? ARRAY_INTERFACES : resolved == null ? List.of() : resolved.interfaces();
    }

    private @Nullable ResolvedClass resolveClass(String type) {
        if (type.charAt(0) == 'L' && !classes.containsKey(type)) {
            classes.put(type, null); // so that a class that is its own supertype is unresolved
            ClassNode node = classFinder.apply(DexDescriptors.toInternalName(type));
            classes.put(type, node == null ? null : resolveSupertypes(type, node));
        }
        return classes.get(type);
    }

    private @Nullable ResolvedClass resolveSupertypes(String type, ClassNode node) {
        List<String> superclasses = new ArrayList<>(List.of(type));
        Set<String> interfaces = new LinkedHashSet<>();
        if (node.superName != null) {
            ResolvedClass superclass = resolveClass("L" + node.superName + ";");
            if (superclass == null) {
                return null;
            }
            superclasses.addAll(superclass.superclasses());
            interfaces.addAll(superclass.interfaces());
        }
        for (String name : node.interfaces) {
            ResolvedClass implemented = resolveClass("L" + name + ";");
            if (implemented == null) {
                return null;
            }
            interfaces.addAll(implemented.interfaces());
            interfaces.add("L" + name + ";");
        }
        return new ResolvedClass(node, superclasses, List.copyOf(interfaces));
    }
}
