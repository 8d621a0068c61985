package twinvm.integration.linking;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import twinvm.dispatch.interpreter.DispatchTechnique;
import twinvm.dispatch.interpreter.Interpreter;
import twinvm.dispatch.interpreter.InterpreterOptions;
import twinvm.integration.Guest;
import twinvm.runtime.Vm;
import twinvm.runtime.cache.UserCache;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.stackvm.verify.ClassVerifier;
import twinvm.workbench.Configuration;
import twinvm.workbench.Machine;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Run;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.GuestFlags;

class UnloadingTest {
    private static final int ROUND_COUNT = 100;
    private static final Guest GUEST = LinkingPrograms.open("Unloading").withArguments(Integer.toString(ROUND_COUNT));

    @Test
    void classesUnloadWhenTheyDoOnHotSpot() {
        GUEST.assertSameAsHost();
    }

    @Test
    void countsIncludeUnloadedMethods() {
        Run run = GUEST.run(Configuration.stack()).run();
        Run withoutUnloading = LinkingPrograms.open("Unloading")
                .withArguments(Integer.toString(ROUND_COUNT))
                .withFlags("-Xnoclassgc")
                .run(Configuration.stack())
                .run();
        assertThat(findPluginMethods(run).mapToLong(MethodCounts::calls).sum()).isEqualTo(ROUND_COUNT);
        assertThat(sumPluginInstructions(run)).isEqualTo(sumPluginInstructions(withoutUnloading));
    }

    private static long sumPluginInstructions(Run run) {
        return findPluginMethods(run)
                .mapToLong(method -> method.counts().instructions())
                .sum();
    }

    private static Stream<MethodCounts> findPluginMethods(Run run) {
        return run.methods().stream().filter(method -> method.name().endsWith("getAsInt()I"));
    }

    @Test
    void hostKeepsNothingForAnUnloadedClass() {
        GuestFlags flags = new GuestFlags(List.of("-XX:+VerifyAfterGC"));
        flags.getVmOptions().bytecodeAnalysis = new ClassVerifier(UserCache.DISABLED);
        flags.getVmOptions().properties.put("java.class.path", "");
        flags.getVmOptions().hostEnvironment =
                HostEnvironment.newLive(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        Vm vm = new Vm(
                flags.getVmOptions(),
                OpenProgram.of(GUEST.getProgram()).getClassPath(),
                owner -> new Interpreter(
                        owner,
                        Machines.get(Machine.REGISTER)
                                .createCodeSource(
                                        owner,
                                        flags.createTranslatorOptions(Configuration.register(Optimisation.FULL)),
                                        new TranslationDependencies(owner),
                                        false)
                                .createDescriptor(),
                        new InterpreterOptions(DispatchTechnique.INLINE, true, 40)));
        List<WeakReference<GuestClass>> plugins = new ArrayList<>();
        List<Integer> ids = new ArrayList<>();
        vm.getMethodArea().addDefinitionListener(type -> {
            if (type.getName().contains("$Plugin") && !type.getName().endsWith("Loader")) {
                plugins.add(new WeakReference<>(type));
                ids.add(type.getId());
            }
        });

        assertThat(vm.runMain("Unloading", List.of(Integer.toString(ROUND_COUNT))))
                .isZero();
        System.gc();

        // The last round's class is still in a local of main, with its two stubs, and Plugin is on the class path too.
        assertThat(plugins).hasSizeGreaterThan(2 * ROUND_COUNT);
        assertThat(plugins.stream().filter(plugin -> !plugin.refersTo(null)).count())
                .isLessThan(10);
        assertThat(ids.stream().distinct().count()).isLessThan(ROUND_COUNT);
        Reference.reachabilityFence(vm);
    }
}
