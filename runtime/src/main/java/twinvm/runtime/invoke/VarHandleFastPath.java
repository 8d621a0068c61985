package twinvm.runtime.invoke;

import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import twinvm.bootstraps.Snippet;
import twinvm.bootstraps.WrapperTypes;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;

/**
 * Writes an access to a known field as a field instruction, or as one atomic call of {@code Unsafe}. One host thread
 * runs all guest threads, so every memory ordering is the same.
 */
final class VarHandleFastPath {
    private static final Type UNSAFE = Type.getObjectType("jdk/internal/misc/Unsafe");

    private final Snippet code;
    private final GuestField field;
    private final Type type;
    private final Type[] arguments;

    /** The arguments of {@code code} are the handle, the object and the values. */
    VarHandleFastPath(Snippet code, GuestField field) {
        this.code = code;
        this.field = field;
        this.type = Type.getType(field.getDescriptor());
        this.arguments = code.getArgumentTypes();
    }

    /** Whether a stub of {@code caller} can name the classes, and the site's result needs no cast that could fail. */
    static boolean isApplicable(GuestClass caller, GuestClass holder, GuestField field, Type result) {
        return holder.getLoader() == caller.getLoader()
                && field.owner().getLoader() == caller.getLoader()
                && holder.getHost() == null
                && caller.getHost() == null
                && (WrapperTypes.isPrimitive(result)
                        || result.equals(Snippet.OBJECT_TYPE)
                        || result.getDescriptor().equals(field.getDescriptor()));
    }

    /**
     * Emits code that returns the site's result if the arguments have the expected classes, and otherwise falls
     * through.
     */
    void emit(GuestClass holder, String mode) {
        Label mistyped = new Label();
        emitInstanceCheck(1, Type.getObjectType(holder.getName()), mistyped);
        for (int i = 2;
                i < arguments.length && !WrapperTypes.isPrimitive(type) && !type.equals(Snippet.OBJECT_TYPE);
                i++) {
            Label next = new Label();
            code.loadArg(i);
            code.ifNull(next);
            emitInstanceCheck(i, type, mistyped);
            code.mark(next);
        }
        code.convert(
                arguments.length == 2 || mode.startsWith("set") ? emitAccess() : emitAtomicUpdate(mode),
                code.getReturnType());
        code.returnValue();
        code.mark(mistyped);
    }

    private void emitInstanceCheck(int argument, Type expected, Label otherwise) {
        code.loadArg(argument);
        code.instanceOf(expected);
        code.ifZCmp(Snippet.EQ, otherwise);
    }

    /** Returns the type of what it leaves on the stack, as does {@link #emitAtomicUpdate}. */
    private Type emitAccess() {
        Type owner = Type.getObjectType(field.owner().getName());
        code.loadArg(1);
        code.convert(arguments[1], owner);
        if (arguments.length == 2) {
            code.getField(owner, field.getName(), type);
            return type;
        }
        code.loadArg(2);
        code.convert(arguments[2], type);
        code.putField(owner, field.getName(), type);
        return Type.VOID_TYPE;
    }

    private Type emitAtomicUpdate(String mode) {
        boolean isCompareAndSet = mode.contains("ompareAndSet");
        Type erased = WrapperTypes.isPrimitive(type) ? type : Snippet.OBJECT_TYPE;
        code.getStatic(UNSAFE, "theUnsafe", UNSAFE);
        code.loadArg(1);
        code.push(field.getUnsafeOffset());
        for (int i = 2; i < arguments.length; i++) {
            code.loadArg(i);
            code.convert(arguments[i], erased);
        }
        String operation =
                isCompareAndSet ? "compareAndSet" : mode.replace("Acquire", "").replace("Release", "");
        String typeName = WrapperTypes.isPrimitive(type) ? type.getClassName() : "reference";
        Type result = isCompareAndSet ? Type.BOOLEAN_TYPE : erased;
        code.callVirtual(
                UNSAFE.getInternalName(),
                operation + Character.toUpperCase(typeName.charAt(0)) + typeName.substring(1),
                "(Ljava/lang/Object;J" + erased.getDescriptor().repeat(arguments.length - 2) + ")" + result);
        return result;
    }
}
