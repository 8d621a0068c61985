package twinvm.workbench.report;

import java.util.ArrayList;
import java.util.List;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.text.NumberFormats;

/** Reports why a run was stopped, its counts, and its thread dump. */
public final class StopReport {
    private static final int LINES_AT_EACH_END = 8;
    private static final int MAX_LINES = 200;

    private StopReport() {}

    /** A sentence and a thread dump. */
    public static String of(Run run, Stop stop) {
        StringBuilder text = new StringBuilder("The guest was " + describeCause(stop) + " on "
                + run.configuration().label());
        if (run.total().instructions() > 0) {
            text.append(" after " + NumberFormats.formatQuantity(run.total().instructions(), "instruction") + " (")
                    .append(NumberFormats.formatCount(run.app().instructions()) + " in the application) and ");
        } else {
            text.append(" after ");
        }
        text.append(NumberFormats.formatQuantity(run.heap().allocations(), "allocation"))
                .append(run.total().instructions() > 0 ? ".\n" : "; instructions were not being counted.\n");
        abbreviateDump(stop.stack()).forEach(line -> text.append(line).append('\n'));
        return text.toString();
    }

    /** Keeps the first threads, and both ends of each stack: the program's own frames are often at the bottom. */
    private static List<String> abbreviateDump(List<String> dump) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (start < dump.size() && lines.size() < MAX_LINES) {
            int end = start + 1;
            while (end < dump.size() && dump.get(end).startsWith("\t")) {
                end++;
            }
            if (end - start > 2 * LINES_AT_EACH_END + 1) {
                lines.addAll(dump.subList(start, start + LINES_AT_EACH_END));
                lines.add("\t... " + NumberFormats.formatCount(end - start - 2 * LINES_AT_EACH_END) + " more");
                start = end - LINES_AT_EACH_END;
            }
            lines.addAll(dump.subList(start, end));
            start = end;
        }
        if (start < dump.size()) {
            lines.add("... and more threads");
        }
        return lines;
    }

    static String describeCause(Stop stop) {
        return switch (stop.reason()) {
            case INSTRUCTION_LIMIT -> "stopped by --max-instructions";
            case TIMEOUT -> "stopped by --timeout";
            case INTERRUPT -> "interrupted";
            case DEADLOCK -> "deadlocked";
        };
    }
}
