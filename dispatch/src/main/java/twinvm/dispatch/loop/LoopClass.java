package twinvm.dispatch.loop;

import java.lang.invoke.MethodHandles;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.MethodNode;
import twinvm.dispatch.codegen.HostAssembler;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionSet;

/**
 * The host class of one loop. The build adds those of the built-in machines to twinvm.jar, from which they load as
 * ordinary classes that HotSpot's AOT cache can hold. Any other is generated on demand, as a hidden class.
 */
public final class LoopClass {
    private final InstructionSet set;
    private final CountingMode counting;
    private final List<LoopCase> cases;

    /** Null for a single-step loop. */
    private final @Nullable LoopKind kind;

    LoopClass(InstructionSet set, CountingMode counting, List<LoopCase> cases, @Nullable LoopKind kind) {
        this.set = set;
        this.counting = counting;
        this.cases = cases;
        this.kind = kind;
    }

    static LoopClass ofSingleStep(InstructionSet set, CountingMode counting, Handler handler) {
        return new LoopClass(set, counting, List.of(new LoopCase(List.of(handler), 0)), null);
    }

    /** The main loops of {@code set}, and the single-step loops that they can exit to. */
    public static List<LoopClass> listAll(InstructionSet set) {
        List<LoopClass> classes = new ArrayList<>();
        for (CountingMode counting : CountingMode.values()) {
            for (LoopKind kind : LoopKind.values()) {
                if (counting == CountingMode.NONE || counting == kind.selectCountingMode(true)) {
                    classes.add(new LoopClass(set, counting, LoopCases.listCases(set, kind == LoopKind.SUPER), kind));
                }
            }
            for (Handler handler : set.getHandlers()) {
                if (handler.mayTrap()) {
                    classes.add(ofSingleStep(set, counting, handler));
                }
            }
        }
        return classes;
    }

    /** The binary name. Its suffix is a hash of all the generator's inputs that can differ within one build. */
    public String getName() {
        int hash = List.of(
                        set.getClass().getName(),
                        set.getCallingConvention().getClass().getName(),
                        counting.name())
                .hashCode();
        for (LoopCase each : cases) {
            hash = 31 * hash + each.handlers().toString().hashCode();
        }
        return LoopClass.class.getPackageName() + "." + set.getName() + (kind == null ? "Step_" : kind.infix + "Loop_")
                + Integer.toHexString(hash);
    }

    public byte[] generateClassFile() {
        String superclass = Type.getInternalName(DispatchLoop.class);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(Opcodes.V25, Opcodes.ACC_FINAL, getName().replace('.', '/'), null, superclass, null);
        HostAssembler constructor = new HostAssembler(writer.visitMethod(0, "<init>", "()V", null, null));
        constructor.loadObject(0);
        constructor.invokespecial(superclass, "<init>", "()V", false);
        constructor.areturn(Type.VOID_TYPE);
        constructor.endMethod();
        generateMethod().accept(writer);
        return writer.toByteArray();
    }

    /** The size of the loop's method in bytes. */
    int measureSize() {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        generateMethod().instructions.accept(size);
        return size.getMinSize() + Integer.BYTES;
    }

    private MethodNode generateMethod() {
        return kind == null
                ? LoopGenerator.generateSingleStepLoop(set, counting, cases.getFirst())
                : LoopGenerator.generateMainLoop(set, counting, cases);
    }

    DispatchLoop instantiate() {
        try {
            Class<?> type = findPregeneratedClass();
            if (type == null) {
                type = MethodHandles.lookup()
                        .defineHiddenClass(generateClassFile(), true)
                        .lookupClass();
            }
            return (DispatchLoop) type.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * A loop holds copies of the operations, so it is valid only in the jar that it was generated from. A directory of
     * classes may have been recompiled since.
     */
    private @Nullable Class<?> findPregeneratedClass() {
        String location = getLocation(LoopClass.class);
        Class<?> type = location.endsWith(".jar") ? Class.forName(LoopClass.class.getModule(), getName()) : null;
        return type != null
                        && getLocation(type).equals(location)
                        && getLocation(set.getClass()).equals(location)
                ? type
                : null;
    }

    /** The URL of the class path entry that {@code type} was loaded from; empty if it is unknown. */
    private static String getLocation(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        URL location = source == null ? null : source.getLocation();
        return location == null ? "" : location.toString();
    }
}
