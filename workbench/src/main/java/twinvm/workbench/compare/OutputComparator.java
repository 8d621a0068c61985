package twinvm.workbench.compare;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.workbench.Comparison.Disagreement;
import twinvm.workbench.Comparison.HostCheck;
import twinvm.workbench.Comparison.Side;
import twinvm.workbench.host.HostRun;
import twinvm.workbench.program.OpenProgram;
import twinvm.workbench.run.RunSettings;

/** Finds the first difference between two runs, and the source of nondeterminism that may explain it. */
final class OutputComparator {
    private static final String HOST = "java";
    private static final String STANDARD_OUTPUT = "standard output";
    private static final Pattern IDENTITY_HASH = Pattern.compile("@\\p{XDigit}{1,8}\\b");

    /** The host JVM cannot replay these inputs, and must not repeat these side effects. */
    private static final Set<NondeterminismSource> UNREPEATABLE =
            Set.of(NondeterminismSource.CLOCK, NondeterminismSource.ENTROPY, NondeterminismSource.FILE_CHANGES);

    /** These are identical on all of twinvm's VMs, but differ on the host JVM. */
    private static final Set<NondeterminismSource> HOST_DEPENDENT =
            Set.of(NondeterminismSource.THREADS, NondeterminismSource.IDENTITY_HASHES, NondeterminismSource.PROCESSORS);

    private final ReplaySession session;
    private final RunSettings settings;
    private final Consumer<String> progress;

    OutputComparator(ReplaySession session, RunSettings settings, Consumer<String> progress) {
        this.session = session;
        this.settings = settings;
        this.progress = progress;
    }

    /** Compares each run with the first. A run that was stopped has no result to compare. */
    @Nullable
    Disagreement findFirstDisagreement(List<CapturedRun> columns) {
        CapturedRun baseline = columns.getFirst();
        for (CapturedRun other : columns.subList(1, columns.size())) {
            Disagreement found =
                    baseline.run().isCutShort() || other.run().isCutShort() ? null : compareRuns(baseline, other);
            if (found != null
                    && other.column().program().isDalvik()
                    && !baseline.column().program().isDalvik()) {
                found = compareWithoutNullMessages(baseline, other);
            }
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Dex code has ART's messages for null pointer exceptions, which is no difference between compilers. */
    private @Nullable Disagreement compareWithoutNullMessages(CapturedRun first, CapturedRun second) {
        RunSettings withoutMessages = settings.withFlag("-XX:-ShowCodeDetailsInExceptionMessages");
        CapturedRun repeatedFirst = session.repeatRun(first, withoutMessages, 0);
        CapturedRun repeatedSecond = session.repeatRun(second, withoutMessages, 0);
        // If the program wrote a message to a file, both runs depart from the recording in the same way.
        CapturedRun comparable = new CapturedRun(
                repeatedSecond.column(),
                repeatedSecond.run(),
                repeatedSecond.out(),
                repeatedSecond.err(),
                repeatedSecond.nondeterminismSources(),
                Objects.equals(repeatedFirst.divergence(), repeatedSecond.divergence()) ? null : second.divergence());
        return new OutputComparator(session, withoutMessages, progress).compareRuns(repeatedFirst, comparable);
    }

    private @Nullable Disagreement compareRuns(CapturedRun first, CapturedRun second) {
        DisagreementFactory factory =
                new DisagreementFactory(first.getLabel(), second.getLabel(), findLikelyCause(first, second));
        Disagreement found = compareStreams(STANDARD_OUTPUT, CapturedRun::out, first, second, factory);
        if (found == null) {
            found = compareStreams("standard error", CapturedRun::err, first, second, factory);
        }
        if (found == null) {
            found = factory.compareExitStatus(
                    first.run().exitStatus(), second.run().exitStatus());
        }
        return found == null && second.divergence() != null
                ? factory.createDisagreement("use of files", 0, "ran first", second.divergence())
                : found;
    }

    private @Nullable Disagreement compareStreams(
            String subject,
            Function<CapturedRun, OutputCapture> stream,
            CapturedRun first,
            CapturedRun second,
            DisagreementFactory factory) {
        OptionalInt block = stream.apply(first).findFirstDifferingBlock(stream.apply(second));
        if (block.isEmpty()) {
            return null;
        }
        return factory.compareText(
                subject,
                stream.apply(repeatRetainingBlock(block.getAsInt(), first)),
                stream.apply(repeatRetainingBlock(block.getAsInt(), second)));
    }

    private CapturedRun repeatRetainingBlock(int block, CapturedRun run) {
        return block == 0 ? run : session.repeatRun(run, settings, block);
    }

    private static @Nullable String findLikelyCause(CapturedRun first, CapturedRun second) {
        String cause = NondeterminismSource.formatClause(
                Stream.concat(first.nondeterminismSources().stream(), second.nondeterminismSources().stream())
                        .filter(NondeterminismSource::dependsOnVm));
        if (cause == null && second.column().configuration().producer() != null) {
            return "dex code from another compiler has less debug information, which shows in stack traces";
        }
        return cause;
    }

    /** Compares each run with one on the host JVM, unless that would be unsound or repeat a side effect. */
    HostCheck compareWithHost(List<CapturedRun> columns, TeeInputStream input) throws IOException {
        OpenProgram program = columns.getFirst().column().program();
        String skipReason = NondeterminismSource.formatClause(columns.stream()
                .flatMap(column -> column.nondeterminismSources().stream())
                .filter(UNREPEATABLE::contains));
        if (skipReason == null) {
            skipReason = HostRun.findUnsupportedReason(program);
        }
        if (skipReason != null) {
            return new HostCheck(skipReason, null, List.of());
        }
        progress.accept("running on " + HOST);
        HostRun host = new HostRun(program, settings);
        Charset charset = settings.parseFlags().getOutputCharset();
        OutputCapture out = new OutputCapture(0, charset);
        OptionalInt status = host.run(input.getCopyFile(), out, OutputStream.nullOutputStream());
        if (status.isEmpty()) {
            return new HostCheck(HOST + " was stopped before the program ended", null, List.of());
        }
        List<CapturedRun> matching = columns.stream()
                .filter(column -> column.run().exitStatus() == status.getAsInt()
                        && column.out().findFirstDifferingBlock(out).isEmpty())
                .toList();
        List<String> labels = matching.stream().map(CapturedRun::getLabel).toList();
        CapturedRun differing = columns.stream()
                .filter(column -> !matching.contains(column))
                .findFirst()
                .orElse(null);
        if (differing == null) {
            return new HostCheck(null, null, labels);
        }
        DisagreementFactory factory = new DisagreementFactory(differing.getLabel(), HOST, findHostCause(differing));
        int block = differing.out().findFirstDifferingBlock(out).orElse(-1);
        if (block < 0) {
            return new HostCheck(
                    null, factory.compareExitStatus(differing.run().exitStatus(), status.getAsInt()), labels);
        }
        OutputCapture hostBlock = block == 0 ? out : new OutputCapture(block, charset);
        if (block > 0) {
            host.run(input.getCopyFile(), hostBlock, OutputStream.nullOutputStream());
        }
        return new HostCheck(
                null,
                factory.compareText(
                        STANDARD_OUTPUT, repeatRetainingBlock(block, differing).out(), hostBlock),
                labels);
    }

    private static @Nullable String findHostCause(CapturedRun column) {
        return NondeterminismSource.formatClause(column.nondeterminismSources().stream()
                .filter(source -> source.dependsOnVm() || HOST_DEPENDENT.contains(source)));
    }

    /** Creates the disagreements of two labelled runs, which share one likely cause. */
    private record DisagreementFactory(
            String first, String second, @Nullable String likelyCause) {
        Disagreement compareText(String subject, OutputCapture firstValue, OutputCapture secondValue) {
            OutputCapture.Difference difference = firstValue.findDifference(secondValue);
            boolean onlyHashesDiffer =
                    second.equals(HOST) && removeHashes(difference.first()).equals(removeHashes(difference.second()));
            DisagreementFactory explained = onlyHashesDiffer
                    ? new DisagreementFactory(
                            first, second, "the program prints identity hash codes, which each JVM chooses for itself")
                    : this;
            return explained.createDisagreement(subject, difference.line(), difference.first(), difference.second());
        }

        private static String removeHashes(@Nullable String line) {
            return IDENTITY_HASH.matcher(String.valueOf(line)).replaceAll("@");
        }

        @Nullable
        Disagreement compareExitStatus(int firstValue, int secondValue) {
            return firstValue == secondValue
                    ? null
                    : createDisagreement("exit status", 0, Integer.toString(firstValue), Integer.toString(secondValue));
        }

        Disagreement createDisagreement(
                String subject, long line, @Nullable String firstValue, @Nullable String secondValue) {
            return new Disagreement(
                    subject, line, new Side(first, firstValue), new Side(second, secondValue), likelyCause);
        }
    }
}
