package twinvm.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.interpreter.Interpreter;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.loop.SequenceProfile;
import twinvm.dispatch.loop.SuperinstructionSelector;
import twinvm.workbench.Configuration;
import twinvm.workbench.Optimisation;
import twinvm.workbench.Program;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.Execution;
import twinvm.workbench.run.GuestStreams;
import twinvm.workbench.run.RunSettings;

/**
 * Profiles the library workloads and rewrites the case profiles of the VMs that its arguments name, or else of all.
 * Run it from the root of the checkout after changing a handler or the optimiser;
 * docs/performance.md has the command.
 */
public final class SuperinstructionTraining {
    private static final List<String> WORKLOADS = List.of(
            "Algebra Barcode Diff Digest Html Json Lua Lzma Markdown Persistent Regex Template Yaml".split(" "));

    private SuperinstructionTraining() {}

    public static void main(String[] args) throws IOException {
        List<MachineVariant> machines = args.length == 0
                ? Machines.listAllVariants()
                : Stream.of(args).map(MachineVariant::parse).toList();
        for (MachineVariant machine : machines) {
            Configuration configuration = machine.toConfiguration(Optimisation.FULL, List.of());
            trainMachine(Machines.get(configuration).getInstructionSet(), configuration);
        }
    }

    /** The profile is a resource beside the opcode table, whose package names its module. */
    private static Path getProfilePath(InstructionSet set) {
        String packagePath = set.getClass().getPackageName().replace('.', '/');
        return Path.of(packagePath.split("/")[1], "src/main/resources", packagePath, set.getCaseProfileName());
    }

    private static void trainMachine(InstructionSet set, Configuration configuration) throws IOException {
        SequenceProfile all = new SequenceProfile();
        SequenceProfile[] halves = {new SequenceProfile(), new SequenceProfile()};
        for (int i = 0; i < WORKLOADS.size(); i++) {
            Map<DecodedMethod, long[]> executions = profileWorkload(configuration, WORKLOADS.get(i));
            all.addProgram(executions);
            halves[i % 2].addProgram(executions);
        }
        SuperinstructionSelector selector = new SuperinstructionSelector(set, all);
        int selectedCount = selector.select().size();
        Files.write(getProfilePath(set), selector.formatCaseProfile());
        System.out.printf(
                "%s: %d superinstructions; %.3f dispatches per instruction, or %.3f on workloads not trained on%n",
                set.getName(),
                selectedCount,
                selector.predictDispatches(all),
                (evaluateHeldOut(set, halves[0], halves[1]) + evaluateHeldOut(set, halves[1], halves[0])) / 2);
    }

    private static double evaluateHeldOut(InstructionSet set, SequenceProfile training, SequenceProfile test) {
        SuperinstructionSelector selector = new SuperinstructionSelector(set, training);
        selector.select();
        return selector.predictDispatches(test);
    }

    /** The second run, which is free of class initialisers. */
    private static Map<DecodedMethod, long[]> profileWorkload(Configuration configuration, String workload) {
        String name = "twinvm.benchmarks.workloads." + workload;
        Program.Opener opener = Program.opener().classPath(System.getProperty("java.class.path"));
        try (Program program = opener.mainClass(name).open();
                var execution = new Execution(configuration, RunSettings.DEFAULT, GuestStreams.ofNull(), true)) {
            var interpreter =
                    (Interpreter) execution.load(OpenProgram.of(program)).getEngine();
            execution.callMethod(name, "run");
            interpreter.resetCounts();
            execution.callMethod(name, "run");
            Map<DecodedMethod, long[]> executions = new LinkedHashMap<>();
            interpreter.getProfiles().forEach(method -> executions.put(method.code(), method.executions()));
            return executions;
        }
    }
}
