package twinvm.integration.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import twinvm.dispatch.codegen.HiddenClassBuilder;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.loop.GeneratedLoops;
import twinvm.dispatch.loop.LoopCases;
import twinvm.dispatch.loop.LoopClass;
import twinvm.dispatch.loop.LoopKind;
import twinvm.integration.Guest;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.Machine;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;
import twinvm.workbench.machines.Machines;

/** The dispatch techniques differ in their dispatches and in nothing else. */
class TechniquesTest {
    private static final Guest HOT_CODE = Guest.fromFile(Path.of("src/test/dispatch/HotCode.java"));

    static List<Configuration> vms() {
        return Guest.listConfigurations();
    }

    static Stream<Configuration> allVms() {
        return Stream.of(Machine.values()).map(machine -> Configuration.of(machine, Optimisation.FULL));
    }

    static List<InstructionSet> instructionSets() {
        return Stream.of(Machine.values())
                .map(machine -> Machines.get(machine).getInstructionSet())
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("allVms")
    void deoptimizationPreservesOutputAndCounts(Configuration vm) {
        String expected = HOT_CODE.withFlags("-Xss8m").runOnHost().out();
        Run bySwitch = run(HOT_CODE, vm.with(Dispatch.SWITCH), 0, expected);
        Run bySuper = run(HOT_CODE, vm.with(Dispatch.SUPER), 0, expected);
        Run inline = run(HOT_CODE, vm.with(Dispatch.INLINE), 5, expected);

        assertThat(bySwitch.heap().minorCollections()).isPositive();
        assertThat(bySwitch.app().dispatches()).isEqualTo(bySwitch.app().instructions());
        for (Run other : List.of(bySuper, inline)) {
            assertThat(executed(other)).isEqualTo(executed(bySwitch));
            assertThat(other.library().instructions())
                    .isEqualTo(bySwitch.library().instructions());
            assertThat(other.app().dispatches()).isLessThan(bySwitch.app().dispatches());
        }
    }

    @ParameterizedTest
    @MethodSource("vms")
    void methodsAndSwitchesTooLargeForTheHostAreSplit(Configuration vm) {
        String steps = IntStream.range(0, 900)
                .mapToObj(i -> "a[(i + %d) & 7] += a[%d] ^ i;".formatted(i, i % 8))
                .collect(Collectors.joining("\n"));
        String cases = IntStream.range(0, 600)
                .mapToObj(i -> "case %d -> sum += %d;".formatted(3 * i, i))
                .collect(Collectors.joining("\n"));
        Guest guest = Guest.fromSource("""
                public class Main {
                    public static void main(String[] args) {
                        int[] a = {1, 2, 3, 4, 5, 6, 7, 8};
                        long sum = 0;
                        for (int i = 0; i < 400; i++) {
                            %s
                            switch (i) { %s }
                        }
                        System.out.println(a[0] + a[7] + sum);
                    }
                }""".formatted(steps, cases));
        String expected = guest.runOnHost().out();
        Run bySwitch = run(guest, vm.with(Dispatch.SWITCH), 0, expected);
        Run inline = run(guest, vm.with(Dispatch.INLINE), 5, expected);

        assertThat(executed(inline)).isEqualTo(executed(bySwitch));
        assertThat(inline.app().dispatches()).isLessThan(inline.app().instructions() / 4);
    }

    /** Generating a loop also has the host verify the code of each of its cases. */
    @ParameterizedTest
    @MethodSource("instructionSets")
    void everyLoopIsSmallEnoughForTheHostToCompile(InstructionSet set) {
        assertThat(LoopCases.measureLargestLoop(set)).isLessThan(HiddenClassBuilder.HUGE_METHOD_LIMIT);
        GeneratedLoops loops = GeneratedLoops.of(set, LoopKind.SUPER, true);
        assertThat(set.getHandlers())
                .allSatisfy(
                        handler -> assertThat(loops.getSingleStepLoop(handler)).isNotNull());
    }

    /** One call would make the host spill the loop's state on every dispatch. Those that remain are intrinsics. */
    @ParameterizedTest
    @MethodSource("instructionSets")
    void mainLoopsHaveNoCallsAndDistinctNames(InstructionSet set) {
        List<LoopClass> loops = LoopClass.listAll(set);
        assertThat(loops).extracting(LoopClass::getName).doesNotHaveDuplicates();
        assertThat(loops)
                .filteredOn(loop -> loop.getName().contains("SuperLoop"))
                .isNotEmpty()
                .allSatisfy(loop -> {
                    ClassNode node = new ClassNode();
                    new ClassReader(loop.generateClassFile()).accept(node, 0);
                    assertThat(node.methods.getLast().instructions.toArray())
                            .filteredOn(MethodInsnNode.class::isInstance)
                            .extracting("owner")
                            .containsOnly("java/lang/Float", "java/lang/Double");
                });
    }

    private static Run run(Guest guest, Configuration configuration, int threshold, String expected) {
        Guest.Result result = guest.withFlags("-Xss8m", "-Xmx16m", "-XX:CompileThreshold=" + threshold)
                .run(configuration);
        assertThat(result.out()).as("%s %s", configuration, result.err()).isEqualTo(expected);
        return result.run();
    }

    private static List<String> executed(Run run) {
        return run.methods().stream()
                .map(method -> method.name() + " " + method.calls() + " "
                        + method.counts().categories())
                .sorted()
                .toList();
    }
}
