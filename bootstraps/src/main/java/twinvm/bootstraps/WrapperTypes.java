package twinvm.bootstraps;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Type;

/** The primitive types and the classes that box them. */
public final class WrapperTypes {
    private static final String PRIMITIVES = "ZBCSIJFD";
    private static final List<String> WRAPPERS = List.of(
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Short",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Float",
            "java/lang/Double");

    private WrapperTypes() {}

    public static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    /** The internal name of the class that boxes a primitive type. */
    static String getWrapperName(Type type) {
        return WRAPPERS.get(PRIMITIVES.indexOf(type.getDescriptor()));
    }

    /** The primitive type that a class boxes, or null. */
    static @Nullable Type findPrimitiveType(Type wrapper) {
        int index = WRAPPERS.indexOf(wrapper.getInternalName());
        return index < 0 ? null : Type.getType(PRIMITIVES.substring(index, index + 1));
    }

    /** The type of what {@code ldc} pushes, with {@code Object} for any reference but a dynamic constant's. */
    public static Type getConstantType(Object constant) {
        if (constant instanceof ConstantDynamic dynamic) {
            return Type.getType(dynamic.getDescriptor());
        }
        return Objects.requireNonNullElse(findPrimitiveType(Type.getType(constant.getClass())), Snippet.OBJECT_TYPE);
    }
}
