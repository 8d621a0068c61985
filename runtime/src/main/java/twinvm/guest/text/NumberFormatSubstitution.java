package twinvm.guest.text;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Locale;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.text.NumberFormat}. */
final class NumberFormatSubstitution {
    private static final int PLAIN_NUMBER = 0;

    private NumberFormatSubstitution() {}

    @Substitute
    static NumberFormat getInstance(Locale locale, NumberFormat.Style style, int kind) {
        if (kind != PLAIN_NUMBER || !HostLocales.isSupported(locale)) {
            return fromProviders(locale, style, kind);
        }
        String pattern = HostLocales.getNumberPattern(locale.getLanguage(), locale.getCountry());
        return new DecimalFormat(pattern, new DecimalFormatSymbols(locale));
    }

    @Original("getInstance")
    private static native NumberFormat fromProviders(Locale locale, NumberFormat.Style style, int kind);
}
