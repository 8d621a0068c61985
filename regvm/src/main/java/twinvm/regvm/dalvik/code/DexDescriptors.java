package twinvm.regvm.dalvik.code;

import java.util.List;
import org.jf.dexlib2.iface.reference.MethodProtoReference;
import org.jf.dexlib2.iface.reference.MethodReference;

/** Converts dex names to the JVM's. Dex names a class by its descriptor, and lists a method's types separately. */
public final class DexDescriptors {
    private DexDescriptors() {}

    /** {@code Ljava/lang/String;} becomes {@code java/lang/String}; an array keeps its descriptor. */
    public static String toInternalName(String descriptor) {
        return descriptor.charAt(0) == 'L' ? descriptor.substring(1, descriptor.length() - 1) : descriptor;
    }

    public static boolean isReference(String descriptor) {
        return descriptor.charAt(0) == 'L' || descriptor.charAt(0) == '[';
    }

    /** The number of registers that a value of the type {@code descriptor} takes. */
    public static int countRegisters(String descriptor) {
        return descriptor.equals("V") ? 0 : OperandTypes.isWide(descriptor.charAt(0)) ? 2 : 1;
    }

    public static String of(MethodReference method) {
        return of(method.getParameterTypes(), method.getReturnType());
    }

    public static String of(MethodProtoReference prototype) {
        return of(prototype.getParameterTypes(), prototype.getReturnType());
    }

    public static String of(List<? extends CharSequence> parameters, String result) {
        StringBuilder descriptor = new StringBuilder("(");
        for (CharSequence parameter : parameters) {
            descriptor.append(parameter.toString());
        }
        return descriptor.append(')').append(result).toString();
    }
}
