package twinvm.regvm.dalvik.verify;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.ReferenceType;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.regvm.dalvik.verify.ClassHierarchy.Member;

/**
 * The failures that ART's verifier defers: the class is accepted, and the instruction throws when it is executed. A
 * missing class or member is not reported, because the device's library may differ from the one at hand.
 */
public final class LinkageChecks {
    /** The error that an instruction throws. */
    public record Failure(Class<? extends LinkageError> error, String message) {}

    private final String caller;
    private final ClassHierarchy hierarchy;

    /** {@code className} is the internal name of the class whose instructions are checked. */
    public LinkageChecks(String className, ClassHierarchy hierarchy) {
        this.caller = "L" + className + ";";
        this.hierarchy = hierarchy;
    }

    /** Checks access and the kind of reference, and resolves every class that the instruction names. */
    public @Nullable Failure findFailure(DalvikInstruction instruction) {
        return switch (instruction.opcode().referenceType) {
            case ReferenceType.TYPE -> checkType(instruction);
            case ReferenceType.FIELD -> checkField(instruction);
            case ReferenceType.METHOD -> checkMethod(instruction);
            default -> null;
        };
    }

    /** Checks the invoke kinds that the JVM's linking rules do not distinguish: direct, super and polymorphic. */
    public @Nullable Failure findInvokeKindFailure(DalvikInstruction instruction) {
        return switch (instruction.opcode()) {
            case INVOKE_DIRECT, INVOKE_DIRECT_RANGE -> checkDirectCall(instruction.getMethod());
            case INVOKE_SUPER, INVOKE_SUPER_RANGE -> checkSuperCall(instruction.getMethod());
            case INVOKE_POLYMORPHIC, INVOKE_POLYMORPHIC_RANGE -> checkPolymorphicCall(instruction.getMethod());
            case INVOKE_INTERFACE, INVOKE_INTERFACE_RANGE -> checkInterfaceCall(instruction.getMethod());
            default -> null;
        };
    }

    private @Nullable Failure checkDirectCall(MethodReference reference) {
        Member method = reference.getName().equals("<init>") ? null : resolveMethod(reference);
        return method == null || method.hasFlag(ACC_PRIVATE | ACC_STATIC)
                ? null
                : reportIncompatibility("invoke-direct requires a private method or a constructor, not " + reference);
    }

    private @Nullable Failure checkSuperCall(MethodReference reference) {
        String named = reference.getDefiningClass();
        boolean isSupertype = hierarchy.isSubtype(caller, named);
        if (hierarchy.isInterface(named) && (!isSupertype || named.equals(caller))) {
            return reportIncompatibility("invoke-super requires a superinterface of " + caller + ", not " + named);
        }
        return isSupertype || !hierarchy.isResolved(named) || !hierarchy.isResolved(caller)
                ? null
                : new Failure(NoSuchMethodError.class, "no super method " + reference + " for " + caller);
    }

    private @Nullable Failure checkPolymorphicCall(MethodReference reference) {
        String named = reference.getDefiningClass();
        return hierarchy.isSubtype(named, "Ljava/lang/invoke/MethodHandle;")
                        || hierarchy.isSubtype(named, "Ljava/lang/invoke/VarHandle;")
                ? null
                : reportIncompatibility("invoke-polymorphic requires a signature polymorphic method, not " + reference);
    }

    private @Nullable Failure checkInterfaceCall(MethodReference reference) {
        Member method = reference.getDefiningClass().equals(caller) ? resolveMethod(reference) : null;
        return method != null && method.hasFlag(ACC_PRIVATE)
                ? reportIncompatibility("invoke-interface cannot call the private method " + reference)
                : null;
    }

    private @Nullable Failure checkType(DalvikInstruction instruction) {
        String type = instruction.getType();
        return instruction.opcode() == Opcode.NEW_INSTANCE && hierarchy.hasFlag(type, ACC_ABSTRACT | ACC_INTERFACE)
                ? new Failure(InstantiationError.class, type)
                : checkClassAccess(type);
    }

    private @Nullable Failure checkField(DalvikInstruction instruction) {
        FieldReference reference = instruction.getField();
        Member field = hierarchy.resolveField(reference.getDefiningClass(), reference.getName(), reference.getType());
        if (field != null) {
            boolean writesForeignFinal = instruction.isStore()
                    && field.hasFlag(ACC_FINAL)
                    && !field.declaringClass().equals(caller);
            if (!canAccess(field) || writesForeignFinal) {
                return reportIllegalAccess(reference);
            } else if (field.hasFlag(ACC_STATIC) != instruction.opcode().isStaticFieldAccessor()) {
                return reportIncompatibility(instruction.opcode().name + " cannot access " + reference);
            }
        }
        return checkClassAccess(reference.getDefiningClass());
    }

    private @Nullable Failure checkMethod(DalvikInstruction instruction) {
        MethodReference reference = instruction.getMethod();
        Member method = resolveMethod(reference);
        if (method != null) {
            boolean namesInterface = hierarchy.isInterface(reference.getDefiningClass());
            boolean hasMatchingOwner = switch (instruction.opcode()) {
                case INVOKE_VIRTUAL, INVOKE_VIRTUAL_RANGE -> !namesInterface;
                case INVOKE_INTERFACE, INVOKE_INTERFACE_RANGE -> namesInterface;
                default -> true;
            };
            if (!canAccess(method)) {
                return reportIllegalAccess(reference);
            } else if (!hasMatchingOwner || method.hasFlag(ACC_STATIC) == instruction.hasReceiver()) {
                return reportIncompatibility(instruction.opcode().name + " cannot call " + reference);
            }
        }
        Failure failure = checkClassAccess(reference.getDefiningClass());
        return failure == null ? findInvokeKindFailure(instruction) : failure;
    }

    /** Checks that the class may name {@code type}, a descriptor. */
    public @Nullable Failure checkClassAccess(String type) {
        String elementType = ClassHierarchy.getElementType(type);
        boolean isAccessible = !DexDescriptors.isReference(elementType)
                || isInCallerPackage(elementType)
                || !hierarchy.isResolved(elementType)
                || hierarchy.hasFlag(elementType, ACC_PUBLIC);
        return isAccessible ? null : reportIllegalAccess(type);
    }

    /** ART has no nestmate access: a private member is accessible to its declaring class only. */
    private boolean canAccess(Member member) {
        String owner = member.declaringClass();
        if (member.hasFlag(ACC_PUBLIC) || owner.equals(caller)) {
            return true;
        }
        boolean isInherited =
                member.hasFlag(ACC_PROTECTED) && (hierarchy.isSubtype(caller, owner) || !hierarchy.isResolved(caller));
        return !member.hasFlag(ACC_PRIVATE) && (isInherited || isInCallerPackage(owner));
    }

    private boolean isInCallerPackage(String type) {
        int length = type.lastIndexOf('/') + 1;
        return length == caller.lastIndexOf('/') + 1 && type.regionMatches(0, caller, 0, length);
    }

    private @Nullable Member resolveMethod(MethodReference reference) {
        return hierarchy.resolveMethod(reference.getDefiningClass(), reference.getName(), DexDescriptors.of(reference));
    }

    private Failure reportIllegalAccess(Object target) {
        return new Failure(IllegalAccessError.class, target + " is inaccessible to " + caller);
    }

    private static Failure reportIncompatibility(String message) {
        return new Failure(IncompatibleClassChangeError.class, message);
    }
}
