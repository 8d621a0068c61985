package twinvm.workbench.text;

/** How many columns of a terminal text takes: two for East Asian wide characters, none for combining marks. */
public final class TextWidth {
    /** First and last code points of the wide and full-width blocks of Unicode Standard Annex #11. */
    private static final int[][] WIDE_RANGES = {
        {0x1100, 0x115F}, // Hangul Jamo
        {0x2E80, 0x303E}, // radicals and punctuation
        {0x3041, 0xA4CF}, // kana, ideographs, Yi
        {0xAC00, 0xD7A3}, // Hangul syllables
        {0xF900, 0xFAFF}, // compatibility ideographs
        {0xFE30, 0xFE6F}, // compatibility forms
        {0xFF01, 0xFF60}, // full-width forms
        {0xFFE0, 0xFFE6}, // full-width signs
        {0x1F300, 0x1F64F}, // pictographs and emoticons
        {0x1F680, 0x1F6FF}, // transport symbols
        {0x1F900, 0x1FAFF}, // more pictographs
        {0x20000, 0x3FFFD} // rare ideographs
    };

    private static final char FIRST_NON_ASCII = 0x80;

    private TextWidth() {}

    /** The columns that {@code text} takes. */
    public static int measureWidth(String text) {
        int width = 0;
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            width += text.charAt(index) < FIRST_NON_ASCII ? 1 : measureWidth(text.codePointAt(index));
        }
        return width;
    }

    private static int measureWidth(int codePoint) {
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        for (int[] range : WIDE_RANGES) {
            if (codePoint >= range[0] && codePoint <= range[1]) {
                return 2;
            }
        }
        return 1;
    }

    /** {@code text} with spaces after it, to fill {@code width} columns. */
    public static String padRight(String text, int width) {
        return text + " ".repeat(Math.max(0, width - measureWidth(text)));
    }

    /** {@code text} with spaces before it, to fill {@code width} columns. */
    public static String padLeft(String text, int width) {
        return " ".repeat(Math.max(0, width - measureWidth(text))) + text;
    }

    /** {@code text}, cut to end in {@code ...} if it takes more than {@code width} columns. */
    public static String truncate(String text, int width) {
        if (measureWidth(text) <= width) {
            return text;
        }
        int end = 0;
        for (int used = "...".length(); used + measureWidth(text.codePointAt(end)) <= width; ) {
            used += measureWidth(text.codePointAt(end));
            end = text.offsetByCodePoints(end, 1);
        }
        return text.substring(0, end) + "...";
    }

    /**
     * Escapes the control characters in {@code text}, so that it contains no line break or terminal escape sequence.
     */
    public static String escapeControls(String text) {
        StringBuilder escaped = new StringBuilder();
        for (char c : text.toCharArray()) {
            switch (c) {
                case '\n' -> escaped.append("\\n");
                case '\r' -> escaped.append("\\r");
                case '\t' -> escaped.append("\\t");
                default -> {
                    if (Character.isISOControl(c)) {
                        escaped.append("\\u%04x".formatted((int) c));
                    } else {
                        escaped.append(c);
                    }
                }
            }
        }
        return escaped.toString();
    }
}
