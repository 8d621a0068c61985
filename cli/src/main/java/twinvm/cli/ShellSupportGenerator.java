package twinvm.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Run by the build: writes the archive's completion script and man pages from picocli's model of the commands. */
public final class ShellSupportGenerator {
    private ShellSupportGenerator() {}

    /** Writes under the directory {@code args[0]}, laid out like {@code /usr/share}. */
    public static void main(String[] args) throws IOException {
        CommandLine twinvm = Commands.createModel(Terminal.ofProcess());
        Path completions = Files.createDirectories(Path.of(args[0], "bash-completion", "completions"));
        Files.writeString(completions.resolve("twinvm"), AutoComplete.bash("twinvm", twinvm));
        Path pages = Files.createDirectories(Path.of(args[0], "man", "man1"));
        writeManPage(pages, twinvm.getCommandSpec());
        for (CommandLine subcommand : twinvm.getSubcommands().values()) {
            writeManPage(pages, subcommand.getCommandSpec());
        }
    }

    private static void writeManPage(Path directory, CommandSpec command) throws IOException {
        String name = command.qualifiedName("-");
        Help help = new Help(command, Help.defaultColorScheme(Help.Ansi.OFF));
        StringBuilder page = new StringBuilder(".TH " + name.toUpperCase(Locale.ROOT) + " 1\n")
                .append(".SH NAME\n" + name + " \\- "
                        + escapeRoff(command.usageMessage().description()))
                .append(".SH SYNOPSIS\n.nf\n" + escapeRoff(help.synopsis(0)) + ".fi\n");
        if (!command.subcommands().isEmpty()) {
            page.append(".SH COMMANDS\n");
            command.subcommands()
                    .forEach((commandName, subcommand) -> page.append(formatEntry(
                            commandName,
                            subcommand.getCommandSpec().usageMessage().description())));
        }
        page.append(".SH OPTIONS\n");
        for (ArgSpec argument : command.args()) {
            if (!argument.hidden()) {
                page.append(formatEntry(formatTerm(argument), argument.description()));
            }
        }
        page.append(".SH USAGE\n.nf\n" + escapeRoff(help.footer().strip()) + ".fi\n");
        Files.writeString(directory.resolve(name + ".1"), page);
    }

    private static String formatTerm(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            return String.join(", ", option.names()) + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
        }
        return argument.paramLabel();
    }

    private static String formatEntry(String term, String[] description) {
        return ".TP\n.B " + escapeRoff(term) + escapeRoff(description);
    }

    /** Each line starts with a zero-width escape, so that a leading dot is no request. */
    private static String escapeRoff(String... paragraphs) {
        return String.join("\n", paragraphs)
                .lines()
                .map(line -> "\\&" + line.replace("\\", "\\e").replace("-", "\\-") + "\n")
                .collect(Collectors.joining());
    }
}
