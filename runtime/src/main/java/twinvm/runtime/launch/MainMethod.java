package twinvm.runtime.launch;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.Stubs;
import twinvm.runtime.linking.MemberLookup;

/** Finds a program's entry point among the forms that JLS §12.1.4 allows. */
final class MainMethod {
    static final String WITH_ARGUMENTS = "([Ljava/lang/String;)V";

    private MainMethod() {}

    /** A static method that starts the program. It takes the arguments or nothing. */
    static GuestMethod find(Stubs stubs, GuestClass type) {
        for (String descriptor : List.of(WITH_ARGUMENTS, "()V")) {
            GuestMethod main = MemberLookup.findMethod(type, "main" + descriptor);
            if (main != null && !main.hasAnyFlag(Opcodes.ACC_PRIVATE)) {
                return main.hasAnyFlag(Opcodes.ACC_STATIC) ? main : defineInstanceLauncher(stubs, type, descriptor);
            }
        }
        throw new LaunchException(
                "class " + type + " has no main method. Define it as: public static void main(String[] args)");
    }

    private static GuestMethod defineInstanceLauncher(Stubs stubs, GuestClass type, String descriptor) {
        GuestMethod constructor = type.findDeclaredMethod("<init>()V");
        if (constructor == null
                || constructor.hasAnyFlag(Opcodes.ACC_PRIVATE)
                || type.hasAnyFlag(Opcodes.ACC_ABSTRACT)) {
            throw new LaunchException("the main method of " + type + " is not static, so the class must be concrete"
                    + " and have a constructor without parameters that is not private");
        }
        return stubs.defineStaticMethod(type, "launch", descriptor, code -> {
            code.anew(Type.getObjectType(type.getName()));
            code.dup();
            code.invokespecial(type.getName(), "<init>", "()V", false);
            if (descriptor.equals(WITH_ARGUMENTS)) {
                code.visitVarInsn(Opcodes.ALOAD, 0);
            }
            code.invokevirtual(type.getName(), "main", descriptor, false);
            code.areturn(Type.VOID_TYPE);
        });
    }
}
