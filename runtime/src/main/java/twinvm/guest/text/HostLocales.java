package twinvm.guest.text;

import java.util.Locale;

/** The host's data for a locale. */
final class HostLocales {
    private HostLocales() {}

    /** Whether the locale is only a language and a country, and guest and host have the same providers of data. */
    static boolean isSupported(Locale locale) {
        return locale.getScript().isEmpty()
                && locale.getVariant().isEmpty()
                && !locale.hasExtensions()
                && System.getProperty("java.locale.providers") == null
                && hasDefaultProviders();
    }

    private static native boolean hasDefaultProviders();

    /** First a string of the symbols that are single characters, and then each of the longer ones. */
    static native String[] getNumberSymbols(String language, String country);

    static native String getNumberPattern(String language, String country);
}
