package twinvm.workbench.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes arbitrary text into a LaTeX document. */
public final class Latex {
    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d[\\d,.]*%?");

    /** Syntax, characters that the OT1 encoding lacks, and the first characters of ligatures. */
    private static final Pattern SPECIAL = Pattern.compile("[\\\\{}$&#%_^~<>|`\"\\[*]|([-,'])(?=\\1)");

    private Latex() {}

    /** Source that typesets {@code text} literally. A negative number gets a minus sign. */
    static String escape(String text) {
        if (NEGATIVE_NUMBER.matcher(text).matches()) {
            return "$-$" + escape(text.substring(1));
        }
        return SPECIAL.matcher(TextWidth.escapeControls(text))
                .replaceAll(match -> Matcher.quoteReplacement(escapeCharacter(match.group())));
    }

    private static String escapeCharacter(String character) {
        return switch (character) {
            case "\\" -> "\\textbackslash{}";
            case "^" -> "\\textasciicircum{}";
            case "~" -> "\\textasciitilde{}";
            case "<" -> "\\textless{}";
            case ">" -> "\\textgreater{}";
            case "|" -> "\\textbar{}";
            case "`" -> "\\textasciigrave{}";
            case "\"" -> "\\texttt{\\char34}";
            // At the start of a row, these would be arguments of the preceding row terminator.
            case "[", "*" -> "{" + character + "}";
            case "-", ",", "'" -> character + "{}";
            default -> "\\" + character;
        };
    }

    /** Each line of {@code text} as a comment. */
    public static String formatComment(String text) {
        return text.lines()
                .map(line -> "% " + TextWidth.escapeControls(line) + "\n")
                .collect(Collectors.joining());
    }
}
