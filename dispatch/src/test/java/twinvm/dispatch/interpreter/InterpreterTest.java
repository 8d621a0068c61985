package twinvm.dispatch.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.loop.LoopPrinter;
import twinvm.dispatch.profiling.MethodProfile;
import twinvm.runtime.Vm;
import twinvm.runtime.VmOptions;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.classfile.ClassFile;

/** Machines that this module has never seen run under every technique, with exact counts. The VM is not booted. */
class InterpreterTest {
    private static final int COMPILE_THRESHOLD = 5;

    /** {@code f(n) = n <= 0 ? n : f(n - 1) + n}. */
    private static final String ACCUMULATOR_RECURSION = """
            lda 0
            jle @7
            lda 0
            addi -1
            sta 1
            call 1
            add 0
            ret""";

    private static final String THREE_ADDRESS_RECURSION = """
            jle 0 @5
            addi 1 0 -1
            call 1 r2
            add 3 2 0
            ret 3
            ret 0""";

    /** The same sum, as a loop. */
    private static final String THREE_ADDRESS_LOOP = """
            const 1 0
            jle 0 @5
            add 1 1 0
            addi 0 0 -1
            goto @1
            ret 1""";

    private record Result(long value, Map<String, Long> histogram, long dispatches) {}

    @ParameterizedTest
    @EnumSource
    void runsAccumulatorMachine(DispatchTechnique technique) {
        Result result = run(ToyMachine.newAccumulatorMachine(), ACCUMULATOR_RECURSION, technique, 2000);

        assertThat(result.value()).isEqualTo(2000 * 2001 / 2);
        assertThat(result.histogram())
                .isEqualTo(Map.of(
                        "lda", 4001L, "jle", 2001L, "addi", 2000L, "sta", 2000L, "call", 2000L, "add", 2000L, "ret",
                        2001L));
    }

    @ParameterizedTest
    @EnumSource
    void storesCallResultInNamedRegister(DispatchTechnique technique) {
        Result result = run(ToyMachine.newThreeAddressMachine(), THREE_ADDRESS_RECURSION, technique, 2000);

        assertThat(result.value()).isEqualTo(2000 * 2001 / 2);
        assertThat(result.histogram())
                .isEqualTo(Map.of("jle", 2001L, "addi", 2000L, "call", 2000L, "add", 2000L, "ret", 2001L));
    }

    @Test
    void superinstructionSavesDispatches() {
        ToyMachine machine = ToyMachine.newAccumulatorMachine();

        long single = run(machine, ACCUMULATOR_RECURSION, DispatchTechnique.SWITCH, 10)
                .dispatches();
        long combined =
                run(machine, ACCUMULATOR_RECURSION, DispatchTechnique.SUPER, 10).dispatches();

        assertThat(single).isEqualTo(10 * 8 + 3);
        assertThat(combined).isEqualTo(single - 10 * 2);
    }

    @Test
    void onStackReplacementEndsDispatchInHotLoop() {
        Result result = run(ToyMachine.newThreeAddressMachine(), THREE_ADDRESS_LOOP, DispatchTechnique.INLINE, 1000);

        assertThat(result.value()).isEqualTo(1000 * 1001 / 2);
        assertThat(result.histogram()).containsEntry("goto", 1000L).containsEntry("jle", 1001L);
        assertThat(result.dispatches()).isLessThan(10L * COMPILE_THRESHOLD);
    }

    @Test
    void printsLoopWithMachinesOwnLocations() {
        ToyMachine machine = ToyMachine.newAccumulatorMachine();

        assertThat(new LoopPrinter(machine).formatOpcode(machine.findOpcode("add")))
                .isEqualTo("""
                // add: acc += r
                case ADD -> {
                    int left = accumulator;
                    int right = frame.getInt(code.getInt(0));
                    accumulator = left + right;
                }
                """);
    }

    private static Result run(ToyMachine machine, String program, DispatchTechnique technique, int argument) {
        Vm vm = new Vm(
                new VmOptions(),
                name -> name.equals(ToyMachine.CLASS_NAME) ? createClass() : null,
                owner -> new Interpreter(
                        owner,
                        machine.createDescriptor(program),
                        new InterpreterOptions(technique, true, COMPILE_THRESHOLD)));
        MethodArea methodArea = vm.getMethodArea();
        GuestMethod method = methodArea
                .loadClass(methodArea.getApplicationLoader(), ToyMachine.CLASS_NAME)
                .findDeclaredMethod("f(I)I");
        vm.getScheduler().start(vm.getMainThread(), method, argument);
        long value = vm.getScheduler().runUntilDone(vm.getMainThread());

        MethodProfile profile = ((Interpreter) vm.getEngine()).getProfiles().getFirst();
        Map<String, Long> histogram = new TreeMap<>();
        for (DecodedInstruction instruction : profile.code().getInstructions()) {
            histogram.merge(
                    instruction.getOpcode().mnemonic(), profile.executions()[instruction.getOrdinal()], Long::sum);
        }
        return new Result(value, histogram, Arrays.stream(profile.dispatches()).sum());
    }

    /** Declares {@code static int f(int)}. The toy machines ignore its bytecode. */
    private static ClassFile createClass() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V25, Opcodes.ACC_PUBLIC, ToyMachine.CLASS_NAME, null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "f", "(I)I", null, null);
        code.visitInsn(Opcodes.ICONST_0);
        code.visitInsn(Opcodes.IRETURN);
        code.visitMaxs(0, 0);
        return ClassFile.parseTrusted(writer.toByteArray(), "test");
    }
}
