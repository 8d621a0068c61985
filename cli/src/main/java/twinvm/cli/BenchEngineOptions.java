package twinvm.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import twinvm.benchmarks.plan.BenchmarkPlan;
import twinvm.benchmarks.plan.BenchmarkTarget;
import twinvm.benchmarks.plan.InstalledJdk;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.workbench.Dispatch;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.run.RunSettings;

/** The options of {@code bench} that say which VMs to time. */
final class BenchEngineOptions {

    @Mixin
    MachineListOption machines = new MachineListOption();

    @Option(names = "--opt", paramLabel = "naive|copy|full", split = ",", description = "Default: full.")
    List<Optimisation> levels = new ArrayList<>(List.of(Optimisation.FULL));

    @Option(names = "--dispatch", paramLabel = "switch|super|inline", split = ",", description = "Default: all three.")
    List<Dispatch> techniques = new ArrayList<>(List.of(Dispatch.values()));

    @Option(names = "--peers", description = "Beside java -Xint, also time Zero (where installed) and the JIT.")
    boolean peers;

    @Option(names = "--no-peers", description = "Time twinvm's VMs only, without java -Xint.")
    boolean noPeers;

    @Option(names = "--no-counts", description = "Save the time that counting instructions and dispatches takes.")
    boolean noCounts;

    @Option(names = "--jdk", paramLabel = "HOME", description = "A further JDK for the peers. May be repeated.")
    List<Path> jdkHomes = new ArrayList<>();

    @Option(names = "--host-flag", paramLabel = "FLAG", description = "For the JVM that hosts twinvm's VMs.")
    List<String> hostFlags = new ArrayList<>();

    BenchmarkPlan createPlan(List<BenchmarkTarget> targets, RunSettings settings) {
        if (noPeers && (peers || !jdkHomes.isEmpty())) {
            throw new InputException("--no-peers cannot go with --peers or --jdk");
        }
        List<InstalledJdk> jdks = Stream.concat(
                        Stream.of(InstalledJdk.ofCurrentProcess()),
                        jdkHomes.stream().map(InstalledJdk::fromHome))
                .distinct()
                .toList();
        List<BenchmarkEngine> engines =
                new ArrayList<>(BenchmarkPlan.createGuestEngines(machines.listVariants(), levels, techniques));
        if (!noPeers) {
            engines.addAll(BenchmarkPlan.createPeerEngines(jdks, peers));
        }
        return new BenchmarkPlan(targets, settings, engines, jdks, !noCounts);
    }
}
