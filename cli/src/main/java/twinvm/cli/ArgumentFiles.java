package twinvm.cli;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import twinvm.workbench.InputException;

/**
 * Expands {@code @file} arguments as the {@code java} launcher does: only before PROGRAM, not recursively, and with its
 * quoting rules. picocli's own expansion differs in all three.
 */
final class ArgumentFiles {
    private static final String MODULE_OPTION = "--module=";

    private final CommandSpec command;
    private final List<String> expanded = new ArrayList<>();
    private boolean expansionEnabled = true;
    private boolean expectsValue;
    private boolean programSeen;

    private ArgumentFiles(CommandSpec command) {
        this.command = command;
    }

    /** {@code arguments} are those that follow the name of {@code command}. */
    static List<String> expand(CommandSpec command, List<String> arguments) {
        ArgumentFiles expander = new ArgumentFiles(command);
        for (String argument : arguments) {
            if (expander.programSeen || !expander.expansionEnabled || !argument.matches("(?s)@.+")) {
                expander.addArgument(argument);
            } else if (argument.startsWith("@@")) {
                expander.addArgument(argument.substring(1));
            } else {
                tokenize(readFile(argument.substring(1))).forEach(expander::addArgument);
            }
        }
        return expander.expanded;
    }

    private void addArgument(String argument) {
        if (programSeen || expectsValue) {
            expectsValue = false;
        } else if (argument.equals("--disable-@files")) {
            expansionEnabled = false;
            return;
        } else if (argument.startsWith(MODULE_OPTION)) {
            // The module is PROGRAM, so it must be a positional parameter for the guest's arguments to follow it.
            addArgument("--module");
            addArgument(argument.substring(MODULE_OPTION.length()));
            return;
        } else {
            OptionSpec option = command.optionsMap().get(argument);
            expectsValue = option != null && option.arity().min() > 0;
            programSeen = command.parser().stopAtPositional() && (argument.equals("--") || !argument.startsWith("-"));
        }
        expanded.add(argument);
    }

    private static String readFile(String name) {
        try {
            Path file = Path.of(name);
            try {
                return new String(Files.readAllBytes(file), Charset.forName(System.getProperty("native.encoding")));
            } catch (IOException e) {
                throw new InputException(file, e);
            }
        } catch (InvalidPathException e) {
            throw new InputException("@" + name + " is not a file name: " + e.getReason());
        }
    }

    /** Splits at white space outside quotes. A comment runs from {@code #} to the end of the line, as does an open quote. */
    static List<String> tokenize(String text) {
        List<String> tokens = new ArrayList<>();
        StringBuilder token = new StringBuilder();
        boolean inToken = false;
        char quote = 0;
        int index = 0;
        while (index < text.length()) {
            char next = text.charAt(index++);
            if (isLineEnd(next) || (quote == 0 && isWhiteSpace(next))) {
                if (inToken) {
                    tokens.add(token.toString());
                }
                token.setLength(0);
                inToken = false;
                quote = 0;
            } else if (quote == 0 && next == '#') {
                // java discards a token that a comment interrupts.
                token.setLength(0);
                inToken = false;
                while (index < text.length() && !isLineEnd(text.charAt(index))) {
                    index++;
                }
            } else if (quote != 0 && next == '\\') {
                index = appendEscape(text, index, token);
            } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
                quote = quote == 0 ? next : 0;
                inToken = true;
            } else {
                token.append(next);
                inToken = true;
            }
        }
        if (!token.isEmpty()) {
            tokens.add(token.toString());
        }
        return tokens;
    }

    /** Appends the escape sequence whose backslash precedes {@code start}, and returns the index after it. */
    private static int appendEscape(String text, int start, StringBuilder token) {
        int index = start;
        if (index < text.length() && !isLineEnd(text.charAt(index))) {
            token.append(
                    switch (text.charAt(index)) {
                        case 'n' -> '\n';
                        case 'r' -> '\r';
                        case 't' -> '\t';
                        case 'f' -> '\f';
                        default -> text.charAt(index);
                    });
            return index + 1;
        }
        // A line continuation also removes the next line's indentation.
        while (index < text.length() && isWhiteSpace(text.charAt(index))) {
            index++;
        }
        return index;
    }

    private static boolean isLineEnd(char character) {
        return character == '\n' || character == '\r';
    }

    private static boolean isWhiteSpace(char character) {
        return character == ' ' || character == '\t' || character == '\f' || isLineEnd(character);
    }
}
