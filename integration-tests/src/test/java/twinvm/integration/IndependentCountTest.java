package twinvm.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.workbench.Configuration;
import twinvm.workbench.Counts;
import twinvm.workbench.Dispatch;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.Run;
import twinvm.workbench.Workbench;
import twinvm.workbench.program.ClassBytes;
import twinvm.workbench.program.OpenProgram;

/** Compares the stack VM's counts with HotSpot running the same classes with a counter at every instruction. */
public class IndependentCountTest {
    private static final Map<String, Long> COUNTS = new TreeMap<>();
    private static final OutputStream NULL_OUTPUT = OutputStream.nullOutputStream();

    @Test
    void workTakesTwelveFiveAndTwoInstructions() {
        try (Program program = Program.open(Path.of("../samples/Man.java"))) {
            assertThat(new Workbench(program).compare().runs())
                    .extracting(run ->
                            run.method("Man.work()I").orElseThrow().counts().instructions())
                    .containsExactly(12L, 5L, 2L);
        }
    }

    /** The expected values are derived from the listings, by the definitions of docs/cli.md. */
    @Test
    void frameAccessesAndFetchedBytesFollowTheListing() {
        Guest guest = Guest.fromSource("""
                class Main {
                    static int count;
                    static void decrement(int n) {
                        do {
                            n--;
                        } while (n > 0);
                        count = n;
                    }
                    public static void main(String[] args) {
                        decrement(10);
                    }
                }""");

        // 10 times iinc (3 bytes), iload_0 (1) and ifgt (3); then iload_0 (1), putstatic (3) and return (1).
        assertThat(measureDecrement(guest, Configuration.stack()))
                .containsExactly(10 * 7 + 5L, 10 * 3 + 2L, 10 * 2 + 1L);
        // 10 times add-int/lit8 (4 bytes) and if-gtz (4); then sput (4) and return-void (2).
        assertThat(measureDecrement(guest, Configuration.register(Optimisation.COPY)))
                .containsExactly(10 * 8 + 6L, 10 * 2 + 1L, 10L);
    }

    /** Bytes fetched, frame reads and frame writes. */
    private static List<Long> measureDecrement(Guest guest, Configuration configuration) {
        Counts counts = guest.run(configuration)
                .run()
                .method("Main.decrement(I)V")
                .orElseThrow()
                .counts();
        return List.of(counts.bytesFetched(), counts.frameReads(), counts.frameWrites());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "core/ClassInitOrder",
                "core/Dispatch",
                "core/LambdasAndConcat",
                "core/Switches",
                "translator/DeadThrowingOps",
                "translator/ManyLocals",
                "translator/TryLocals"
            })
    void methodCountsMatchInstrumentedHostRun(String name) throws ReflectiveOperationException {
        try (Program program = Program.open(Path.of("src/test/conformance", name + ".java"))) {
            Map<String, Long> expected = countOnHost(OpenProgram.of(program));

            for (Dispatch dispatch : Dispatch.values()) {
                Run run = new Workbench(program)
                        .output(NULL_OUTPUT, NULL_OUTPUT)
                        .run(Configuration.stack().with(dispatch));
                Map<String, Long> counted = run.methods().stream()
                        .collect(Collectors.toMap(
                                MethodCounts::name, method -> method.counts().instructions()));
                assertThat(counted).as("with %s", dispatch).containsExactlyInAnyOrderEntriesOf(expected);
            }
        }
    }

    /** Called by instrumented code. */
    public static void countInstruction(String method) {
        COUNTS.merge(method, 1L, Long::sum);
    }

    private static Map<String, Long> countOnHost(OpenProgram program) throws ReflectiveOperationException {
        ClassLoader loader = new ClassLoader(IndependentCountTest.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                ClassBytes file = program.getClassPath().readClassBytes(name.replace('.', '/'));
                if (file == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] bytes = instrumentClass(file.bytes());
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        COUNTS.clear();
        PrintStream out = System.out;
        System.setOut(new PrintStream(NULL_OUTPUT));
        try {
            Method main = loader.loadClass(program.mainClass()).getMethod("main", String[].class);
            main.invoke(null, (Object) new String[0]);
        } finally {
            System.setOut(out);
        }
        return Map.copyOf(COUNTS);
    }

    private static byte[] instrumentClass(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        for (MethodNode method : type.methods) {
            String name = type.name.replace('/', '.') + "." + method.name + method.desc;
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction.getOpcode() >= 0) {
                    method.instructions.insertBefore(instruction, createCounterCall(name));
                }
                if (instruction.getOpcode() == Opcodes.NEW) {
                    retargetFrames(instruction, method);
                }
            }
            method.maxStack++;
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static InsnList createCounterCall(String method) {
        InsnList call = new InsnList();
        call.add(new LdcInsnNode(method));
        String owner = Type.getInternalName(IndependentCountTest.class);
        call.add(new MethodInsnNode(Opcodes.INVOKESTATIC, owner, "countInstruction", "(Ljava/lang/String;)V"));
        return call;
    }

    /** A stack map names an uninitialised object by the label of its {@code new}, which now precedes the counter call. */
    private static void retargetFrames(AbstractInsnNode creation, MethodNode method) {
        LabelNode moved = new LabelNode();
        AbstractInsnNode before = creation.getPrevious().getPrevious().getPrevious();
        method.instructions.insertBefore(creation, moved);
        for (; before != null && before.getOpcode() < 0; before = before.getPrevious()) {
            for (AbstractInsnNode node : method.instructions) {
                if (node instanceof FrameNode frame) {
                    Collections.replaceAll(frame.stack == null ? List.of() : frame.stack, before, moved);
                    Collections.replaceAll(frame.local == null ? List.of() : frame.local, before, moved);
                }
            }
        }
    }
}
