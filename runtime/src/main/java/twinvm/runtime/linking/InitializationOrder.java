package twinvm.runtime.linking;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;

/**
 * The JDK has cycles of static initializers that work from only one entry point. HotSpot reaches that one first, when it
 * links a program's first lambda or string concatenation. twinvm links those without {@code java.lang.invoke}, so it
 * imposes the order explicitly.
 */
public final class InitializationOrder {
    private InitializationOrder() {}

    /** The internal name of the class whose initialization must begin before that of {@code type}, or null. */
    public static @Nullable String findPredecessor(GuestClass type) {
        if (type.getLoader().getKind() != ClassLoaderData.Kind.BOOT) {
            return null;
        }
        return switch (type.getName()) {
            case "jdk/internal/constant/PrimitiveClassDescImpl" -> "java/lang/constant/ConstantDescs";
            case "java/lang/invoke/InvokerBytecodeGenerator" -> "java/lang/invoke/LambdaForm";
            default -> null;
        };
    }
}
