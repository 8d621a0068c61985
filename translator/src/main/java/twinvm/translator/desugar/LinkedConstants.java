package twinvm.translator.desugar;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import twinvm.bootstraps.Snippet;
import twinvm.bootstraps.WrapperTypes;

/**
 * Desugars the constants that the JVM links on first use. A method type or handle becomes the library call that creates
 * it. A dynamic constant becomes the static field of a holder class, whose initializer runs the bootstrap method once.
 */
final class LinkedConstants {
    private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
    private static final String HANDLE = "java/lang/invoke/MethodHandle";
    private static final String METHOD_TYPE = "Ljava/lang/invoke/MethodType;";
    private static final String CLASS = "Ljava/lang/Class;";
    private static final String FIELD = "VALUE";

    private final ClassNode host;
    private final Desugaring desugaring;
    private final Map<ConstantDynamic, Type> holders = new HashMap<>();

    LinkedConstants(ClassNode host, Desugaring desugaring) {
        this.host = host;
        this.desugaring = desugaring;
    }

    static boolean needsLinking(Object constant) {
        return constant instanceof ConstantDynamic
                || constant instanceof Handle
                || (constant instanceof Type type && type.getSort() == Type.METHOD);
    }

    /** Pushes any constant that {@code ldc} can. */
    void push(Object constant, Snippet code) {
        if (needsLinking(constant)) {
            desugaring.requireMethodHandles("a method handle, method type or dynamic constant");
        }
        if (constant instanceof ConstantDynamic dynamic) {
            code.getStatic(getOrCreateHolder(dynamic), FIELD, WrapperTypes.getConstantType(dynamic));
        } else if (constant instanceof Handle handle) {
            pushHandle(handle, code);
        } else if (needsLinking(constant)) {
            code.pushMethodType((Type) constant);
        } else {
            code.visitLdcInsn(constant);
        }
    }

    private void pushHandle(Handle handle, Snippet code) {
        String finder = switch (handle.getTag()) {
            case H_GETFIELD -> "findGetter";
            case H_GETSTATIC -> "findStaticGetter";
            case H_PUTFIELD -> "findSetter";
            case H_PUTSTATIC -> "findStaticSetter";
            case H_INVOKESTATIC -> "findStatic";
            case H_INVOKESPECIAL -> "findSpecial";
            case H_NEWINVOKESPECIAL -> "findConstructor";
            default -> "findVirtual";
        };
        String parameters = CLASS;
        pushLookup(code);
        code.push(Type.getObjectType(handle.getOwner()));
        if (handle.getTag() != H_NEWINVOKESPECIAL) {
            code.push(handle.getName());
            parameters += "Ljava/lang/String;";
        }
        if (handle.getTag() <= H_PUTSTATIC) {
            code.push(Type.getType(handle.getDesc()));
            parameters += CLASS;
        } else {
            code.pushMethodType(Type.getType(handle.getDesc()));
            parameters += METHOD_TYPE;
        }
        if (handle.getTag() == H_INVOKESPECIAL) {
            code.push(Type.getObjectType(host.name));
            parameters += CLASS;
        }
        code.callVirtual(LOOKUP, finder, "(" + parameters + ")L" + HANDLE + ";");
    }

    private static void pushLookup(Snippet code) {
        code.callStatic("java/lang/invoke/MethodHandles", "lookup", "()L" + LOOKUP + ";");
    }

    private Type getOrCreateHolder(ConstantDynamic constant) {
        Type known = holders.get(constant);
        if (known != null) {
            return known;
        }
        ClassNode holder = desugaring.newClass("Constant");
        Type holderType = Type.getObjectType(holder.name);
        String bootstrap = "constant$" + holders.size();
        holders.put(constant, holderType);
        holder.visitField(ACC_STATIC | ACC_FINAL, FIELD, constant.getDescriptor(), null, null);
        Snippet initializer = Snippet.newMethod(holder, ACC_STATIC, "<clinit>", "()V");
        initializer.callStatic(host.name, bootstrap, "()" + constant.getDescriptor());
        initializer.putStatic(holderType, FIELD, Type.getType(constant.getDescriptor()));
        initializer.finish();
        addBootstrapCall(bootstrap, constant);
        return holderType;
    }

    /** The call stays in the host, so that the bootstrap method gets the host's lookup. */
    private void addBootstrapCall(String name, ConstantDynamic constant) {
        Type type = Type.getType(constant.getDescriptor());
        Snippet code = Snippet.newMethod(host, ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, name, "()" + type);
        Label start = code.mark();
        pushHandle(constant.getBootstrapMethod(), code);
        int fixedArguments = 3;
        code.pushArray(Snippet.OBJECT_TYPE, fixedArguments + constant.getBootstrapMethodArgumentCount(), i -> {
            switch (i) {
                case 0 -> pushLookup(code);
                case 1 -> code.push(constant.getName());
                case 2 -> code.push(type);
                default -> {
                    Object argument = constant.getBootstrapMethodArgument(i - fixedArguments);
                    push(argument, code);
                    code.valueOf(WrapperTypes.getConstantType(argument));
                }
            }
        });
        code.callVirtual(HANDLE, "invokeWithArguments", "([Ljava/lang/Object;)Ljava/lang/Object;");
        code.unbox(type);
        Label end = code.mark();
        Label done = new Label();
        code.goTo(done);
        code.catchException(start, end, Type.getType(Exception.class));
        code.newInstance(Type.getType(BootstrapMethodError.class));
        code.dupX1();
        code.swap();
        code.callConstructor("java/lang/BootstrapMethodError", "(Ljava/lang/Throwable;)V");
        code.throwException();
        code.mark(done);
        code.finish();
    }
}
