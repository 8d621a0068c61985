package twinvm.lecture;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import twinvm.workbench.text.NumberFormats;

/** The messages of one language, from {@code messages/CODE.properties}. The pages' scripts use the same messages. */
public final class MessageCatalog {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    private final Properties templates = new Properties();

    public MessageCatalog(Language language) {
        try {
            templates.load(
                    new StringReader(LectureResources.readText("messages/" + language.getCode() + ".properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns all message templates, sorted by key. */
    public Map<Object, Object> toMap() {
        return new TreeMap<>(templates);
    }

    public String getMessage(String key) {
        return Objects.requireNonNull(templates.getProperty(key), key);
    }

    /**
     * Returns the message {@code key}, with each placeholder {@code {name}} replaced by its entry in {@code values}.
     */
    public String formatMessage(String key, Map<String, ?> values) {
        return PLACEHOLDER.matcher(getMessage(key)).replaceAll(placeholder -> {
            Object value = Objects.requireNonNull(values.get(placeholder.group(1)), placeholder.group());
            return Matcher.quoteReplacement(
                    value instanceof Number count ? NumberFormats.formatCount(count.longValue()) : value.toString());
        });
    }
}
