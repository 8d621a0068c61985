package twinvm.benchmarks.plan;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import twinvm.benchmarks.results.BenchmarkEngine;
import twinvm.benchmarks.results.BenchmarkRun;
import twinvm.benchmarks.results.GuestEngine;
import twinvm.benchmarks.results.HostInfo;
import twinvm.benchmarks.results.MeasurementOptions;
import twinvm.benchmarks.results.PeerEngine;
import twinvm.benchmarks.results.TargetResult;
import twinvm.workbench.Configuration;
import twinvm.workbench.Dispatch;
import twinvm.workbench.InputException;
import twinvm.workbench.Optimisation;
import twinvm.workbench.machines.MachineVariant;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.run.RunSettings;

/**
 * The targets to measure, and the engines to measure them on.
 *
 * @param settings the guest's flags and arguments, for every target
 * @param jdks the homes of the peers among the engines
 * @param counting whether instructions and dispatches are counted too, in separate runs
 */
public record BenchmarkPlan(
        List<BenchmarkTarget> targets,
        RunSettings settings,
        List<BenchmarkEngine> engines,
        List<InstalledJdk> jdks,
        boolean counting)
        implements Serializable {

    /** Makes the targets' names unique, since they are the keys of the results. */
    public BenchmarkPlan {
        List<String> names =
                targets.stream().distinct().map(BenchmarkTarget::name).toList();
        targets = targets.stream()
                .distinct()
                .map(target -> Collections.frequency(names, target.name()) > 1 ? target.withQualifiedName() : target)
                .toList();
        if (targets.stream().map(BenchmarkTarget::name).distinct().count() < targets.size()) {
            throw new InputException("Two of the programs have the same class name; measure them in separate runs");
        }
        engines = engines.stream().distinct().toList();
        jdks = List.copyOf(jdks);
        if (jdks.stream().map(InstalledJdk::version).distinct().count() < jdks.size()) {
            throw new InputException("Two of the JDKs have the same version, so a report could not distinguish them");
        }
    }

    /** For each technique, each machine at each level that it takes. Machines are in the order of the registry. */
    public static List<GuestEngine> createGuestEngines(
            List<MachineVariant> machines, List<Optimisation> levels, List<Dispatch> techniques) {
        List<Configuration> configurations = Machines.createConfigurations(
                machines.stream()
                        .sorted(Comparator.comparing(MachineVariant::machine))
                        .toList(),
                levels,
                List.of());
        return techniques.stream()
                .flatMap(technique ->
                        configurations.stream().map(configuration -> new GuestEngine(configuration.with(technique))))
                .toList();
    }

    /** Each JDK's {@code -Xint}; with {@code all}, also its Zero if it has one, and its JIT. */
    public static List<BenchmarkEngine> createPeerEngines(List<InstalledJdk> jdks, boolean all) {
        List<BenchmarkEngine> engines = new ArrayList<>();
        for (InstalledJdk jdk : jdks) {
            engines.add(new PeerEngine(PeerEngine.Mode.XINT, jdk.version()));
            if (all && jdk.hasZero()) {
                engines.add(new PeerEngine(PeerEngine.Mode.ZERO, jdk.version()));
            }
            if (all) {
                engines.add(new PeerEngine(PeerEngine.Mode.JIT, jdk.version()));
            }
        }
        return engines;
    }

    /** A run with an empty result for each target on each engine that can execute it. */
    public BenchmarkRun createEmptyResults(HostInfo host, MeasurementOptions options) {
        List<TargetResult> results = new ArrayList<>();
        for (BenchmarkTarget target : targets) {
            List<BenchmarkEngine> compatibleEngines = engines.stream()
                    .filter(engine -> engine.canRun(target.program()))
                    .toList();
            if (compatibleEngines.isEmpty()) {
                throw Machines.newDalvikInputException(target.program().code().name());
            }
            compatibleEngines.forEach(engine -> results.add(TargetResult.newEmpty(target.name(), engine)));
        }
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return new BenchmarkRun(now, host, options, settings.flags(), listArguments(), results);
    }

    /** The shared arguments, and then each target's own after its name, so that resuming detects a change in either. */
    private List<String> listArguments() {
        List<String> arguments = new ArrayList<>(settings.arguments());
        for (BenchmarkTarget target : targets) {
            if (!target.arguments().isEmpty()) {
                arguments.add(target.name() + ":");
                arguments.addAll(target.arguments());
            }
        }
        return arguments;
    }

    /** The target with this name. */
    public BenchmarkTarget getTarget(String name) {
        return targets.stream()
                .filter(target -> target.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The JDK whose {@code java} starts an engine's forks. */
    public InstalledJdk getJdk(BenchmarkEngine engine) {
        return jdks.stream()
                .filter(jdk ->
                        engine instanceof PeerEngine peer && jdk.version().equals(peer.jdk()))
                .findFirst()
                .orElseGet(InstalledJdk::ofCurrentProcess);
    }

    /** The input files of the targets, which no output may replace. */
    public List<Path> listInputFiles() {
        return targets.stream()
                .flatMap(target -> target.program().code().listInputFiles().stream())
                .distinct()
                .toList();
    }
}
