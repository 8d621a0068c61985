package twinvm.workbench.text;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The external names of enum constants, as option values, JSON and CSV have them. */
public final class EnumNames {
    private EnumNames() {}

    /** {@code CODE_BYTES} as {@code codeBytes}; the empty string for null. */
    public static String toCamelCase(@Nullable Enum<?> constant) {
        if (constant == null) {
            return "";
        }
        StringBuilder name = new StringBuilder();
        for (String word : constant.name().split("_", -1)) {
            String lowerCase = word.toLowerCase(Locale.ROOT);
            name.append(name.isEmpty() ? lowerCase : word.charAt(0) + lowerCase.substring(1));
        }
        return name.toString();
    }
}
