package twinvm.dispatch.codegen;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Builds a hidden host class that has one instance. The class is unloaded when that becomes unreachable. */
public final class HiddenClassBuilder<T> {
    /** In bytes. HotSpot compiles no larger method, and stops inlining into one when the total reaches this size. */
    public static final int HUGE_METHOD_LIMIT = 8000;

    private static final String OBJECT_ARRAY = "[Ljava/lang/Object;";
    private static final String LOOKUP = "Ljava/lang/invoke/MethodHandles$Lookup;";

    private final ClassWriter writer;
    private final Class<T> superclass;
    private final String name;
    private final Map<Object, Integer> constantIndexes = new IdentityHashMap<>();
    private final List<Object> constants = new ArrayList<>();
    private final List<Type> constantTypes = new ArrayList<>();

    /** {@code simpleName} is the name that a host profiler shows. */
    public HiddenClassBuilder(Class<T> superclass, String simpleName) {
        this(superclass, simpleName, ClassWriter.COMPUTE_FRAMES);
    }

    /** {@code writerFlags} says what ASM's {@link ClassWriter} computes. */
    public HiddenClassBuilder(Class<T> superclass, String simpleName, int writerFlags) {
        this.writer = new ClassWriter(writerFlags);
        this.superclass = superclass;
        this.name = HiddenClassBuilder.class.getPackageName().replace('.', '/') + "/" + simpleName;
        writer.visit(Opcodes.V25, Opcodes.ACC_FINAL, name, null, Type.getInternalName(superclass), null);
    }

    public MethodVisitor overrideMethod(String method, String descriptor) {
        return writer.visitMethod(Opcodes.ACC_PUBLIC, method, descriptor, null, null);
    }

    /** Generates a load of {@code value} from a static final field, which the host JIT treats as a constant. */
    public void loadConstant(HostAssembler code, Object value, Type type) {
        Integer index = constantIndexes.get(value);
        if (index == null) {
            index = constants.size();
            constantIndexes.put(value, index);
            constants.add(value);
            constantTypes.add(type);
        }
        code.getstatic(name, "c" + index, constantTypes.get(index).getDescriptor());
    }

    public T instantiate() {
        writeConstructor();
        writeInitializer();
        Object[] data = Arrays.copyOf(constants.toArray(), constants.size() + 1);
        try {
            MethodHandles.lookup().defineHiddenClassWithClassData(writer.toByteArray(), data, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return superclass.cast(data[constants.size()]);
    }

    private void writeConstructor() {
        HostAssembler code = new HostAssembler(overrideMethod("<init>", "()V"));
        code.loadObject(0);
        code.invokespecial(Type.getInternalName(superclass), "<init>", "()V", false);
        code.areturn(Type.VOID_TYPE);
        code.endMethod();
    }

    /** Takes the constants from the class data, and leaves the instance in the element after them. */
    private void writeInitializer() {
        HostAssembler code = new HostAssembler(writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null));
        code.callStatic(MethodHandles.class, "lookup", "()" + LOOKUP);
        code.aconst("_");
        code.tconst(Type.getType(OBJECT_ARRAY));
        code.callStatic(
                MethodHandles.class,
                "classData",
                "(" + LOOKUP + "Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;");
        code.checkcast(Type.getType(OBJECT_ARRAY));
        for (int i = 0; i < constants.size(); i++) {
            String descriptor = constantTypes.get(i).getDescriptor();
            writer.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "c" + i, descriptor, null, null);
            code.dup();
            code.iconst(i);
            code.aload(InstructionAdapter.OBJECT_TYPE);
            code.checkcast(constantTypes.get(i));
            code.putstatic(name, "c" + i, descriptor);
        }
        code.iconst(constants.size());
        code.anew(Type.getObjectType(name));
        code.dup();
        code.invokespecial(name, "<init>", "()V", false);
        code.astore(InstructionAdapter.OBJECT_TYPE);
        code.areturn(Type.VOID_TYPE);
        code.endMethod();
    }
}
