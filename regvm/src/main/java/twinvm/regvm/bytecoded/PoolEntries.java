package twinvm.regvm.bytecoded;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Type;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.dispatch.operations.Operation;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.runtime.linking.InvokeKind;

/** The types that a constant pool entry gives to the instruction that names it. */
public final class PoolEntries {
    private PoolEntries() {}

    /** The descriptor of a call of {@code entry}, with any receiver as its first parameter. */
    static String getCallDescriptor(SymbolicReference entry) {
        return switch (entry) {
            case SymbolicReference.Method method when method.kind() == InvokeKind.STATIC -> method.descriptor();
            case SymbolicReference.Method method ->
                "(Ljava/lang/Object;" + method.descriptor().substring(1);
            case SymbolicReference.DynamicCallSite site -> site.descriptor();
            case SymbolicReference.ComputedConstant(ConstantDynamic constant) -> "()" + constant.getDescriptor();
            case SymbolicReference.ComputedConstant _ -> "()Ljava/lang/Object;";
            default -> throw new InvalidCodeException(entry + " cannot be called");
        };
    }

    /** The first letter of the descriptor of a field, or of the result of a call. {@code V} for any other entry. */
    public static char getValueType(@Nullable SymbolicReference entry) {
        if (entry == null) {
            return 'V';
        }
        return switch (entry) {
            case SymbolicReference.Field field -> field.descriptor().charAt(0);
            case SymbolicReference.Method _,
                    SymbolicReference.DynamicCallSite _,
                    SymbolicReference.ComputedConstant _ ->
                Type.getReturnType(getCallDescriptor(entry)).getDescriptor().charAt(0);
            default -> 'V';
        };
    }

    /** The first letter of the descriptor of each of the {@code count} values in an instruction's argument list. */
    static String getArgumentTypes(SymbolicReference entry, Operation operation, int count) {
        if (operation == Operation.NEW_MULTI_ARRAY) {
            return "I".repeat(count);
        } else if (entry instanceof SymbolicReference.ClassReference(String arrayType)) {
            return arrayType.substring(1, 2).repeat(count);
        }
        StringBuilder types = new StringBuilder();
        for (Type type : Type.getArgumentTypes(getCallDescriptor(entry))) {
            types.append(type.getDescriptor().charAt(0));
        }
        return types.toString();
    }

    /** Whether an instruction with {@code operation} can name {@code entry}. */
    static boolean isValidFor(Operation operation, SymbolicReference entry) {
        return switch (operation) {
            case GET_FIELD, GET_FIELD_WIDE -> isField(entry, false, false);
            case GET_STATIC, GET_STATIC_WIDE -> isField(entry, true, false);
            case PUT_FIELD, PUT_FIELD_WIDE, PUT_FIELD_REFERENCE -> isField(entry, false, true);
            case PUT_STATIC, PUT_STATIC_WIDE, PUT_STATIC_REFERENCE -> isField(entry, true, true);
            case CALL_STATIC ->
                isMethod(entry, InvokeKind.STATIC)
                        || entry instanceof SymbolicReference.DynamicCallSite
                        || entry instanceof SymbolicReference.ComputedConstant;
            case CALL_DIRECT -> isMethod(entry, InvokeKind.SPECIAL);
            case CALL_VIRTUAL -> isMethod(entry, InvokeKind.VIRTUAL);
            case CALL_INTERFACE -> isMethod(entry, InvokeKind.INTERFACE);
            case LOAD_CONSTANT_OBJECT ->
                entry instanceof SymbolicReference.StringConstant || entry instanceof SymbolicReference.ClassConstant;
            case NEW_INSTANCE -> entry instanceof SymbolicReference.InstanceType;
            case NEW_ARRAY -> entry instanceof SymbolicReference.ArrayType;
            case NEW_MULTI_ARRAY, NEW_FILLED_ARRAY ->
                entry instanceof SymbolicReference.ClassReference(String name) && name.startsWith("[");
            default -> entry instanceof SymbolicReference.ClassReference;
        };
    }

    private static boolean isField(SymbolicReference entry, boolean isStatic, boolean isWrite) {
        return entry instanceof SymbolicReference.Field field
                && field.isStatic() == isStatic
                && field.isWrite() == isWrite;
    }

    private static boolean isMethod(SymbolicReference entry, InvokeKind kind) {
        return entry instanceof SymbolicReference.Method method && method.kind() == kind;
    }
}
