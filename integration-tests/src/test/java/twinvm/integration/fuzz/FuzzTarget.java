package twinvm.integration.fuzz;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import twinvm.workbench.Configuration;
import twinvm.workbench.Program;
import twinvm.workbench.Workbench;

/** A way of running a batch, which must print what HotSpot printed. */
record FuzzTarget(String name, Runner runner) {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Pattern METHOD = Pattern.compile("\\.m(\\d+)\\(");

    @FunctionalInterface
    interface Runner {
        void run(Path classes, PrintStream out) throws IOException;
    }

    /** The number of a failing method, and the line that it printed. */
    record Difference(int number, String line) {
        String describe(FuzzTarget target, MethodBatch batch) {
            return "HotSpot: " + batch.expected().get(number) + "\n" + target.name() + ": " + line;
        }
    }

    static FuzzTarget of(Configuration configuration, String... flags) {
        String name =
                String.join(" ", configuration.label(), configuration.dispatch().name(), String.join(" ", flags));
        return new FuzzTarget(name.strip(), (classes, out) -> run(classes, out, configuration, flags));
    }

    static void run(Path classPath, PrintStream out, Configuration configuration, String... flags) {
        try (Program program = Program.opener()
                .classPath(classPath.toString())
                .mainClass(MethodBatch.MAIN)
                .open()) {
            new Workbench(program)
                    .flags(flags)
                    .timeout(TIMEOUT)
                    .output(out, out)
                    .run(configuration);
        }
    }

    /** A crash of the VM is attributed to the method that it names, or else to the first whose line is missing. */
    Optional<Difference> findFirstDifference(MethodBatch batch) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(output, true, StandardCharsets.UTF_8);
        try {
            runner.run(batch.classes(), out);
        } catch (RuntimeException | AssertionError crash) {
            Matcher named = METHOD.matcher(crash.toString());
            if (named.find()) {
                return Optional.of(new Difference(Integer.parseInt(named.group(1)), crash.toString()));
            }
            out.println(crash + " at "
                    + Arrays.stream(crash.getStackTrace()).limit(4).toList());
        }
        Iterator<String> lines = output.toString(StandardCharsets.UTF_8).lines().iterator();
        for (int number = 0; number < batch.expected().size(); number++) {
            String line = lines.hasNext() ? lines.next() : "(nothing)";
            if (!line.equals(batch.expected().get(number))) {
                return Optional.of(new Difference(number, line));
            }
        }
        return Optional.empty();
    }
}
