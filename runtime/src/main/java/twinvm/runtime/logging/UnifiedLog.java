package twinvm.runtime.logging;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.flags.InvalidFlagException;
import twinvm.runtime.logging.LogConfiguration.Decorator;

/** HotSpot's unified logging: {@code [0.046s][info][gc] message}, written to the outputs that {@code -Xlog} selects. */
public final class UnifiedLog implements AutoCloseable {
    private static final class Output {
        final String flag;
        final @Nullable LogFile file;
        final PrintStream stream;
        final Set<LogTopic> topics = EnumSet.noneOf(LogTopic.class);
        /** HotSpot pads each decoration to the widest so far. */
        final Map<Decorator, Integer> widths = new EnumMap<>(Decorator.class);

        Set<Decorator> decorators;

        /** If {@code configuration} names a file, {@code stream} receives only its write errors. */
        Output(LogConfiguration configuration, PrintStream stream) {
            flag = configuration.flag();
            file = configuration.file() == null ? null : new LogFile(configuration.file());
            decorators = configuration.decorators();
            this.stream = stream;
        }

        void writeLine(String line) {
            if (file == null) {
                stream.println(line);
                return;
            }
            try {
                file.writeLine(line);
            } catch (IOException e) {
                reportFailure(e);
            }
        }

        /** As on HotSpot, the program continues without the log. */
        void reportFailure(IOException cause) {
            topics.clear();
            stream.println(flag + ": cannot write the log: " + OutputFiles.describeFailure(cause));
        }
    }

    private final Map<String, Output> outputs = new LinkedHashMap<>();
    private final PrintStream out;
    private final PrintStream err;
    private final long startNanos = System.nanoTime();

    public UnifiedLog(List<LogConfiguration> configurations, PrintStream out, PrintStream err) {
        this.out = out;
        this.err = err;
        for (LogConfiguration configuration : configurations) {
            configure(configuration).decorators = configuration.decorators();
        }
    }

    /** The stream of the output {@code stdout}. */
    public PrintStream getStandardOutput() {
        return out;
    }

    private Output configure(LogConfiguration configuration) {
        Output output = outputs.computeIfAbsent(
                configuration.output(), name -> new Output(configuration, name.equals("stdout") ? out : err));
        configuration.topics().forEach((topic, enabled) -> {
            if (enabled) {
                output.topics.add(topic);
            } else {
                output.topics.remove(topic);
            }
        });
        return output;
    }

    /** Turns a topic on or off on standard output, as a management bean's {@code setVerbose} does. */
    public void setVerbose(LogTopic topic, boolean verbose) {
        configure(LogConfiguration.parse("-Xlog:" + topic.getTags().replace(',', '+') + (verbose ? "=info" : "=off")));
    }

    public boolean isVerbose(LogTopic topic) {
        Output output = outputs.get("stdout");
        return output != null && output.topics.contains(topic);
    }

    /**
     * Creates the log files and rotates older ones. Call it once; until then no file is modified.
     *
     * @param pathCheck first receives each path that a log may write or replace, and throws to prevent that
     * @throws InvalidFlagException if a file cannot be written
     */
    public void openFiles(Consumer<Path> pathCheck) {
        for (Output output : outputs.values()) {
            if (output.file != null) {
                output.file.getPaths().forEach(pathCheck);
            }
        }
        for (Output output : outputs.values()) {
            try {
                if (output.file != null) {
                    output.file.open();
                }
            } catch (IOException e) {
                throw new InvalidFlagException(output.flag, "cannot write the log: " + OutputFiles.describeFailure(e));
            }
        }
    }

    public boolean isEnabled(LogTopic topic) {
        for (Output output : outputs.values()) {
            if (output.topics.contains(topic)) {
                return true;
            }
        }
        return false;
    }

    public void print(LogTopic topic, String format, Object... arguments) {
        for (Output output : outputs.values()) {
            if (output.topics.contains(topic)) {
                output.writeLine(formatDecorations(output, topic) + String.format(Locale.ROOT, format, arguments));
            }
        }
    }

    /** Prints {@code line} without decorations, for a log in another VM's format. */
    public void printUndecorated(LogTopic topic, String line) {
        for (Output output : outputs.values()) {
            if (output.topics.contains(topic)) {
                output.writeLine(line);
            }
        }
    }

    private String formatDecorations(Output output, LogTopic topic) {
        StringBuilder line = new StringBuilder();
        for (Decorator decorator : output.decorators) {
            String text = formatDecoration(decorator, topic);
            int width = output.widths.merge(decorator, text.length(), Math::max);
            line.append('[')
                    .append(text)
                    .append(" ".repeat(width - text.length()))
                    .append(']');
        }
        return line.isEmpty() ? "" : line + " ";
    }

    private String formatDecoration(Decorator decorator, LogTopic topic) {
        long nanos = System.nanoTime() - startNanos;
        return switch (decorator) {
            case TIME -> formatCurrentTime(ZoneId.systemDefault());
            case UTCTIME -> formatCurrentTime(ZoneOffset.UTC);
            case UPTIME -> String.format(Locale.ROOT, "%.3fs", nanos / 1e9);
            case TIMEMILLIS -> System.currentTimeMillis() + "ms";
            case UPTIMEMILLIS -> nanos / 1_000_000 + "ms";
            case TIMENANOS -> System.nanoTime() + "ns";
            case HOSTNAME -> OutputFiles.getHostName();
            case TID -> Long.toString(Thread.currentThread().threadId());
            case UPTIMENANOS -> nanos + "ns";
            case PID -> Long.toString(ProcessHandle.current().pid());
            case LEVEL -> topic.getLevel().name().toLowerCase(Locale.ROOT);
            case TAGS -> topic.getTags();
        };
    }

    private static String formatCurrentTime(ZoneId zone) {
        return OffsetDateTime.now(zone).format(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT));
    }

    @Override
    public void close() {
        for (Output output : outputs.values()) {
            try {
                if (output.file != null) {
                    output.file.close();
                }
            } catch (IOException e) {
                output.reportFailure(e);
            }
            output.stream.flush();
        }
    }
}
