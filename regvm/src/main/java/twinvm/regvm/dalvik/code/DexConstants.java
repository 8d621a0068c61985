package twinvm.regvm.dalvik.code;

import java.util.ArrayList;
import java.util.List;
import org.jf.dexlib2.MethodHandleType;
import org.jf.dexlib2.ValueType;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodHandleReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jf.dexlib2.iface.value.ArrayEncodedValue;
import org.jf.dexlib2.iface.value.BooleanEncodedValue;
import org.jf.dexlib2.iface.value.ByteEncodedValue;
import org.jf.dexlib2.iface.value.CharEncodedValue;
import org.jf.dexlib2.iface.value.DoubleEncodedValue;
import org.jf.dexlib2.iface.value.EncodedValue;
import org.jf.dexlib2.iface.value.FloatEncodedValue;
import org.jf.dexlib2.iface.value.IntEncodedValue;
import org.jf.dexlib2.iface.value.LongEncodedValue;
import org.jf.dexlib2.iface.value.MethodHandleEncodedValue;
import org.jf.dexlib2.iface.value.MethodTypeEncodedValue;
import org.jf.dexlib2.iface.value.ShortEncodedValue;
import org.jf.dexlib2.iface.value.StringEncodedValue;
import org.jf.dexlib2.iface.value.TypeEncodedValue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.regvm.flow.InvalidCodeException;

/** Converts dex constants to ASM's representation, which the runtime links. */
public final class DexConstants {
    private DexConstants() {}

    /** A boxed primitive, string, {@link Type} or {@link Handle}; null for null and for any other sort of value. */
    public static @Nullable Object of(EncodedValue value) {
        return switch (value.getValueType()) {
            case ValueType.BOOLEAN -> ((BooleanEncodedValue) value).getValue();
            case ValueType.BYTE -> ((ByteEncodedValue) value).getValue();
            case ValueType.CHAR -> ((CharEncodedValue) value).getValue();
            case ValueType.SHORT -> ((ShortEncodedValue) value).getValue();
            case ValueType.INT -> ((IntEncodedValue) value).getValue();
            case ValueType.LONG -> ((LongEncodedValue) value).getValue();
            case ValueType.FLOAT -> ((FloatEncodedValue) value).getValue();
            case ValueType.DOUBLE -> ((DoubleEncodedValue) value).getValue();
            case ValueType.STRING -> ((StringEncodedValue) value).getValue();
            case ValueType.TYPE -> Type.getType(((TypeEncodedValue) value).getValue());
            case ValueType.METHOD_TYPE -> Type.getType(DexDescriptors.of(((MethodTypeEncodedValue) value).getValue()));
            case ValueType.METHOD_HANDLE -> of(((MethodHandleEncodedValue) value).getValue());
            default -> null;
        };
    }

    /** An array among them is a translator's dynamic constant: its bootstrap method, name, type and arguments. */
    public static List<Object> toBootstrapArguments(List<? extends EncodedValue> values) {
        List<Object> arguments = new ArrayList<>();
        for (EncodedValue value : values) {
            Object argument = value instanceof ArrayEncodedValue array ? toDynamicConstant(array) : of(value);
            if (argument == null) {
                throw new InvalidCodeException("a bootstrap method cannot take " + value);
            }
            arguments.add(argument);
        }
        return arguments;
    }

    private static @Nullable ConstantDynamic toDynamicConstant(ArrayEncodedValue array) {
        List<Object> parts = toBootstrapArguments(array.getValue());
        if (parts.size() >= 3
                && parts.get(0) instanceof Handle bootstrap
                && parts.get(1) instanceof String name
                && parts.get(2) instanceof Type type) {
            return new ConstantDynamic(
                    name,
                    type.getDescriptor(),
                    bootstrap,
                    parts.subList(3, parts.size()).toArray());
        }
        return null;
    }

    public static Handle of(MethodHandleReference handle) {
        int kind = switch (handle.getMethodHandleType()) {
            case MethodHandleType.STATIC_PUT -> Opcodes.H_PUTSTATIC;
            case MethodHandleType.STATIC_GET -> Opcodes.H_GETSTATIC;
            case MethodHandleType.INSTANCE_PUT -> Opcodes.H_PUTFIELD;
            case MethodHandleType.INSTANCE_GET -> Opcodes.H_GETFIELD;
            case MethodHandleType.INVOKE_STATIC -> Opcodes.H_INVOKESTATIC;
            case MethodHandleType.INVOKE_INSTANCE -> Opcodes.H_INVOKEVIRTUAL;
            case MethodHandleType.INVOKE_CONSTRUCTOR -> Opcodes.H_NEWINVOKESPECIAL;
            case MethodHandleType.INVOKE_DIRECT -> Opcodes.H_INVOKESPECIAL;
            default -> Opcodes.H_INVOKEINTERFACE;
        };
        if (handle.getMemberReference() instanceof FieldReference field) {
            String owner = DexDescriptors.toInternalName(field.getDefiningClass());
            return new Handle(kind, owner, field.getName(), field.getType(), false);
        }
        MethodReference method = (MethodReference) handle.getMemberReference();
        String owner = DexDescriptors.toInternalName(method.getDefiningClass());
        return new Handle(kind, owner, method.getName(), DexDescriptors.of(method), kind == Opcodes.H_INVOKEINTERFACE);
    }
}
