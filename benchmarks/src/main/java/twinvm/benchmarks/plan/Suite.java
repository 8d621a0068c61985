package twinvm.benchmarks.plan;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import twinvm.workbench.InputException;
import twinvm.workbench.Program;
import twinvm.workbench.program.ProgramCode;
import twinvm.workbench.program.ProgramOpener;

/** The built-in programs, which a guest loads from wherever twinvm's own classes are. */
public final class Suite {
    /** In the order of reports: arithmetic, calls, objects, the class library, control, and Dalvik's weak spots. */
    public static final List<String> NAMES = List.of(
            "Sieve",
            "Matrix",
            "Mandelbrot",
            "Quicksort",
            "Fibonacci",
            "Queens",
            "VirtualCalls",
            "InterfaceCalls",
            "Particles",
            "Trees",
            "Strings",
            "Containers",
            "Exceptions",
            "Switches",
            "Pressure",
            "Arguments",
            "CallChains");

    private static final String PACKAGE = "twinvm/benchmarks/suite/";

    private Suite() {}

    /** The programs of these names, in any case. They share one class path; closing one's program closes all. */
    public static List<BenchmarkTarget> open(List<String> names) {
        List<String> known = names.stream().map(Suite::resolveName).distinct().toList();
        ProgramCode code =
                new ProgramOpener(Program.opener().classPath(getCodeLocation().toString())).open(null);
        return known.stream()
                .map(name -> BenchmarkTarget.of(code, PACKAGE + name, "run"))
                .toList();
    }

    private static String resolveName(String name) {
        return NAMES.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "The suite has no program " + name + ". It has: " + String.join(", ", NAMES)));
    }

    private static Path getCodeLocation() {
        try {
            return Path.of(Suite.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
