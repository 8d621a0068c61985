package twinvm.runtime.invoke;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import twinvm.bootstraps.Snippet;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.Stubs;

/**
 * Builds a stub whose method needs an object that guest code computes once, on first use. The stub's class extends
 * {@link #RESOLUTION}, and its only instance caches the result.
 */
final class ResolvingStub {
    private static final String RESOLUTION = "twinvm/guest/invoke/Resolution";
    private static final String INSTANCE = "INSTANCE";
    private static final String METHOD = "linked";

    /** Leaves the object on the stack. */
    final Snippet resolver;

    /** The body of the stub's method. */
    final Snippet code;

    private final Stubs stubs;
    private final GuestClass host;
    private final String descriptor;
    private final ClassNode node;
    private final Type self;

    ResolvingStub(Stubs stubs, GuestClass host, String descriptor) {
        this.stubs = stubs;
        this.host = host;
        this.descriptor = descriptor;
        node = stubs.newClass(host, "Site");
        node.superName = RESOLUTION;
        self = Type.getObjectType(node.name);
        resolver = Snippet.newMethod(node, Opcodes.ACC_PUBLIC, "resolve", "()Ljava/lang/Object;");
        code = Snippet.newMethod(node, ACC_STATIC, METHOD, descriptor);
    }

    /** Makes {@link #code} push the object, unboxed if {@code type} is primitive. */
    void pushResolved(Type type) {
        code.getStatic(self, INSTANCE, self);
        code.callVirtual(RESOLUTION, "get", "()Ljava/lang/Object;");
        code.unbox(type);
    }

    GuestMethod define() {
        resolver.finish();
        code.finish();

        Snippet constructor = Snippet.newMethod(node, 0, "<init>", "()V");
        constructor.loadThis();
        constructor.callConstructor(RESOLUTION, "()V");
        constructor.finish();

        node.visitField(ACC_STATIC | ACC_FINAL, INSTANCE, self.getDescriptor(), null, null);
        Snippet initializer = Snippet.newMethod(node, ACC_STATIC, "<clinit>", "()V");
        initializer.newInstance(self);
        initializer.dup();
        initializer.callConstructor(node.name, "()V");
        initializer.putStatic(self, INSTANCE, self);
        initializer.finish();
        return stubs.defineClass(host, node).getDeclaredMethod(METHOD + descriptor);
    }
}
