package twinvm.runtime.logging;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.flags.Flag;
import twinvm.runtime.flags.FlagSet;
import twinvm.runtime.flags.InvalidFlagException;

/**
 * One flag of the form {@code -Xlog[:selections[:output[:decorators[:output-options]]]]}.
 *
 * @param topics whether each topic that the selections match is turned on or off
 * @param output {@code stdout}, {@code stderr}, or {@code file=} and a name
 */
public record LogConfiguration(
        String flag,
        Map<LogTopic, Boolean> topics,
        String output,
        LogFile.@Nullable Options file,
        Set<Decorator> decorators) {
    /** The bracketed prefixes of a message, in the order in which HotSpot prints them. */
    enum Decorator {
        TIME("t"),
        UTCTIME("utc"),
        UPTIME("u"),
        TIMEMILLIS("tm"),
        UPTIMEMILLIS("um"),
        TIMENANOS("tn"),
        UPTIMENANOS("un"),
        HOSTNAME("hn"),
        PID("p"),
        TID("ti"),
        LEVEL("l"),
        TAGS("tg");

        private final String abbreviation;

        Decorator(String abbreviation) {
            this.abbreviation = abbreviation;
        }
    }

    /** A colon that is neither within quotation marks nor part of a Windows drive such as {@code C:\}. */
    private static final String SEPARATOR = ":(?!\\\\)(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)";

    public static LogConfiguration parse(String flag) {
        String[] parts = Arrays.copyOf(flag.split(SEPARATOR), 6);
        if (!parts[0].equals("-Xlog") || parts[5] != null) {
            throw new InvalidFlagException(
                    flag, "expected -Xlog:selections[:output[:decorators[:output-options]]], such as -Xlog:gc");
        }
        Arrays.setAll(parts, index -> Objects.requireNonNullElse(parts[index], ""));
        return of(flag, parts[1], parts[2].replace("\"", ""), parts[3], parts[4]);
    }

    /** An empty part takes HotSpot's default. */
    public static LogConfiguration of(
            String flag, String selections, String output, String decorators, String outputOptions) {
        Map<LogTopic, Boolean> topics = new EnumMap<>(LogTopic.class);
        for (String selection : (selections.isEmpty() ? "all" : selections).split(",", -1)) {
            parseSelection(flag, selection.toLowerCase(Locale.ROOT), topics);
        }
        if (List.of("", "stdout", "stderr").contains(output)) {
            if (!outputOptions.isEmpty()) {
                throw new InvalidFlagException(flag, "only a file takes the options " + outputOptions);
            }
            return new LogConfiguration(
                    flag, topics, output.isEmpty() ? "stdout" : output, null, parseDecorators(flag, decorators));
        }
        String name = output.startsWith("file=") ? output.substring("file=".length()) : output;
        LogFile.Options file = parseFileOptions(flag, OutputFiles.expandPath(flag, name), outputOptions);
        return new LogConfiguration(flag, topics, "file=" + name, file, parseDecorators(flag, decorators));
    }

    private static LogFile.Options parseFileOptions(String flag, Path path, String outputOptions) {
        FlagSet options = new FlagSet();
        for (String option : outputOptions.isEmpty() ? new String[0] : outputOptions.split(",", -1)) {
            String[] parts = option.split("=", 2);
            options.put(parts[0], new Flag(flag, parts.length == 1 ? "" : parts[1]));
        }
        int fileCount = options.takeInt("filecount", 0, LogFile.MAX_FILE_COUNT, LogFile.DEFAULT_FILE_COUNT);
        long fileSize = options.takeBytes("filesize", 0, LogFile.DEFAULT_FILE_SIZE);
        // No message has more than one line.
        options.take("foldmultilines");
        options.rejectRemaining("the output options are filecount, filesize and foldmultilines");
        return new LogFile.Options(path, fileCount, fileSize);
    }

    private static void parseSelection(String flag, String selection, Map<LogTopic, Boolean> topics) {
        String[] parts = selection.split("=", 2);
        LogTopic.Level level =
                parts.length == 1 ? LogTopic.Level.INFO : parseEnum(flag, LogTopic.Level.class, parts[1]);
        boolean all = parts[0].equals("all");
        boolean wildcard = parts[0].endsWith("*");
        List<String> tags = List.of(parts[0].replace("*", "").split("\\+", -1));
        boolean matched = false;
        for (LogTopic topic : LogTopic.values()) {
            if (all || topic.matches(tags, wildcard)) {
                topics.put(topic, topic.getLevel().compareTo(level) >= 0);
                matched = true;
            }
        }
        if (!matched) {
            throw new InvalidFlagException(
                    flag, "twinvm logs nothing for '" + parts[0] + "'; try gc, gc*, gc+age=trace or class+load");
        }
    }

    private static Set<Decorator> parseDecorators(String flag, String names) {
        Set<Decorator> decorators = EnumSet.noneOf(Decorator.class);
        if (!names.equals("none")) {
            for (String name : (names.isEmpty() ? "uptime,level,tags" : names).split(",", -1)) {
                decorators.add(Arrays.stream(Decorator.values())
                        .filter(decorator -> decorator.abbreviation.equals(name))
                        .findFirst()
                        .orElseGet(() -> parseEnum(flag, Decorator.class, name)));
            }
        }
        return decorators;
    }

    private static <E extends Enum<E>> E parseEnum(String flag, Class<E> type, String name) {
        try {
            return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            String choices = EnumSet.allOf(type).toString().toLowerCase(Locale.ROOT);
            throw new InvalidFlagException(flag, "'" + name + "' is not one of " + choices);
        }
    }
}
