package twinvm.cli;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The list of subcommands, and the rules of parsing that they share. */
@Command(
        name = "twinvm",
        description = "A register-versus-stack VM workbench: one Java program, one runtime, two instruction sets.",
        customSynopsis = "twinvm COMMAND [options] PROGRAM [ARGS...]",
        versionProvider = Commands.Version.class,
        footer = {"%nExamples:", "  twinvm compare samples/Sieve.java", "  twinvm show --help"})
final class Commands {
    private static final int HELP_WIDTH = 100;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version of twinvm and of its host.")
    boolean version;

    private static List<Object> createSubcommands(Terminal terminal) {
        return List.of(
                new CompareCommand(terminal),
                new RunCommand(terminal),
                new ShowCommand(terminal),
                new LoopCommand(terminal),
                new TranslateCommand(terminal),
                new TraceCommand(terminal),
                new BenchCommand(terminal),
                new LessonCommand(terminal),
                new AotCommand(terminal));
    }

    static int execute(Terminal terminal, String... args) {
        if (args.length > 0 && args[0].equals("help")) {
            return args.length == 1 ? execute(terminal, "--help") : execute(terminal, args[1], "--help");
        }
        // Building a subcommand's model is slow, so build only the one that is called.
        List<Object> all = createSubcommands(terminal);
        List<Object> invoked = all.stream()
                .filter(command -> args.length > 0 && getCommandName(command).equals(args[0]))
                .toList();
        CommandLine parser = createParser(terminal, invoked.isEmpty() ? all : invoked);
        if (args.length == 0) {
            parser.usage(parser.getErr());
            return Twinvm.USAGE_ERROR;
        }
        List<String> arguments = new ArrayList<>(List.of(args));
        CommandLine subcommand = parser.getSubcommands().get(args[0]);
        if (subcommand != null) {
            arguments = ArgumentFiles.expand(subcommand.getCommandSpec(), arguments.subList(1, args.length));
            arguments.addFirst(args[0]);
        }
        return parser.execute(arguments.toArray(String[]::new));
    }

    /** The whole command, for the generators of completion scripts and man pages. */
    static CommandLine createModel(Terminal terminal) {
        return createParser(terminal, createSubcommands(terminal));
    }

    private static String getCommandName(Object command) {
        return command.getClass().getAnnotation(Command.class).name();
    }

    private static CommandLine createParser(Terminal terminal, List<Object> subcommands) {
        CommandLine parser = new CommandLine(new Commands());
        // Only the public constructor applies a command's model transformer.
        subcommands.forEach(command -> parser.addSubcommand(new CommandLine(command)));
        applyParserSettings(parser)
                .setOut(new PrintWriter(terminal.getOut(), true))
                .setErr(new PrintWriter(terminal.getErr(), true))
                .setParameterExceptionHandler((error, args) -> reportUsageError(terminal, error, args))
                .setExecutionStrategy(parsed -> {
                    LanguageOption.apply(parsed, terminal);
                    return new CommandLine.RunLast().execute(parsed);
                })
                .setExecutionExceptionHandler((failure, command, result) -> Twinvm.reportFailure(terminal, failure));
        parser.setUsageHelpWidth(HELP_WIDTH);
        parser.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec().usageMessage().sortOptions(false));
        return parser;
    }

    /** The guest's flags and arguments must stay verbatim: -ea is not -e -a, and {@link ArgumentFiles} expands @name. */
    static CommandLine applyParserSettings(CommandLine parser) {
        return parser.setPosixClusteredShortOptionsAllowed(false)
                .registerConverter(Charset.class, Commands::parseCharset)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true);
    }

    private static Charset parseCharset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException("'" + name + "' is not an encoding, such as UTF-8, GBK or windows-1252");
        }
    }

    private static int reportUsageError(Terminal terminal, ParameterException error, String[] arguments) {
        CommandLine command = error.getCommandLine();
        LanguageOption.applyUnparsed(command.getCommandSpec(), arguments, terminal);
        boolean wrongCommand = command.getParent() == null
                && error instanceof UnmatchedArgumentException unmatchedError
                && !unmatchedError.isUnknownOption();
        terminal.printError(
                wrongCommand
                        ? "The first word must be a command, such as compare or run"
                        : String.valueOf(error.getMessage()));
        if (error instanceof UnmatchedArgumentException unmatched) {
            CommandSuggester.findSuggestion(unmatched)
                    .ifPresent(name -> terminal.printMessage("Did you mean " + name + "?"));
        }
        terminal.printMessage("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return Twinvm.USAGE_ERROR;
    }

    /** Reads the version from the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Commands.class.getPackage().getImplementationVersion();
            return new String[] {
                "twinvm " + Objects.requireNonNullElse(version, "(unpackaged)"),
                "on " + System.getProperty("java.vm.name") + " " + Runtime.version()
            };
        }
    }
}
