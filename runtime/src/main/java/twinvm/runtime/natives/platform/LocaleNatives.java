package twinvm.runtime.natives.platform;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;

/** The host side of {@code twinvm.guest.text}: the number symbols and patterns of a locale. */
final class LocaleNatives {
    private final Map<Locale, List<String>> symbols = new HashMap<>();

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "hasDefaultProviders" ->
                NativeMethod.ofConstant(System.getProperty("java.locale.providers") == null ? 1 : 0);
            case "getNumberSymbols" ->
                call -> call.newStringArray(symbols.computeIfAbsent(getLocale(call), LocaleNatives::getNumberSymbols));
            case "getNumberPattern" ->
                call -> call.newString(((DecimalFormat) NumberFormat.getNumberInstance(getLocale(call))).toPattern());
            default -> null;
        };
    }

    private static Locale getLocale(NativeCall call) {
        return Locale.of(call.getString(0), call.getString(1));
    }

    /** In the order that {@code NumberSymbolsSubstitution} reads them. */
    private static List<String> getNumberSymbols(Locale locale) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        char[] characters = {
            symbols.getZeroDigit(),
            symbols.getDigit(),
            symbols.getDecimalSeparator(),
            symbols.getGroupingSeparator(),
            symbols.getMonetaryDecimalSeparator(),
            symbols.getMonetaryGroupingSeparator(),
            symbols.getPatternSeparator(),
            symbols.getMinusSign(),
            symbols.getPercent(),
            symbols.getPerMill()
        };
        return List.of(
                new String(characters),
                formatSign('-', symbols),
                formatSign('%', symbols),
                formatSign('\u2030', symbols),
                symbols.getExponentSeparator(),
                symbols.getInfinity(),
                symbols.getNaN());
    }

    /** Some signs include directionality marks, which are visible only in a formatted prefix. */
    private static String formatSign(char sign, DecimalFormatSymbols symbols) {
        return new DecimalFormat(sign + "0", symbols).getPositivePrefix();
    }
}
