package twinvm.translator.desugar;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.bootstraps.Snippet;
import twinvm.translator.ClassNodes;

/**
 * Before Android 7 an interface has no code but its initializer. Its methods become static methods of a companion class,
 * and each class that inherits a default method gets a forwarding method. The names are D8's, so a library on the class
 * path may be translated separately by either compiler.
 *
 * <p>{@link #redirectCalls} and {@link #planForwarders} read the interfaces as they were, so they run on every class
 * before {@link #moveMethods} runs on any.
 */
public final class InterfaceMethods {
    private static final String COMPANION_SUFFIX = "$-CC";

    private record Forwarder(ClassNode implementer, ClassNode declaringInterface, MethodNode method) {}

    private final ProgramClasses classes;
    private final List<Forwarder> forwarders = new ArrayList<>();

    public InterfaceMethods(ProgramClasses classes) {
        this.classes = classes;
    }

    /** Redirects the calls that need no dispatch: static, private and super calls. */
    public void redirectCalls(ClassNode caller) {
        for (MethodNode method : caller.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call && call.itf) {
                    redirectCall(call);
                } else if (instruction instanceof LdcInsnNode load && isLambdaSerializer(caller, method)) {
                    redirectCapturingClass(load);
                    break;
                }
            }
        }
        ClassNode enclosing = caller.outerMethod == null ? null : classes.findClass(caller.outerClass);
        if (enclosing != null && ClassNodes.isInterface(enclosing)) {
            MethodNode method = ClassNodes.findDeclaredMethod(enclosing, caller.outerMethod, caller.outerMethodDesc);
            if (method != null && !ProgramClasses.isDefaultMethod(method)) {
                caller.outerClass += COMPANION_SUFFIX;
                caller.outerMethod = getCompanionName(method);
                caller.outerMethodDesc = getCompanionDescriptor(enclosing, method);
            }
        }
    }

    private void redirectCall(MethodInsnNode call) {
        ClassNode owner = classes.findClass(call.owner);
        if (owner == null) {
            if (call.getOpcode() != INVOKEINTERFACE && !call.owner.matches("(java|android)/.*")) {
                throw reportMissingClass(call.owner);
            }
            return;
        }
        if (call.getOpcode() == INVOKESPECIAL && ClassNodes.findDeclaredMethod(owner, call.name, call.desc) == null) {
            owner = classes.findDefaultMethodOwner(owner, call.name, call.desc);
        }
        MethodNode target = owner == null ? null : ClassNodes.findDeclaredMethod(owner, call.name, call.desc);
        if (owner == null || target == null || (target.access & ACC_ABSTRACT) != 0) {
            return;
        }
        boolean needsDispatch = call.getOpcode() == INVOKEINTERFACE && (target.access & ACC_PRIVATE) == 0;
        if (!needsDispatch && !classes.isInPlatform(owner.name)) {
            call.setOpcode(INVOKESTATIC);
            call.owner = owner.name + COMPANION_SUFFIX;
            call.name = getCompanionName(target);
            call.desc = getCompanionDescriptor(owner, target);
            call.itf = false;
        }
    }

    private static boolean isLambdaSerializer(ClassNode owner, MethodNode method) {
        return method.name.equals("writeReplace") && owner.name.contains("$$Lambda$");
    }

    /** A serialized lambda names the class that declares {@code $deserializeLambda$}, which moves with the others. */
    private void redirectCapturingClass(LdcInsnNode load) {
        ClassNode host = load.cst instanceof Type type ? classes.findClass(type.getInternalName()) : null;
        if (host != null && ClassNodes.isInterface(host)) {
            load.cst = Type.getObjectType(host.name + COMPANION_SUFFIX);
        }
    }

    /** Finds the default methods that a class inherits and that its superclass does not forward already. */
    public void planForwarders(ClassNode implementer) {
        if (ClassNodes.isInterface(implementer)) {
            return;
        }
        List<ClassNode> chain = classes.getSuperclassChain(implementer);
        for (ClassNode declaring : classes.getInterfaces(implementer)) {
            for (MethodNode method : classes.isInPlatform(declaring.name) ? List.<MethodNode>of() : declaring.methods) {
                if (ProgramClasses.isDefaultMethod(method)
                        && !classes.hasClassMethod(implementer, method.name, method.desc)
                        && isSelected(implementer, declaring, method)
                        && (chain.size() == 1 || !isSelected(chain.get(1), declaring, method))) {
                    if (chain.getLast().superName != null) {
                        throw reportMissingClass(chain.getLast().superName); // it might implement the method
                    }
                    forwarders.add(new Forwarder(implementer, declaring, method));
                }
            }
        }
    }

    private boolean isSelected(ClassNode type, ClassNode declaring, MethodNode method) {
        return classes.findDefaultMethodOwner(type, method.name, method.desc) == declaring;
    }

    /** Adds the forwarding methods and the companion classes. */
    public void moveMethods() {
        forwarders.forEach(InterfaceMethods::addForwarder);
        classes.getClasses().stream().filter(ClassNodes::isInterface).forEach(this::addCompanion);
    }

    private static void addForwarder(Forwarder forwarder) {
        MethodNode method = forwarder.method();
        ClassNode declaring = forwarder.declaringInterface();
        int access = ACC_PUBLIC | ACC_SYNTHETIC | (method.access & (ACC_VARARGS | ACC_BRIDGE));
        Snippet code = Snippet.newMethod(forwarder.implementer(), access, method.name, method.desc);
        code.loadThis();
        code.loadArgs();
        code.callStatic(
                declaring.name + COMPANION_SUFFIX, getCompanionName(method), getCompanionDescriptor(declaring, method));
        code.finish();
    }

    private void addCompanion(ClassNode declaring) {
        ClassNode companion = new ClassNode();
        int access = ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC;
        companion.visit(declaring.version, access, declaring.name + COMPANION_SUFFIX, null, Snippet.OBJECT, null);
        companion.sourceFile = declaring.sourceFile;
        companion.nestHostClass = ClassNodes.getNestHost(declaring);
        for (MethodNode method : List.copyOf(declaring.methods)) {
            if ((method.access & ACC_ABSTRACT) == 0 && !method.name.equals("<clinit>")) {
                companion.methods.add(extractBody(declaring, method));
                if (ProgramClasses.isDefaultMethod(method)) {
                    method.access = (method.access & ~ACC_STRICT) | ACC_ABSTRACT;
                } else {
                    declaring.methods.remove(method);
                }
            }
        }
        if (!companion.methods.isEmpty()) {
            addInitializer(companion, declaring);
            classes.addClass(companion);
        }
    }

    private static MethodNode extractBody(ClassNode declaring, MethodNode method) {
        int access = ACC_STATIC | (method.access & (ACC_PUBLIC | ACC_SYNTHETIC | ACC_VARARGS));
        MethodNode body =
                new MethodNode(access, getCompanionName(method), getCompanionDescriptor(declaring, method), null, null);
        if ((method.access & (ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC)) == ACC_PRIVATE) {
            // The call no longer checks its receiver for null.
            body.instructions.add(new VarInsnNode(ALOAD, 0));
            body.instructions.add(new MethodInsnNode(INVOKEVIRTUAL, Snippet.OBJECT, "getClass", "()Ljava/lang/Class;"));
            body.instructions.add(new InsnNode(POP));
        }
        body.instructions.add(method.instructions);
        body.tryCatchBlocks = method.tryCatchBlocks;
        body.localVariables = method.localVariables;
        body.maxLocals = method.maxLocals;
        body.maxStack = Math.max(method.maxStack, 1);
        // Stack traces omit the synthetic methods that have an annotation for that.
        body.visibleAnnotations = ProgramClasses.isDefaultMethod(method) ? null : method.visibleAnnotations;
        method.instructions = new InsnList();
        return body;
    }

    /** Calling an interface's static method initializes the interface, so the companion reads one of its fields. */
    private static void addInitializer(ClassNode companion, ClassNode declaring) {
        if (ClassNodes.findDeclaredMethod(declaring, "<clinit>", "()V") == null) {
            return;
        }
        FieldNode trigger =
                new FieldNode(ACC_PUBLIC | ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC, "$desugar$clinit", "I", null, null);
        declaring.fields.add(trigger);
        Snippet code = Snippet.newMethod(companion, ACC_STATIC, "<clinit>", "()V");
        code.getStatic(Type.getObjectType(declaring.name), trigger.name, Type.INT_TYPE);
        code.pop();
        code.finish();
    }

    private static String getCompanionName(MethodNode method) {
        if ((method.access & ACC_STATIC) != 0) {
            return method.name;
        }
        return ((method.access & ACC_PRIVATE) != 0 ? "$private$" : "$default$") + method.name;
    }

    private static String getCompanionDescriptor(ClassNode declaring, MethodNode method) {
        return (method.access & ACC_STATIC) != 0 ? method.desc : "(L" + declaring.name + ";" + method.desc.substring(1);
    }

    private static UnsupportedFeatureException reportMissingClass(String name) {
        return new UnsupportedFeatureException("below --min-api 24, rewriting interface methods requires "
                + name.replace('/', '.') + " as an input or on -cp");
    }
}
