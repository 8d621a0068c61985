package twinvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import twinvm.workbench.files.FilePaths;
import twinvm.workbench.host.HostJava;
import twinvm.workbench.run.GuestFlags;

/**
 * Checks the commands that the README, the manual and {@code --help} show. Each must parse. One that works on a sample,
 * or on what an earlier command made of one, must also succeed, or give the status that a comment {@code # exits N}
 * names. Benchmarks take minutes and D8 is not available, so those commands are only parsed.
 */
class DocumentedCommandsTest {
    private static final Pattern COMMAND =
            Pattern.compile("^ *(?:\\$ )?(?:\\./)?twinvm ([^|>#]+)[^#]*(?:#.*?exits (\\d+))?.*");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\S+");

    @Test
    void everyDocumentedCommandSucceeds(@TempDir Path directory) throws IOException {
        Path root = Path.of("..").toAbsolutePath().normalize();
        try (Stream<Path> samples = Files.walk(root.resolve("samples"))) {
            for (Path sample : samples.toList()) {
                Files.copy(sample, directory.resolve(root.relativize(sample)));
            }
        }
        Path log = directory.resolve("log");

        // The commands write into their working directory, which only a new process can have for itself.
        Process process = HostJava.newForkBuilder(List.of(), getClass(), List.of(root.toString()))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();

        assertThat(HostJava.awaitExit(process, Duration.ofMinutes(10)))
                .as("%s", Files.readString(log))
                .hasValue(0);
        assertThat(Files.readString(log))
                .contains("ran: ./twinvm compare samples/Sieve.java")
                .doesNotContain("failed: ");
    }

    /** Tries the commands of the checkout {@code args[0]}, and prints a line for each. */
    public static void main(String[] args) throws IOException {
        Set<List<String>> seen = new HashSet<>();
        for (String line : readDocumentedLines(Path.of(args[0]))) {
            Matcher command = COMMAND.matcher(line);
            if (command.matches() && seen.add(splitArguments(command.group(1)))) {
                int expected = command.group(2) == null ? 0 : Integer.parseInt(command.group(2));
                System.out.println(checkCommand(splitArguments(command.group(1)), expected, line.strip()));
            }
        }
    }

    private static String checkCommand(List<String> words, int expected, String line) {
        try {
            CommandLine.ParseResult parsed =
                    Commands.createModel(Terminal.ofProcess()).parseArgs(words.toArray(String[]::new));
            List<String> unknown = parsed.hasSubcommand() ? parsed.subcommand().unmatched() : List.of();
            if (!unknown.stream().allMatch(GuestFlags::isFlag)) {
                return "failed: " + line + "\nunknown options: " + unknown;
            }
        } catch (CommandLine.ParameterException e) {
            return "failed: " + line + "\n" + e.getMessage();
        }
        boolean hasInput = words.get(0).equals("lesson")
                || words.stream().anyMatch(word -> word.startsWith("samples/"))
                || Files.isRegularFile(Path.of(words.getLast()))
                || words.stream().anyMatch(word -> word.startsWith("java."));
        if (!hasInput || words.contains("bench") || words.contains("--d8")) {
            return "parsed: " + line;
        }
        CommandResult result = CommandResult.of(words.toArray());
        return result.status() == expected ? "ran: " + line : "failed: " + line + "\n" + result;
    }

    private static List<String> readDocumentedLines(Path root) throws IOException {
        List<Path> pages = new ArrayList<>(List.of(root.resolve("README.md")));
        pages.addAll(FilePaths.listFiles(root.resolve("docs"), ".md", 1));
        List<String> lines = new ArrayList<>();
        for (Path page : pages) {
            boolean inShellBlock = false;
            for (String line :
                    Files.readString(page).replace("\\\n", " ").lines().toList()) {
                if (line.startsWith("```")) {
                    inShellBlock = line.equals("```sh") || line.equals("```console");
                } else if (inShellBlock) {
                    lines.add(line);
                }
            }
        }
        for (CommandLine command :
                Commands.createModel(Terminal.ofProcess()).getSubcommands().values()) {
            lines.addAll(List.of(command.getCommandSpec().usageMessage().footer()));
        }
        return lines;
    }

    private static List<String> splitArguments(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 0))
                .toList();
    }
}
