package twinvm.runtime.invoke;

import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import twinvm.bootstraps.Snippet;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.Stubs;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.linking.CallTarget;
import twinvm.runtime.linking.InvokeKind;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.linking.MemberLookup;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.ArrayOps;
import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.trap.GuestFault;

/**
 * Resolves a {@code MemberName} to a field or a method, for {@code MethodHandleNatives}. The library checks access
 * itself. A substitution gives {@code MemberName} a field for the result: a method's id or a field's offset.
 */
public final class MemberNames {
    // The bits of MemberName.flags, above the member's own modifiers.
    private static final int IS_METHOD = 1 << 16;
    private static final int IS_CONSTRUCTOR = 1 << 17;
    private static final int IS_FIELD = 1 << 18;
    private static final int CALLER_SENSITIVE = 1 << 20;
    private static final int TRUSTED_FINAL = 1 << 21;
    private static final int KIND_SHIFT = 24;

    /** Stands for a signature-polymorphic method, which gets a stub if a handle ever calls it. */
    private static final int POLYMORPHIC = -1;

    private final Linker linker;
    private final GuestObjects objects;
    private final int targetOffset;

    public MemberNames(GuestObjects objects, Linker linker) {
        this.objects = objects;
        this.linker = linker;
        this.targetOffset = objects.getMethodArea()
                .loadLibraryClass("java/lang/invoke/MemberName")
                .getFieldOffset("targetInVm");
    }

    /** The {@code Unsafe} offset of the field that the resolved {@code name} refers to. */
    public int getFieldOffset(int name) {
        return objects.getHeap().getMemory()[name + targetOffset];
    }

    public GuestClass getDeclaringClass(int name) {
        return readClassField(name, "clazz");
    }

    /** The method that a resolved name stands for. */
    GuestMethod getMethod(int[] memory, int name) {
        if (FieldOps.get(memory, name, targetOffset) == POLYMORPHIC) {
            memory[name + targetOffset] = definePolymorphicCall(name).getId();
        }
        return objects.getMethodArea().getMethodById(memory[name + targetOffset]);
    }

    private GuestMethod definePolymorphicCall(int name) {
        GuestClass owner = readClassField(name, "clazz");
        boolean isStatic = (objects.getInt(name, "flags") & ACC_STATIC) != 0;
        String called = getDescriptor(objects.getInt(name, "type"));
        String descriptor =
                isStatic ? called : PolymorphicCalls.prependParameter(Type.getObjectType(owner.getName()), called);
        Stubs stubs = objects.getMethodArea().getStubs();
        String methodName = readName(name);
        GuestClass defined = stubs.getOrDefine(List.of(owner, methodName, descriptor), () -> {
            ClassNode stub = stubs.newClass(owner, "Site");
            Snippet code = Snippet.newMethod(stub, ACC_STATIC, "call", descriptor);
            code.loadArgs();
            code.visitMethodInsn(isStatic ? INVOKESTATIC : INVOKEVIRTUAL, owner.getName(), methodName, called, false);
            code.finish();
            return stubs.defineClass(owner, stub);
        });
        return defined.getDeclaredMethod("call" + descriptor);
    }

    static InvokeKind toInvokeKind(int referenceKind) {
        return switch (referenceKind) {
            case H_INVOKESTATIC -> InvokeKind.STATIC;
            case H_INVOKEVIRTUAL -> InvokeKind.VIRTUAL;
            case H_INVOKEINTERFACE -> InvokeKind.INTERFACE;
            default -> InvokeKind.SPECIAL;
        };
    }

    /** Fills in a name from a {@code Field}, {@code Method} or {@code Constructor}. */
    public void initialize(int name, int reflected) {
        GuestClass owner = readClassField(reflected, "clazz");
        int slot = objects.getInt(reflected, "slot");
        if (objects.getClassOf(reflected).getName().equals("java/lang/reflect/Field")) {
            setField(name, owner.getLayout().getFields().get(slot), false);
            return;
        }
        GuestMethod method = objects.getMethodArea().getMethodById(slot);
        if (MemberLookup.findPolymorphic(owner, method.getName()) == null) {
            setMethod(name, owner, method, method.getName().equals("<init>"));
        }
    }

    /** Resolves the {@code MemberName} {@code name} and returns it. If that fails and {@code mayFail}, returns 0. */
    public int resolveIfPossible(int name, boolean mayFail) {
        try {
            resolve(name);
            return name;
        } catch (GuestFault absent) {
            if (mayFail) {
                return 0;
            }
            throw absent;
        }
    }

    private void resolve(int name) {
        GuestClass type = readClassField(name, "clazz");
        int flags = objects.getInt(name, "flags");
        int kind = flags >> KIND_SHIFT;
        String text = readName(name);
        String descriptor = getDescriptor(objects.getInt(name, "type"));
        if ((flags & IS_FIELD) != 0) {
            setField(name, MemberLookup.requireField(type, text, descriptor), kind >= H_PUTFIELD);
            return;
        }
        GuestMethod polymorphic = MemberLookup.findPolymorphic(type, text);
        if (polymorphic != null
                && polymorphic.getOwner().getName().equals(PolymorphicCalls.METHOD_HANDLE.getInternalName())) {
            boolean isStatic = polymorphic.hasAnyFlag(ACC_STATIC);
            int modifiers = ACC_NATIVE | ACC_SYNTHETIC | ACC_FINAL | (isStatic ? ACC_STATIC : 0);
            setResolution(
                    name,
                    polymorphic.getOwner(),
                    IS_METHOD | modifiers,
                    isStatic ? H_INVOKESTATIC : H_INVOKESPECIAL,
                    POLYMORPHIC);
            return;
        }
        GuestMethod method = MemberLookup.requireMethod(type, text, descriptor);
        InvokeKind invokeKind = toInvokeKind(kind);
        MemberLookup.checkKindOfMethod(invokeKind, type, method);
        setMethod(name, type, method, invokeKind == InvokeKind.SPECIAL);
    }

    private void setField(int name, GuestField field, boolean isWrite) {
        int flags = IS_FIELD | (char) field.node().access | (field.isTrustedFinal() ? TRUSTED_FINAL : 0);
        int reading = field.hasAnyFlag(ACC_STATIC) ? H_GETSTATIC : H_GETFIELD;
        int kind = isWrite ? reading + H_PUTFIELD - H_GETFIELD : reading;
        setResolution(name, field.owner(), flags, kind, (int) field.getUnsafeOffset());
    }

    /** {@code named} is the class in which the method was looked up. */
    private void setMethod(int name, GuestClass named, GuestMethod method, boolean isSpecial) {
        GuestClass owner = method.getOwner();
        int kind;
        if (method.hasAnyFlag(ACC_STATIC)) {
            kind = H_INVOKESTATIC;
        } else if (isSpecial || linker.selectDispatch(method) instanceof CallTarget.Direct) {
            kind = H_INVOKESPECIAL;
        } else if (owner.isInterface() && named.isInterface()) {
            kind = H_INVOKEINTERFACE;
        } else {
            kind = H_INVOKEVIRTUAL;
            owner = owner.isInterface() ? named : owner;
        }
        int flags = (method.getName().equals("<init>") ? IS_CONSTRUCTOR : IS_METHOD) | (char) method.getNode().access;
        setResolution(name, owner, isCallerSensitive(method) ? flags | CALLER_SENSITIVE : flags, kind, method.getId());
    }

    private static boolean isCallerSensitive(GuestMethod method) {
        List<AnnotationNode> annotations = method.getNode().visibleAnnotations;
        for (int i = 0; annotations != null && i < annotations.size(); i++) {
            if (annotations.get(i).desc.equals("Ljdk/internal/reflect/CallerSensitive;")) {
                return !method.getOwner().isApplication();
            }
        }
        return false;
    }

    private void setResolution(int name, GuestClass owner, int flags, int kind, int target) {
        objects.setReference(name, "clazz", objects.getMirrors().getMirror(owner));
        objects.setInt(name, "flags", flags | kind << KIND_SHIFT);
        objects.getHeap().getMemory()[name + targetOffset] = target;
    }

    /** The descriptor of a {@code Class} or of a {@code MethodType}. */
    private String getDescriptor(int type) {
        int[] memory = objects.getHeap().getMemory();
        if (objects.getClassOf(type).getName().equals("java/lang/Class")) {
            return objects.getMirrors().getMirroredClass(type).getDescriptor();
        }
        StringBuilder descriptor = new StringBuilder("(");
        int parameters = objects.getInt(type, "ptypes");
        for (int i = 0; i < ObjectLayout.getLength(memory, parameters); i++) {
            descriptor.append(getDescriptor(ArrayOps.get(memory, parameters, i)));
        }
        return descriptor
                .append(')')
                .append(getDescriptor(objects.getInt(type, "rtype")))
                .toString();
    }

    private GuestClass readClassField(int object, String field) {
        return objects.getMirrors().getMirroredClass(objects.getInt(object, field));
    }

    private String readName(int name) {
        return objects.getStrings().read(objects.getInt(name, "name"));
    }
}
