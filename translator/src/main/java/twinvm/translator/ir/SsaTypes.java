package twinvm.translator.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Type descriptors, and the types that instructions declare for their results. */
public final class SsaTypes {
    public static final String OBJECT = "Ljava/lang/Object;";
    public static final String STRING = "Ljava/lang/String;";

    private SsaTypes() {}

    /** The internal name of an array class is already a descriptor. */
    public static String toDescriptor(String internalName) {
        return internalName.charAt(0) == '[' ? internalName : "L" + internalName + ";";
    }

    /** Returns a new, mutable list. */
    public static List<String> getParameterTypes(String methodDescriptor) {
        List<String> types = new ArrayList<>();
        for (Type type : Type.getArgumentTypes(methodDescriptor)) {
            types.add(type.getDescriptor());
        }
        return types;
    }

    public static String getReturnType(String methodDescriptor) {
        return Type.getReturnType(methodDescriptor).getDescriptor();
    }

    /** The descriptor that {@code value} itself declares for its result; null for phis, array loads and the like. */
    public static @Nullable String findDeclaredType(SsaInstruction value) {
        return switch (value.symbol) {
            case null -> null;
            case Symbol.TypeRef _ when value.op == Op.INSTANCE_OF -> null;
            case Symbol.TypeRef type -> value.op == Op.POOL_CONSTANT ? "Ljava/lang/Class;" : type.descriptor();
            case Symbol.FieldRef field -> value.op == Op.FIELD_LOAD ? field.type() : null;
            case Symbol.MethodRef method -> getReturnType(method.descriptor());
            case Symbol.CallSite site -> getReturnType(site.descriptor());
            case Symbol.DynamicConstant dynamic -> dynamic.constant().getDescriptor();
            case Symbol.StringConstant _ -> STRING;
            case Symbol.MethodTypeConstant _, Symbol.MethodHandleConstant _ -> null;
        };
    }
}
