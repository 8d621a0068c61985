package twinvm.lecture;

import java.util.Locale;

/** The languages of the pages and lessons. */
public enum Language {
    /** English. */
    EN,
    /** Simplified Chinese. */
    ZH;

    /** Returns the ISO 639-1 code, used in HTML's {@code lang} attribute and in resource names. */
    public String getCode() {
        return name().toLowerCase(Locale.ROOT);
    }
}
