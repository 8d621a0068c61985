package twinvm.translator.opt.escape;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.ClassLookup;
import twinvm.translator.ClassNodes;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaMethod;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.Symbol;

/**
 * Predicts resolution, access checks and class initialization (JVMS §5.4, §5.5) without performing them. A query
 * returns false or null if a class is unknown or the step would fail.
 */
final class StaticResolver {
    /** A member with the class that declares it. */
    record Member(ClassNode owner, int access) {}

    private static final String OBJECT = "java/lang/Object";
    private static final int MAX_ARRAY_LENGTH = 16;

    private final ClassLookup classes;
    private final String ownClass;

    StaticResolver(ClassLookup classes, String ownClass) {
        this.classes = classes;
        this.ownClass = ownClass;
    }

    static String toInternalName(String descriptor) {
        return descriptor.charAt(0) == 'L' ? descriptor.substring(1, descriptor.length() - 1) : descriptor;
    }

    @Nullable
    ClassNode findClass(String name) {
        return name.charAt(0) == '[' ? null : classes.findClass(name);
    }

    /** The class {@code name} and its superclasses, nearest first; empty if any of them is unknown. */
    private List<ClassNode> getSuperclassChain(String name) {
        ClassNode start = findClass(name);
        List<ClassNode> chain = start == null ? List.of() : classes.getSuperclassChain(start);
        return chain.isEmpty() || chain.getLast().superName != null ? List.of() : chain;
    }

    /** The class {@code name} and all its supertypes; empty if any of them is unknown. */
    private List<ClassNode> getSupertypes(String name) {
        List<ClassNode> types = new ArrayList<>(getSuperclassChain(name));
        if (!types.isEmpty()) {
            types.addAll(classes.getInterfaces(types.getFirst()));
        }
        boolean isComplete = types.stream()
                .flatMap(type -> type.interfaces.stream())
                .allMatch(implemented -> findClass(implemented) != null);
        return isComplete ? types : List.of();
    }

    boolean isSubtype(String descriptor, String superDescriptor) {
        for (ClassNode type : getSupertypes(toInternalName(descriptor))) {
            if (type.name.equals(toInternalName(superDescriptor))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the class {@code descriptor} resolves and is accessible from {@code user}. */
    boolean canResolveClass(SsaInstruction user, String descriptor) {
        ClassNode type = findClass(toInternalName(descriptor));
        return type != null && canAccess(user, new Member(type, type.access & Opcodes.ACC_PUBLIC));
    }

    /** Whether {@code allocation} has no observable effect other than providing its fields or elements. */
    boolean canEliminate(SsaInstruction allocation) {
        if (allocation.op == Op.NEW_ARRAY) {
            SsaInstruction length = allocation.getOperand(0);
            return allocation.getTypeDescriptor().length() == 2
                    && length.isConstant()
                    && length.literal >= 0
                    && length.literal <= MAX_ARRAY_LENGTH;
        }
        List<ClassNode> superclasses = getSuperclassChain(toInternalName(allocation.getTypeDescriptor()));
        for (ClassNode type : superclasses) {
            if (type.name.equals("java/lang/ref/Reference")
                    || (!type.name.equals(OBJECT) && ClassNodes.findDeclaredMethod(type, "finalize", "()V") != null)) {
                return false;
            }
        }
        return canResolveClass(allocation, allocation.getTypeDescriptor())
                && !superclasses.isEmpty()
                && (superclasses.get(0).access & Opcodes.ACC_ABSTRACT) == 0
                && canInitialize(allocation, superclasses.get(0).name);
    }

    boolean canInitialize(SsaInstruction trigger, String name) {
        return !needsInitialization(name) || findAccessibleStaticField(trigger, name) != null;
    }

    /**
     * Inserts a static field load, which initializes the class {@code name} as the removed {@code trigger} would have.
     */
    void insertClassInitialization(SsaMethod method, SsaInstruction trigger, String name) {
        if (needsInitialization(name)) {
            FieldNode field = requireNonNull(findAccessibleStaticField(trigger, name));
            Symbol.FieldRef symbol = new Symbol.FieldRef(SsaTypes.toDescriptor(name), field.name, field.desc, true);
            SsaInstruction read = method.createFieldAccess(Op.FIELD_LOAD, symbol, trigger.origin);
            SsaInstruction guard = trigger.findGuard();
            trigger.insertBefore(read);
            if (guard != null) {
                ExceptionEdges.copyHandlers(method, read, guard);
            }
        }
    }

    private boolean needsInitialization(String name) {
        List<ClassNode> supertypes = getSupertypes(name);
        for (ClassNode type : supertypes) {
            if (!name.equals(ownClass) && ClassNodes.findDeclaredMethod(type, "<clinit>", "()V") != null) {
                return true;
            }
        }
        return supertypes.isEmpty();
    }

    private @Nullable FieldNode findAccessibleStaticField(SsaInstruction reader, String name) {
        ClassNode type = findClass(name);
        for (int i = 0; type != null && i < type.fields.size(); i++) {
            FieldNode field = type.fields.get(i);
            if ((field.access & Opcodes.ACC_STATIC) != 0 && canAccess(reader, new Member(type, field.access))) {
                return field;
            }
        }
        return null;
    }

    /** A unique key for the instance field that {@code access} resolves to; null if it would fail to link. */
    @Nullable
    String resolveField(SsaInstruction access) {
        Symbol.FieldRef field = access.getField();
        for (ClassNode type : getSuperclassChain(toInternalName(field.owner()))) {
            FieldNode declared = ClassNodes.findDeclaredField(type, field.name(), field.type());
            if (declared != null) {
                boolean writesFinal = access.op == Op.FIELD_STORE
                        && (declared.access & Opcodes.ACC_FINAL) != 0
                        && !access.origin.method().node().name.equals("<init>");
                boolean canLink = (declared.access & Opcodes.ACC_STATIC) == 0
                        && !writesFinal
                        && canAccess(access, new Member(type, declared.access));
                return canLink ? type.name + "." + declared.name + ":" + declared.desc : null;
            }
        }
        return null;
    }

    /** The nearest declaration in the class or a superclass. */
    @Nullable
    Member findMethod(String className, String name, String descriptor) {
        for (ClassNode type : getSuperclassChain(className)) {
            MethodNode method = ClassNodes.findDeclaredMethod(type, name, descriptor);
            if (method != null) {
                return new Member(type, method.access);
            }
        }
        return null;
    }

    /** JVMS §5.4.4, for the class that the instruction came from. */
    boolean canAccess(SsaInstruction user, Member member) {
        if (!classes.canLink(user.origin)) {
            return false;
        }
        String from = user.origin.method().owner();
        if ((member.access & Opcodes.ACC_PRIVATE) != 0) {
            ClassNode accessor = findClass(from);
            return accessor != null && ClassNodes.getNestHost(accessor).equals(ClassNodes.getNestHost(member.owner));
        }
        return (member.access & Opcodes.ACC_PUBLIC) != 0
                || isInSamePackage(from, member.owner.name)
                || ((member.access & Opcodes.ACC_PROTECTED) != 0
                        && getSuperclassChain(from).contains(member.owner));
    }

    static boolean isInSamePackage(String a, String b) {
        return a.substring(0, a.lastIndexOf('/') + 1).equals(b.substring(0, b.lastIndexOf('/') + 1));
    }
}
