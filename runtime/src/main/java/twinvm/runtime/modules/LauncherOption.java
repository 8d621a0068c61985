package twinvm.runtime.modules;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An option of the {@code java} launcher that describes the program rather than the VM. */
public enum LauncherOption {
    MODULE_PATH("PATH", ".*", "--module-path", "-p"),
    MODULE("MODULE[/CLASS]", "[^/]+(/.+)?", "--module", "-m"),
    ADD_MODULES("MODULE,...", ".+", "--add-modules"),
    LIMIT_MODULES("MODULE,...", ".+", "--limit-modules"),
    ADD_READS("MODULE=TARGET,...", "[^=]+=.*[^,].*", "--add-reads"),
    ADD_EXPORTS("MODULE/PACKAGE=TARGET,...", "[^/=]+/[^/=]+=.*[^,].*", "--add-exports"),
    ADD_OPENS("MODULE/PACKAGE=TARGET,...", "[^/=]+/[^/=]+=.*[^,].*", "--add-opens"),
    ENABLE_NATIVE_ACCESS("MODULE,...", ".+", "--enable-native-access"),
    ILLEGAL_NATIVE_ACCESS("allow, warn or deny", "allow|warn|deny", "--illegal-native-access"),
    UNSAFE_MEMORY_ACCESS("allow, warn, debug or deny", "allow|warn|debug|deny", "--sun-misc-unsafe-memory-access"),
    ENABLE_PREVIEW("no value", "", "--enable-preview"),
    SOURCE("a release number", "[0-9]+", "--source");

    private final String expectedValue;
    private final String valuePattern;
    private final String longName;
    private final @Nullable String shortName;

    LauncherOption(String expectedValue, String valuePattern, String... names) {
        this.expectedValue = expectedValue;
        this.valuePattern = valuePattern;
        this.longName = names[0];
        this.shortName = names.length > 1 ? names[1] : null;
    }

    /** The option that is spelled {@code name}; an {@link IllegalArgumentException} if there is none. */
    static LauncherOption of(String name) {
        for (LauncherOption option : values()) {
            if (name.equals(option.longName) || name.equals(option.shortName)) {
                return option;
            }
        }
        throw new IllegalArgumentException("unknown launcher option " + name);
    }

    /** The long form, such as {@code --module-path}. */
    public String getLongName() {
        return longName;
    }

    boolean takesValue() {
        return !valuePattern.isEmpty();
    }

    void checkValue(@Nullable String value) {
        if (value == null || !Pattern.matches(valuePattern, value)) {
            throw new IllegalArgumentException(
                    longName + ": expected " + expectedValue + (value == null ? "" : ", found '" + value + "'"));
        }
    }
}
