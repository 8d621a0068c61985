package twinvm.cli;

import java.util.ListResourceBundle;
import java.util.Locale;
import java.util.function.Function;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import twinvm.lecture.Language;
import twinvm.workbench.text.EnumNames;
import twinvm.workbench.text.ReportFormat;

/** {@code --lang}, for every command with localized output. */
final class LanguageOption {
    private static final String NAME = "--lang";

    @Option(
            names = NAME,
            paramLabel = "en|zh",
            description = "English or Simplified Chinese. A page holds both and opens in this one. Default: en.")
    Language selected = Language.EN;

    /** Selects the language of {@code terminal} and of the help, if the parsed subcommand has {@code --lang}. */
    static void apply(ParseResult parsed, Terminal terminal) {
        ParseResult subcommand = parsed.subcommand();
        if (subcommand != null && subcommand.hasMatchedOption(NAME)) {
            terminal.setLanguage(subcommand.matchedOptionValue(NAME, Language.EN));
            if (subcommand.isUsageHelpRequested()) {
                localizeHelp(subcommand.commandSpec(), terminal);
            }
        }
    }

    /** Selects the language of a usage error, which may have ended the parsing before {@code --lang}. */
    static void applyUnparsed(CommandSpec command, String[] arguments, Terminal terminal) {
        String line = String.join("=", arguments).toLowerCase(Locale.ROOT) + "=";
        for (Language language : Language.values()) {
            if (command.findOption(NAME) != null && line.contains(NAME + "=" + language.getCode() + "=")) {
                terminal.setLanguage(language);
            }
        }
    }

    private static void localizeHelp(CommandSpec command, Terminal terminal) {
        Function<String[], String> localize =
                lines -> terminal.localize(String.join("\n", lines).replace("%n", "\n"));
        Object[][] descriptions = command.args().stream()
                .map(argument -> new Object[] {getBundleKey(argument), localize.apply(argument.description())})
                .toArray(Object[][]::new);
        UsageMessageSpec usage = command.usageMessage();
        usage.synopsisHeading(terminal.localize(usage.synopsisHeading()))
                .description(localize.apply(usage.description()))
                .footer(localize.apply(usage.footer()));
        command.resourceBundle(new ListResourceBundle() {
            @Override
            protected Object[][] getContents() {
                return descriptions;
            }
        });
    }

    /** Returns the key under which picocli looks up the description of {@code argument}. */
    private static String getBundleKey(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? option.longestName().replaceFirst("^-+", "")
                : argument.paramLabel() + "[" + ((PositionalParamSpec) argument).index() + "]";
    }

    /** JSON and CSV are read by programs, and are never translated. */
    void warnIfUnused(ReportFormat format, ExecutionOptions options, Terminal terminal) {
        if (format == ReportFormat.JSON || format == ReportFormat.CSV) {
            options.warnOfUnusedOptions(terminal, "with --format " + EnumNames.toCamelCase(format), NAME::equals);
        }
    }
}
