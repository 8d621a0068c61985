package twinvm.cli;

import java.util.Collection;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.UnmatchedArgumentException;
import twinvm.workbench.text.NameSuggester;

/** Suggests a command or option for a mistyped one. picocli's own suggestions compare only bigrams. */
final class CommandSuggester {
    private CommandSuggester() {}

    static Optional<String> findSuggestion(UnmatchedArgumentException error) {
        CommandSpec command = error.getCommandLine().getCommandSpec();
        return error.getUnmatched().stream().findFirst().flatMap(input -> {
            if (command.parent() == null && input.indexOf('.') > 0) {
                return Optional.of("'twinvm compare " + input + "'");
            }
            Collection<String> names = input.startsWith("-")
                    ? command.optionsMap().keySet()
                    : command.subcommands().keySet();
            return NameSuggester.findNearest(input.split("=", 2)[0], names);
        });
    }
}
