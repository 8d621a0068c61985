package twinvm.translator;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** Recognizes signature polymorphic methods (JVMS §2.9.3), whose calls do not have their declared descriptor. */
public final class SignaturePolymorphism {
    private static final String OBJECT = "Ljava/lang/Object;";

    private SignaturePolymorphism() {}

    /** {@code owner} is an internal name. */
    public static boolean isPolymorphic(String owner, String name) {
        return switch (owner) {
            case "java/lang/invoke/MethodHandle" ->
                name.equals("invoke") || name.equals("invokeExact") || name.equals("invokeBasic");
            case "java/lang/invoke/VarHandle" ->
                Arrays.stream(VarHandle.AccessMode.values())
                        .anyMatch(mode -> mode.methodName().equals(name));
            default -> false;
        };
    }

    /** The declared descriptor of the signature polymorphic method called {@code name}. */
    public static String getDeclaredDescriptor(String name) {
        String returnType = name.startsWith("set") ? "V" : name.contains("ompareAndSet") ? "Z" : OBJECT;
        return "([" + OBJECT + ")" + returnType;
    }
}
