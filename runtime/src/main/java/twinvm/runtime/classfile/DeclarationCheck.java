package twinvm.runtime.classfile;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.runtime.trap.GuestFault;

/** Checks the names, descriptors and flags that a class file declares (JVMS §4.1, §4.5 and §4.6). */
final class DeclarationCheck {
    private static final int VISIBILITY = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE;
    private static final int MAX_ARGUMENT_SLOTS = 255;

    private final ClassNode type;
    private final String displayName;
    private final int version;
    private final boolean isInterface;
    private final Set<String> members = new HashSet<>();

    private DeclarationCheck(ClassNode type, String displayName) {
        this.type = type;
        this.displayName = displayName;
        version = (char) type.version;
        isInterface = hasAnyFlag(type.access, ACC_INTERFACE);
    }

    static void run(ClassNode type, String displayName) {
        DeclarationCheck check = new DeclarationCheck(type, displayName);
        check.checkClass();
        for (FieldNode field : type.fields) {
            check.checkField(field);
        }
        for (MethodNode method : type.methods) {
            check.checkMethod(method);
        }
    }

    private void checkClass() {
        if (isInterface && version < V1_6) {
            type.access |= ACC_ABSTRACT; // old compilers left it out
        }
        if (version >= V9 && hasAnyFlag(type.access, ACC_MODULE)) {
            throw new GuestFault(
                    NoClassDefFoundError.class, displayName + " is not a class because access_flag ACC_MODULE is set");
        }
        boolean isAbstract = hasAnyFlag(type.access, ACC_ABSTRACT);
        if ((isAbstract && hasAnyFlag(type.access, ACC_FINAL))
                || (isInterface && !isAbstract)
                || (version >= V1_5
                        && hasAnyFlag(
                                type.access,
                                isInterface ? Opcodes.ACC_SUPER | Opcodes.ACC_ENUM : Opcodes.ACC_ANNOTATION))) {
            throw createModifierError("Illegal class modifiers", type.access);
        }
        requireFormat(!type.name.startsWith("["), "Bad class name");
        requireFormat(
                !isInterface || "java/lang/Object".equals(type.superName),
                "Interfaces must have java.lang.Object as superclass");
        requireFormat(
                type.nestHostClass == null || type.nestMembers == null,
                "Conflicting NestHost and NestMembers attributes");
        if (type.permittedSubclasses != null && hasAnyFlag(type.access, ACC_FINAL)) {
            throw new GuestFault(
                    ClassFormatError.class, "PermittedSubclasses attribute in final class file " + displayName);
        }
        for (String implemented : type.interfaces) {
            if (!members.add(implemented)) {
                throw FormatCheck.createError("Duplicate interface name \"" + implemented + "\"", displayName);
            }
        }
    }

    private void checkField(FieldNode field) {
        checkMember(
                "field",
                field.name,
                NameSyntax.isFieldName(field.name),
                field.desc,
                NameSyntax.isFieldDescriptor(field.desc));
        int constant = ACC_PUBLIC | ACC_STATIC | ACC_FINAL;
        if (Integer.bitCount(field.access & VISIBILITY) > 1
                || (hasAnyFlag(field.access, ACC_FINAL) && hasAnyFlag(field.access, ACC_VOLATILE))
                || (isInterface && (field.access & (constant | Opcodes.ACC_TRANSIENT)) != constant)) {
            throw createModifierError("Illegal field modifiers", field.access);
        }
        boolean hasValue = field.value != null && hasAnyFlag(field.access, ACC_STATIC);
        requireFormat(
                !hasValue || field.value.getClass() == getConstantClass(field.desc),
                getConstantClass(field.desc) == String.class
                        ? "Bad string initial value"
                        : "Inconsistent constant value type");
    }

    private static Class<?> getConstantClass(String descriptor) {
        return switch (descriptor) {
            case "Z", "B", "C", "S", "I" -> Integer.class;
            case "J" -> Long.class;
            case "F" -> Float.class;
            case "D" -> Double.class;
            case "Ljava/lang/String;" -> String.class;
            default -> Void.class;
        };
    }

    private void checkMethod(MethodNode method) {

        boolean isInitializer = method.name.startsWith("<");
        boolean hasLegalDescriptor = NameSyntax.isMethodDescriptor(method.desc)
                && (!isInitializer || method.desc.endsWith(")V"))
                && (version < V1_7 || !method.name.equals("<clinit>") || method.desc.equals("()V"));
        checkMember("method", method.name, NameSyntax.isMethodName(method.name), method.desc, hasLegalDescriptor);
        if (method.name.equals("<clinit>")) {
            requireFormat(version < V1_7 || hasAnyFlag(method.access, ACC_STATIC), "Method <clinit> is not static");
            method.access = ACC_STATIC; // its other flags mean nothing
        } else if (isInitializer && isInterface) {
            throw new GuestFault(
                    ClassFormatError.class, "Interface cannot have a method named <init>, class file " + displayName);
        } else if (!areLegalMethodFlags(method.access, isInitializer)) {
            throw new GuestFault(
                    ClassFormatError.class,
                    "Method " + method.name + " in class " + type.name + " has illegal modifiers: "
                            + formatFlags(method.access));
        }
        int slots =
                (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - (hasAnyFlag(method.access, ACC_STATIC) ? 1 : 0);
        requireFormat(slots <= MAX_ARGUMENT_SLOTS, "Too many arguments in method signature");
    }

    private boolean areLegalMethodFlags(int access, boolean isConstructor) {
        int concreteOnlyFlags = ACC_FINAL | ACC_NATIVE | (version < V1_5 ? 0 : ACC_SYNCHRONIZED);
        if (Integer.bitCount(access & VISIBILITY) > 1
                || (hasAnyFlag(access, ACC_ABSTRACT)
                        && hasAnyFlag(access, concreteOnlyFlags | ACC_PRIVATE | ACC_STATIC))) {
            return false;
        }
        if (isConstructor) {
            return !hasAnyFlag(access, concreteOnlyFlags | ACC_SYNCHRONIZED | ACC_STATIC | ACC_ABSTRACT);
        }
        return !isInterface
                || (hasAnyFlag(access, ACC_PUBLIC | ACC_PRIVATE)
                        && !hasAnyFlag(access, concreteOnlyFlags)
                        && (version >= V1_8 || hasAnyFlag(access, ACC_ABSTRACT)));
    }

    private static boolean hasAnyFlag(int access, int flags) {
        return (access & flags) != 0;
    }

    private GuestFault createModifierError(String problem, int access) {
        return new GuestFault(ClassFormatError.class, problem + " in class " + type.name + ": " + formatFlags(access));
    }

    private static String formatFlags(int access) {
        return "0x" + Integer.toHexString((char) access).toUpperCase(Locale.ROOT);
    }

    /** {@code kind} is "field" or "method". */
    private void checkMember(
            String kind, String name, boolean hasLegalName, String descriptor, boolean hasLegalDescriptor) {
        if (!hasLegalName) {
            throw new GuestFault(
                    ClassFormatError.class, "Illegal " + kind + " name \"" + name + "\" in class " + type.name);
        }
        if (!hasLegalDescriptor) {
            throw new GuestFault(
                    ClassFormatError.class,
                    (kind.equals("field") ? "Field" : "Method") + " \"" + name + "\" in class " + type.name
                            + " has illegal signature \"" + descriptor + "\"");
        }
        if (!members.add(name + ";" + descriptor)) {
            throw FormatCheck.createError(
                    "Duplicate " + kind + " name \"" + name + "\" with signature \"" + descriptor + "\"", displayName);
        }
    }

    private void requireFormat(boolean condition, String problem) {
        if (!condition) {
            throw FormatCheck.createError(problem, displayName);
        }
    }
}
