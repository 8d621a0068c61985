package twinvm.translator.desugar;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.bootstraps.CallSiteExpander;
import twinvm.bootstraps.IntNarrowing;
import twinvm.bootstraps.Snippet;
import twinvm.translator.ClassNodes;
import twinvm.translator.SignaturePolymorphism;

/** Desugars one class. Classes are independent of each other until {@link NestAccess} adds accessors. */
public final class Desugaring implements CallSiteExpander.HostClassContext {
    private final ClassNode host;
    private final ApiLevel api;
    private final List<ClassNode> classes = new ArrayList<>();
    private final LinkedConstants constants;

    private Desugaring(ClassNode host, ApiLevel api) {
        this.host = host;
        this.api = api;
        this.constants = new LinkedConstants(host, this);
        classes.add(host);
    }

    /** Changes the class in place, and returns it with the synthetic classes that it now needs. */
    public static List<ClassNode> rewrite(ClassNode host, ApiLevel api) {
        Desugaring desugaring = new Desugaring(host, api);
        for (MethodNode method : List.copyOf(host.methods)) {
            desugaring.rewrite(method);
        }
        return desugaring.classes;
    }

    /** Adds an empty class to the host's nest, with a name such as {@code Host$$Lambda$1}. */
    ClassNode newClass(String purpose) {
        ClassNode node = new ClassNode();
        int access = Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
        node.visit(host.version, access, host.name + "$$" + purpose + "$" + classes.size(), null, Snippet.OBJECT, null);
        node.nestHostClass = ClassNodes.getNestHost(host);
        classes.add(node);
        return node;
    }

    private void rewrite(MethodNode method) {
        new IntNarrowing(host.name, method, false).apply(); // ART rejects an int where a narrower type is required
        int firstScratchLocal = method.maxLocals;
        int stackInUse = method.maxStack;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof InvokeDynamicInsnNode site) {
                Snippet code = new Snippet(firstScratchLocal);
                if (expand(site, code)) {
                    code.replace(site, method, stackInUse);
                } else {
                    requireMethodHandles("invokedynamic with the bootstrap method "
                            + site.bsm.getOwner().replace('/', '.') + "." + site.bsm.getName());
                }
            } else if (instruction instanceof MethodInsnNode call
                    && SignaturePolymorphism.isPolymorphic(call.owner, call.name)) {
                requireMethodHandles("the call of " + call.owner.replace('/', '.') + "." + call.name);
            } else if (instruction instanceof LdcInsnNode load && LinkedConstants.needsLinking(load.cst)) {
                Snippet code = new Snippet(firstScratchLocal);
                constants.push(load.cst, code);
                code.replace(load, method, stackInUse);
            }
        }
    }

    void requireMethodHandles(String feature) {
        if (!api.hasMethodHandles()) {
            throw new UnsupportedFeatureException(feature + " requires --min-api 26, not " + api.value());
        }
    }

    /** Expands {@code site} into {@code code}. Returns false for one that must stay, as an {@code invoke-custom}. */
    private boolean expand(InvokeDynamicInsnNode site, Snippet code) {
        boolean isLambda = site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory");
        if (isLambda && site.bsmArgs.length > 1 && site.bsmArgs[1] instanceof Handle body && !makeAccessible(body)) {
            return false;
        }
        return CallSiteExpander.expand(site, this, code);
    }

    /** Lets a lambda's class call {@code body}. Returns false for a super call, which only the host class may make. */
    private boolean makeAccessible(Handle body) {
        MethodNode own = body.getOwner().equals(host.name)
                ? ClassNodes.findDeclaredMethod(host, body.getName(), body.getDesc())
                : null;
        if (own != null && (own.access & Opcodes.ACC_STATIC) != 0 && own.name.startsWith("lambda$")) {
            own.access =
                    (own.access & ~Opcodes.ACC_PRIVATE) | NestAccess.getPackageAccessFlags(host); // avoids an accessor
        }
        return body.getTag() != Opcodes.H_INVOKESPECIAL || (own != null && (own.access & Opcodes.ACC_PRIVATE) != 0);
    }

    @Override
    public ClassNode getNode() {
        return host;
    }

    @Override
    public ClassNode newLambdaClass() {
        return newClass("Lambda");
    }

    @Override
    public void pushConstant(Object constant, Snippet code) {
        constants.push(constant, code);
    }
}
