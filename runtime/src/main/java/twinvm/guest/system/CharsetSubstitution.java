package twinvm.guest.system;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.charset.spi.CharsetProvider;
import org.jspecify.annotations.Nullable;
import twinvm.guest.annotations.Alias;
import twinvm.guest.annotations.Substitute;

/**
 * Substitutes {@code java.nio.charset.Charset}, so that the default charset depends only on the initial system
 * properties.
 */
final class CharsetSubstitution {
    @Alias
    private static @Nullable Charset defaultCharset;

    @Alias
    private static CharsetProvider standardProvider;

    private CharsetSubstitution() {}

    @Substitute
    static Charset defaultCharset() {
        if (defaultCharset == null) {
            defaultCharset = findOrUtf8(VmSubstitution.getSavedProperty("file.encoding"));
        }
        return defaultCharset;
    }

    /** As on HotSpot, only java.base is searched. Other providers would need the class path, which is not yet known. */
    static Charset findOrUtf8(@Nullable String name) {
        Charset named = name == null ? null : standardProvider.charsetForName(name);
        return named == null ? StandardCharsets.UTF_8 : named;
    }
}
