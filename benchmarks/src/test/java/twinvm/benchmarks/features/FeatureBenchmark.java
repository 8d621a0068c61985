package twinvm.benchmarks.features;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs the selected rows under {@code java -Xint} and twinvm, compares their results, and prints the worst ratio first. */
public final class FeatureBenchmark {
    private static final String USAGE =
            "usage: FeatureBenchmark [--whole-process] [--millis N] [--launcher COMMAND] [ROW_REGEX]";
    private static final Pattern RESULT_LINE = Pattern.compile("(\\S+) (\\d+) (-?\\d+) (\\d+)");
    private static final List<String> PEER =
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xint");

    /** In a shared process, the runs before the last warm twinvm up. */
    private static final int WARM_RUN_COUNT = 3;

    private record Result(String name, int count, long checksum, long nanos) {
        double getNanosPerIteration() {
            return (double) nanos / count;
        }
    }

    private List<String> launcher = List.of("./twinvm", "run");
    private boolean wholeProcess;
    private int millis;
    private Pattern selection = Pattern.compile("");

    private FeatureBenchmark(String[] args) {
        for (int i = 0; i < args.length; i++) {
            switch (args[i]) {
                case "--whole-process" -> wholeProcess = true;
                case "--millis" -> millis = Integer.parseInt(args[++i]);
                case "--launcher" -> launcher = List.of(args[++i].split(" +"));
                case String option when option.startsWith("--") -> throw new IllegalArgumentException(USAGE);
                default -> selection = Pattern.compile(args[i]);
            }
        }
        if (millis == 0) {
            millis = wholeProcess ? 2000 : 100;
        }
    }

    public static void main(String[] args) throws Exception {
        System.exit(new FeatureBenchmark(args).run() ? 0 : 1);
    }

    /** Returns whether all checksums agree. */
    private boolean run() throws Exception {
        List<String> names = Catalog.createRows().keySet().stream()
                .filter(selection.asPredicate())
                .toList();
        Map<String, Result> peer = launch(PEER, 1, names);
        List<String> sizedRows =
                names.stream().map(name -> name + "=" + peer.get(name).count()).toList();
        if (!wholeProcess) {
            return report(peer, launch(launcher, WARM_RUN_COUNT, sizedRows));
        }
        Map<String, Result> results = new HashMap<>();
        for (String row : sizedRows) {
            peer.putAll(launchAlone(PEER, row));
            results.putAll(launchAlone(launcher, row));
            String name = row.split("=")[0];
            System.err.printf(
                    "%s: %d ms, -Xint %d ms%n",
                    row, results.get(name).nanos() / 1_000_000, peer.get(name).nanos() / 1_000_000);
        }
        return report(peer, results);
    }

    /** Replaces the row's time with the CPU time of its process, start-up and compiler threads included. */
    private Map<String, Result> launchAlone(List<String> command, String row) throws Exception {
        long before = readChildCpuNanos();
        Result result = launch(command, 1, List.of(row)).values().iterator().next();
        long nanos = readChildCpuNanos() - before;
        return Map.of(result.name(), new Result(result.name(), result.count(), result.checksum(), nanos));
    }

    /** The {@code cutime} and {@code cstime} of Linux's proc(5). Java reports no CPU time for a terminated process. */
    private static long readChildCpuNanos() throws IOException {
        String status = Files.readString(Path.of("/proc/self/stat"));
        String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ");
        return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) * 10_000_000;
    }

    private Map<String, Result> launch(List<String> vmCommand, int runCount, List<String> rows) throws Exception {
        URL classes = FeatureRunner.class.getProtectionDomain().getCodeSource().getLocation();
        List<String> command = new ArrayList<>(vmCommand);
        command.addAll(List.of("-cp", Path.of(classes.toURI()).toString(), FeatureRunner.class.getName()));
        command.addAll(List.of(String.valueOf(millis), String.valueOf(runCount)));
        command.addAll(rows);
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        Map<String, Result> results = new HashMap<>();
        process.errorReader().lines().forEach(line -> {
            Matcher fields = RESULT_LINE.matcher(line);
            if (fields.matches()) {
                results.put(
                        fields.group(1),
                        new Result(
                                fields.group(1),
                                Integer.parseInt(fields.group(2)),
                                Long.parseLong(fields.group(3)),
                                Long.parseLong(fields.group(4))));
            } else {
                System.err.println(line);
            }
        });
        if (process.waitFor() != 0) {
            throw new IOException(vmCommand + " exited with status " + process.exitValue() + " in row "
                    + rows.get(Math.min(results.size(), rows.size() - 1)));
        }
        return results;
    }

    /** The growth of a scaling row is its time as a multiple of twinvm's without the unrelated state. */
    private static boolean report(Map<String, Result> peer, Map<String, Result> results) {
        ToDoubleFunction<Result> ratio =
                result -> (double) result.nanos() / peer.get(result.name()).nanos();
        boolean allAgree = true;
        System.out.printf("%-40s %7s %12s %12s %7s%n", "Row", "Ratio", "twinvm ns", "-Xint ns", "Growth");
        for (Result result : results.values().stream()
                .sorted(Comparator.comparingDouble(ratio).reversed())
                .toList()) {
            Result expected = peer.get(result.name());
            Result base = results.getOrDefault(result.name().split(Pattern.quote(Catalog.STATE_SEPARATOR))[0], result);
            boolean agrees = result.checksum() == expected.checksum();
            allAgree &= agrees;
            System.out.printf(
                    "%-40s %7.2f %12.0f %12.0f%s%s%n",
                    result.name(),
                    ratio.applyAsDouble(result),
                    result.getNanosPerIteration(),
                    expected.getNanosPerIteration(),
                    base == result
                            ? ""
                            : " %7.2f".formatted(result.getNanosPerIteration() / base.getNanosPerIteration()),
                    agrees ? "" : "  WRONG RESULT");
        }
        return allAgree;
    }
}
