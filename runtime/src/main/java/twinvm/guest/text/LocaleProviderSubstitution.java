package twinvm.guest.text;

import java.util.Locale;
import java.util.Set;
import twinvm.guest.annotations.Original;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code java.util.spi.LocaleServiceProvider}. To find one locale, it parses the tags of all the thousand
 * that a provider has, which takes five million instructions each time. The JDK's providers can look for the tag
 * itself.
 */
final class LocaleProviderSubstitution {
    /** An alias of {@code sun.util.locale.provider.AvailableLanguageTags}. */
    interface Tags {
        Set<String> getAvailableLanguageTags();
    }

    @Substitute
    boolean isSupportedLocale(Locale locale) {
        boolean hasTag = (Object) this instanceof Tags tags
                && locale.getVariant().isEmpty()
                && tags.getAvailableLanguageTags().contains(locale.toLanguageTag());
        return hasTag || isAmongAvailable(locale);
    }

    @Original("isSupportedLocale")
    private native boolean isAmongAvailable(Locale locale);
}
