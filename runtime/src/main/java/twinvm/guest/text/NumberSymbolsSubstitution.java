package twinvm.guest.text;

import java.text.DecimalFormatSymbols;
import java.util.Locale;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/** Substitutes {@code java.text.DecimalFormatSymbols}. */
final class NumberSymbolsSubstitution {
    @Alias
    private Locale locale;

    @Alias
    private char zeroDigit;

    @Alias
    private char digit;

    @Alias
    private char decimalSeparator;

    @Alias
    private char groupingSeparator;

    @Alias
    private char monetarySeparator;

    @Alias
    private char monetaryGroupingSeparator;

    @Alias
    private char patternSeparator;

    @Alias
    private char minusSign;

    @Alias
    private char percent;

    @Alias
    private char perMill;

    @Alias
    private char exponential;

    @Alias
    private String minusSignText;

    @Alias
    private String percentText;

    @Alias
    private String perMillText;

    @Alias
    private String exponentialSeparator;

    @Alias
    private String infinity;

    @Alias
    private String NaN;

    @Substitute
    static DecimalFormatSymbols getInstance(Locale requestedLocale) {
        return HostLocales.isSupported(requestedLocale)
                ? new DecimalFormatSymbols(requestedLocale)
                : fromProviders(requestedLocale);
    }

    @Original("getInstance")
    private static native DecimalFormatSymbols fromProviders(Locale requestedLocale);

    @Substitute
    void initialize(Locale requestedLocale) {
        if (!HostLocales.isSupported(requestedLocale)) {
            initializeFromProviders(requestedLocale);
            return;
        }
        String[] symbols = HostLocales.getNumberSymbols(requestedLocale.getLanguage(), requestedLocale.getCountry());
        char[] characters = symbols[0].toCharArray();
        locale = requestedLocale;
        zeroDigit = characters[0];
        digit = characters[1];
        decimalSeparator = characters[2];
        groupingSeparator = characters[3];
        monetarySeparator = characters[4];
        monetaryGroupingSeparator = characters[5];
        patternSeparator = characters[6];
        minusSign = characters[7];
        percent = characters[8];
        perMill = characters[9];
        minusSignText = symbols[1];
        percentText = symbols[2];
        perMillText = symbols[3];
        exponentialSeparator = symbols[4];
        exponential = exponentialSeparator.charAt(0);
        infinity = symbols[5];
        NaN = symbols[6];
    }

    @Original("initialize")
    private native void initializeFromProviders(Locale requestedLocale);
}
