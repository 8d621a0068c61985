package twinvm.cli;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;
import twinvm.workbench.InputException;
import twinvm.workbench.program.SourceText;

/** Reads the file of {@code --workloads}. Each line is {@code NAME [options] PROGRAM [ARGS...]}. */
final class WorkloadFile {
    /** A word, a comment, or the start of a malformed word. There are no escapes, so a Windows path needs none. */
    private static final Pattern TOKEN =
            Pattern.compile("(?<comment>#.*)|(?<word>\"[^\"]*\"|'[^']*'|[^\\s\"']+)(?=\\s|\\z)|\\S", Pattern.DOTALL);

    private WorkloadFile() {}

    /** The workloads in order, at least one. {@code encoding} is that of the file, and the default for its programs. */
    static List<Workload> read(Path file, Charset encoding) {
        List<String> lines = SourceText.read(file, encoding).lines().toList();
        List<Workload> workloads = new ArrayList<>();
        Map<String, Integer> lineNumberByName = new HashMap<>();
        for (int lineNumber = 1; lineNumber <= lines.size(); lineNumber++) {
            String location = file + ":" + lineNumber;
            List<String> words = splitWords(lines.get(lineNumber - 1), location);
            if (!words.isEmpty()) {
                workloads.add(parseWorkload(words, location, encoding));
                Integer previous = lineNumberByName.put(words.getFirst(), lineNumber);
                if (previous != null) {
                    throw new InputException(
                            location + ": the name " + words.getFirst() + " is already used on line " + previous);
                }
            }
        }
        if (workloads.isEmpty()) {
            throw new InputException(file + ": the file lists no workload");
        }
        return workloads;
    }

    private static List<String> splitWords(String line, String location) {
        List<String> words = new ArrayList<>();
        Matcher token = TOKEN.matcher(line);
        while (token.find() && token.group("comment") == null) {
            String word = token.group("word");
            if (word == null) {
                throw new InputException(location + ": a quote is not closed, or does not enclose a whole word");
            }
            words.add(word.startsWith("\"") || word.startsWith("'") ? word.substring(1, word.length() - 1) : word);
        }
        return words;
    }

    private static Workload parseWorkload(List<String> words, String location, Charset encoding) {
        String name = words.getFirst();
        if (name.isBlank() || name.startsWith("-")) {
            throw new InputException(location + ": the line must start with the workload's name");
        }
        ProgramOptions options = new ProgramOptions();
        options.encoding = encoding;
        try {
            Commands.applyParserSettings(new CommandLine(options))
                    .setStopAtPositional(true)
                    .parseArgs(words.stream().skip(1).toArray(String[]::new));
        } catch (UnmatchedArgumentException e) {
            throw new InputException(location + ": " + e.getUnmatched().getFirst() + " is not an option of a workload");
        } catch (ParameterException e) {
            throw new InputException(location + ": " + e.getMessage());
        }
        if (!options.isGiven()) {
            throw new InputException(location + ": the workload " + name + " has no PROGRAM");
        }
        return new Workload(name, location, options);
    }
}
