package twinvm.bootstraps;

import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Expands a {@code LambdaMetafactory} site: generates the class that the metafactory would, and instantiates it. */
final class LambdaExpander {
    private static final String INSTANCE = "INSTANCE";

    private final InvokeDynamicInsnNode site;
    private final ClassNode lambda;
    private final Type lambdaType;
    private final Type[] capturedTypes;
    private final Handle implementation;
    private final Type instantiatedType;

    private LambdaExpander(InvokeDynamicInsnNode site, ClassNode lambda) {
        this.site = site;
        this.lambda = lambda;
        this.lambdaType = Type.getObjectType(lambda.name);
        this.capturedTypes = Type.getArgumentTypes(site.desc);
        this.implementation = (Handle) site.bsmArgs[1];
        this.instantiatedType = (Type) site.bsmArgs[2];
    }

    static boolean expand(InvokeDynamicInsnNode site, CallSiteExpander.HostClassContext host, Snippet code) {
        if (!isConsistent(site)) {
            return false;
        }
        LambdaExpander expander = new LambdaExpander(site, host.newLambdaClass());
        expander.defineClass(host.getNode());
        expander.emitInstantiation(code);
        return true;
    }

    /**
     * Whether the implementation method has the arity of every signature, and returns a value where one is required.
     */
    private static boolean isConsistent(InvokeDynamicInsnNode site) {
        Handle implementation = (Handle) site.bsmArgs[1];
        if (implementation.getTag() < H_INVOKEVIRTUAL
                || Type.getReturnType(site.desc).getSort() != Type.OBJECT) {
            return false;
        }
        for (int i = 0; i < site.bsmArgs.length; i++) {
            boolean isSignature = site.bsmArgs[i] instanceof Type type && type.getSort() == Type.METHOD;
            if (isSignature ? !matchesArity((Type) site.bsmArgs[i], site, implementation) : i == 0 || i == 2) {
                return false;
            }
        }
        return true;
    }

    private static boolean matchesArity(Type signature, InvokeDynamicInsnNode site, Handle implementation) {
        return Type.getArgumentCount(site.desc) + signature.getArgumentCount()
                        == getParameterTypes(implementation).size()
                && (signature.getReturnType().getSize() == 0
                        || getResultType(implementation).getSize() > 0);
    }

    /** The receiver, if there is one, is the first parameter. */
    private static List<Type> getParameterTypes(Handle implementation) {
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(implementation.getDesc())));
        if (implementation.getTag() != H_NEWINVOKESPECIAL && implementation.getTag() != H_INVOKESTATIC) {
            parameters.add(0, Type.getObjectType(implementation.getOwner()));
        }
        return parameters;
    }

    private static Type getResultType(Handle implementation) {
        return implementation.getTag() == H_NEWINVOKESPECIAL
                ? Type.getObjectType(implementation.getOwner())
                : Type.getReturnType(implementation.getDesc());
    }

    private void defineClass(ClassNode host) {
        Set<String> interfaces = new LinkedHashSet<>(List.of(getInterfaceName()));
        Set<Type> signatures = new LinkedHashSet<>(List.of((Type) site.bsmArgs[0]));
        // The extra arguments of altMetafactory are flags, then a length-prefixed list for each flag that has one.
        Iterator<Object> extraArguments = Arrays.asList(site.bsmArgs).listIterator(3);
        int flags = extraArguments.hasNext() ? (Integer) extraArguments.next() : 0;
        if ((flags & LambdaMetafactory.FLAG_MARKERS) != 0) {
            readTypeList(extraArguments).forEach(marker -> interfaces.add(marker.getInternalName()));
        }
        if ((flags & LambdaMetafactory.FLAG_BRIDGES) != 0) {
            signatures.addAll(readTypeList(extraArguments));
        }
        if ((flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
            interfaces.add("java/io/Serializable");
            addWriteReplace(host);
        }
        lambda.interfaces.addAll(interfaces);
        addConstructor();
        for (Type signature : signatures) {
            addForwarder(signature);
        }
        if (capturedTypes.length == 0) {
            lambda.visitField(ACC_STATIC | ACC_FINAL, INSTANCE, lambdaType.getDescriptor(), null, null);
            Snippet initializer = Snippet.newMethod(lambda, ACC_STATIC, "<clinit>", "()V");
            emitConstruction(initializer, new int[0]);
            initializer.putStatic(lambdaType, INSTANCE, lambdaType);
            initializer.finish();
        }
    }

    private void emitInstantiation(Snippet code) {
        if (capturedTypes.length == 0) {
            code.getStatic(lambdaType, INSTANCE, lambdaType);
        } else {
            emitConstruction(code, code.storeArguments(site.desc));
        }
    }

    private void emitConstruction(Snippet code, int[] arguments) {
        code.newInstance(lambdaType);
        code.dup();
        for (int local : arguments) {
            code.loadLocal(local);
        }
        code.callConstructor(lambda.name, Type.getMethodDescriptor(Type.VOID_TYPE, capturedTypes));
    }

    private void addConstructor() {
        Snippet code = Snippet.newMethod(lambda, 0, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, capturedTypes));
        code.loadThis();
        code.callConstructor(Snippet.OBJECT, "()V");
        for (int i = 0; i < capturedTypes.length; i++) {
            lambda.visitField(ACC_PRIVATE | ACC_FINAL, getFieldName(i), capturedTypes[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(lambdaType, getFieldName(i), capturedTypes[i]);
        }
        code.finish();
    }

    private void addForwarder(Type signature) {
        Snippet code = Snippet.newMethod(lambda, ACC_PUBLIC, site.name, signature.getDescriptor());
        List<Type> parameterTypes = getParameterTypes(implementation);
        if (implementation.getTag() == H_NEWINVOKESPECIAL) {
            code.newInstance(getResultType(implementation));
            code.dup();
        }
        for (int i = 0; i < capturedTypes.length; i++) {
            loadCaptured(code, i);
            code.convert(capturedTypes[i], parameterTypes.get(i));
        }
        Type[] erasedTypes = signature.getArgumentTypes();
        Type[] instantiatedTypes = instantiatedType.getArgumentTypes();
        for (int i = 0; i < erasedTypes.length; i++) {
            code.loadArg(i);
            code.convert(erasedTypes[i], instantiatedTypes[i]);
            code.convert(instantiatedTypes[i], parameterTypes.get(capturedTypes.length + i));
        }
        code.emitHandleOperation(implementation);
        code.convert(getResultType(implementation), signature.getReturnType());
        code.finish();
    }

    /**
     * The host class's {@code $deserializeLambda$} identifies the lambda by the fields of this
     * {@code SerializedLambda}.
     */
    private void addWriteReplace(ClassNode host) {
        Snippet code = Snippet.newMethod(lambda, ACC_PRIVATE | ACC_FINAL, "writeReplace", "()Ljava/lang/Object;");
        String serializedLambda = "java/lang/invoke/SerializedLambda";
        code.newInstance(Type.getObjectType(serializedLambda));
        code.dup();
        code.push(Type.getObjectType(host.name));
        List.of(getInterfaceName(), site.name, site.bsmArgs[0].toString()).forEach(code::push);
        code.push(implementation.getTag());
        List.of(
                        implementation.getOwner(),
                        implementation.getName(),
                        implementation.getDesc(),
                        instantiatedType.getDescriptor())
                .forEach(code::push);
        code.pushArray(Snippet.OBJECT_TYPE, capturedTypes.length, i -> {
            loadCaptured(code, i);
            code.valueOf(capturedTypes[i]);
        });
        String string = "Ljava/lang/String;";
        code.callConstructor(
                serializedLambda,
                "(Ljava/lang/Class;" + string.repeat(3) + "I" + string.repeat(4) + "[Ljava/lang/Object;)V");
        code.finish();
    }

    private void loadCaptured(Snippet code, int index) {
        code.loadThis();
        code.getField(lambdaType, getFieldName(index), capturedTypes[index]);
    }

    private String getInterfaceName() {
        return Type.getReturnType(site.desc).getInternalName();
    }

    private static String getFieldName(int index) {
        return "arg$" + (index + 1);
    }

    private static List<Type> readTypeList(Iterator<Object> arguments) {
        List<Type> types = new ArrayList<>();
        for (int count = (Integer) arguments.next(); count > 0; count--) {
            types.add((Type) arguments.next());
        }
        return types;
    }
}
