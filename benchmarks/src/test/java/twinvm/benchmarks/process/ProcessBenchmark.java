package twinvm.benchmarks.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import twinvm.runtime.cache.CacheDirectory;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.files.TemporaryDirectory;
import twinvm.workbench.host.HostJava;

/**
 * Prints the time of twinvm's commands as a multiple of their peers', for three states of the cache. It uses cache
 * directories of its own, and starts no background process. Run it in the root of the checkout.
 */
public final class ProcessBenchmark {
    private static final String USAGE = "usage: ProcessBenchmark [--runs N] [--launcher FILE] [--class-path PATH]"
            + " [--workloads CLASS,...] [ROW_REGEX]";
    private static final String JAVA = HostJava.getLauncher(Path.of(System.getProperty("java.home")));
    private static final String WORKLOAD_PACKAGE = "twinvm.benchmarks.workloads.";
    private static final int SHORT_MILLIS = 2_000;
    private static final int LONG_MILLIS = 30_000;

    /** The peer, and twinvm with an empty cache, with a cache that has not seen the program, and with one that has. */
    private static final int COLUMN_COUNT = 4;

    private record Result(double seconds, String output) {}

    private int runCount = 3;
    private String launcher = "./twinvm";
    private String classPath = String.join(
            File.pathSeparator,
            "benchmarks/target/classes",
            "benchmarks/target/test-classes",
            "benchmarks/target/workloads/*");
    private List<String> workloads = Stream.of(
                    "Html Algebra Barcode Diff Digest Json Lua Lzma Markdown Persistent Regex Template Yaml".split(" "))
            .map(WORKLOAD_PACKAGE::concat)
            .toList();
    private Pattern selection = Pattern.compile("");
    private final Path trainedCache;

    private ProcessBenchmark(String[] args, Path trainedCache) {
        this.trainedCache = trainedCache;
        for (int i = 0; i < args.length; i++) {
            switch (args[i]) {
                case "--runs" -> runCount = Integer.parseInt(args[++i]);
                case "--launcher" -> launcher = args[++i];
                case "--class-path" -> classPath = args[++i];
                case "--workloads" -> workloads = List.of(args[++i].split(","));
                case String option when option.startsWith("--") -> throw new IllegalArgumentException(USAGE);
                default -> selection = Pattern.compile(args[i]);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        try (TemporaryDirectory directory = new TemporaryDirectory()) {
            new ProcessBenchmark(args, directory.resolve("cache")).printTable();
        }
    }

    private void printTable() throws Exception {
        execute(List.of(launcher, "aot"), selectCache(trainedCache));
        System.out.printf("%-20s %8s %8s %8s %8s%n", "Row", "Peer, s", "Empty", "Unseen", "Filled");
        measureSample("hello", "samples/Hello.java", "run");
        measureSample("compare-no-time", "samples/Sieve.java", "compare", "--no-time");
        measureSample("compare-timed", "samples/Sieve.java", "compare");
        List<double[]> rows = new ArrayList<>();
        for (String workload : workloads) {
            if (isSelected("short-" + getSimpleName(workload))) {
                rows.add(measureWorkload("short-" + getSimpleName(workload), workload, SHORT_MILLIS));
            }
        }
        if (rows.size() > 1) {
            double[] means = new double[COLUMN_COUNT];
            Arrays.setAll(
                    means,
                    column -> StatUtils.geometricMean(
                            rows.stream().mapToDouble(row -> row[column]).toArray()));
            printRow("geometric mean", means);
        }
        String longRow = "long-" + getSimpleName(workloads.getFirst());
        if (isSelected(longRow)) {
            measureWorkload(longRow, workloads.getFirst(), LONG_MILLIS);
        }
    }

    private void measureSample(String name, String source, String... command) throws Exception {
        if (isSelected(name)) {
            measureRow(name, List.of(JAVA), List.of(command), List.of(source));
        }
    }

    /** Sizes the workload to {@code millis} of {@code java -Xint}. */
    private double[] measureWorkload(String name, String workload, int millis) throws Exception {
        Path runnerClasses = Path.of(WorkloadRunner.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> peer = List.of(JAVA, "-Xint");
        List<String> program = List.of(
                "-cp", classPath + File.pathSeparator + runnerClasses, WorkloadRunner.class.getName(), workload);
        String callCount = execute(concat(peer, program, List.of("millis", String.valueOf(millis))), Map.of())
                .output()
                .strip();
        return measureRow(name, peer, List.of("run"), concat(program, List.of("calls", callCount)));
    }

    /** The median seconds of each column. The columns alternate, so that temporary load affects all. */
    private double[] measureRow(String name, List<String> peer, List<String> command, List<String> program)
            throws Exception {
        List<String> twinvm = concat(List.of(launcher), command, program);
        double[][] seconds = new double[COLUMN_COUNT][runCount];
        for (int run = 0; run < runCount; run++) {
            try (TemporaryDirectory directory = new TemporaryDirectory()) {
                Map<String, String> trained = selectCache(linkTrainedCache(directory.resolve("trained")));
                // A class sharing option, even the default, makes the launcher neither use nor create an AOT cache.
                Map<String, String> empty = Map.of(
                        CacheDirectory.LOCATION_VARIABLE,
                        directory.resolve("empty").toString(),
                        "TWINVM_OPTS",
                        System.getenv().getOrDefault("TWINVM_OPTS", "") + " -Xshare:auto");
                List<Result> results = List.of(
                        execute(concat(peer, program), Map.of()),
                        execute(twinvm, empty),
                        execute(twinvm, trained),
                        execute(twinvm, trained));
                for (int column = 0; column < COLUMN_COUNT; column++) {
                    if (!results.get(column)
                            .output()
                            .contains(results.getFirst().output())) {
                        throw new IllegalStateException(twinvm + " did not print its peer's output");
                    }
                    seconds[column][run] = results.get(column).seconds();
                }
            }
        }
        double[] medians = Stream.of(seconds)
                .mapToDouble(times -> StatUtils.percentile(times, 50))
                .toArray();
        printRow(name, medians);
        return medians;
    }

    /** Fills {@code cacheHome} with what {@code twinvm aot} left. An entry is never written in place, so links suffice. */
    private Path linkTrainedCache(Path cacheHome) throws IOException {
        Path directory = CacheDirectory.open(cacheHome.resolve("twinvm")).getPath();
        for (Path file : FilePaths.listFiles(trainedCache.resolve("twinvm"), null, 1)) {
            Files.createLink(directory.resolve(file.getFileName()), file);
        }
        return cacheHome;
    }

    private static Map<String, String> selectCache(Path cacheHome) {
        return Map.of(CacheDirectory.LOCATION_VARIABLE, cacheHome.toString());
    }

    private static Result execute(List<String> command, Map<String, String> environment) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(environment);
        long start = System.nanoTime();
        Process process = builder.start();
        String output = process.inputReader().readAllAsString();
        if (process.waitFor() != 0) {
            throw new IOException(command + " exited with status " + process.exitValue());
        }
        return new Result((System.nanoTime() - start) / 1e9, output);
    }

    private static void printRow(String name, double[] seconds) {
        double peer = seconds[0];
        System.out.printf(
                "%-20s %8.2f %8.2f %8.2f %8.2f%n", name, peer, seconds[1] / peer, seconds[2] / peer, seconds[3] / peer);
    }

    private boolean isSelected(String rowName) {
        return selection.matcher(rowName).find();
    }

    private static String getSimpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    @SafeVarargs
    private static List<String> concat(List<String>... parts) {
        return Stream.of(parts).flatMap(List::stream).toList();
    }
}
