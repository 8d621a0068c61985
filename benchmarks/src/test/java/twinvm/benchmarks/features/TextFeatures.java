package twinvm.benchmarks.features;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Strings, charsets, formatting and parsing. */
final class TextFeatures {
    private static final String SENTENCE = "The quick brown fox jumps over 13 lazy dogs. ";

    private TextFeatures() {}

    static void addTo(Catalog catalog) {
        catalog.addPrepared("builder.insertDelete", () -> {
            StringBuilder text = new StringBuilder(SENTENCE.repeat(1000));
            return _ -> text.insert(0, 'x').deleteCharAt(0).length();
        });
        catalog.add(
                "builder.reverse", _ -> new StringBuilder(SENTENCE).reverse().charAt(3));
        catalog.add(
                "builder.append",
                index -> new StringBuilder()
                        .append("n=")
                        .append(index)
                        .append(SENTENCE)
                        .toString()
                        .length());
        catalog.add("string.intern", _ -> new String(SENTENCE).intern().length());
        catalog.add(
                "string.internNew", index -> Integer.toString(index).intern().length());
        addLongText(catalog, "string.internLong", text -> _ -> text.intern().length());
        addLongText(
                catalog,
                "string.substring",
                text -> index -> text.substring(index & 7).length());
        addLongText(catalog, "string.concat", text -> index -> (index + text).length());
        addLongText(catalog, "string.indexOf", text -> _ -> text.indexOf("cats"));
        catalog.add("string.repeat", _ -> "abc".repeat(1000).length());
        addLongText(catalog, "charset.latin1", text -> _ -> new String(text.getBytes(ISO_8859_1), ISO_8859_1).length());
        catalog.add("charset.utf8", _ -> new String("\u4e16\u754c caf\u00e9".getBytes(UTF_8), UTF_8).length());
        catalog.add(
                "format.string",
                index -> String.format(Locale.ROOT, "%5d %s %.2f", index, "x", index / 7.0)
                        .length());
        catalog.add("format.double", index -> (long) Double.parseDouble(Double.toString(index / 7.0)));
        catalog.add(
                "format.date",
                index -> LocalDate.parse(LocalDate.ofEpochDay(index).toString()).getDayOfYear());
        catalog.addPrepared("regex.replace", () -> {
            Pattern pattern = Pattern.compile("(\\w+) (\\d+)");
            return _ -> pattern.matcher(SENTENCE).replaceAll("$2 $1").length();
        });
        catalog.add("system.property", _ -> System.getProperty("file.separator").length());
        catalog.add("system.environment", _ -> System.getenv("NO_SUCH_VARIABLE") == null ? 1 : 0);
        catalog.add("system.maxMemory", _ -> Long.signum(Runtime.getRuntime().maxMemory()));
        catalog.add(
                "system.processors", _ -> Integer.signum(Runtime.getRuntime().availableProcessors()));
        catalog.add("clock.nanos", _ -> System.nanoTime() == 0 ? 0 : 1);
        catalog.add("clock.instant", _ -> Long.signum(Instant.now().toEpochMilli()));
    }

    private static void addLongText(Catalog catalog, String name, Function<String, Catalog.Operation> setup) {
        catalog.addPrepared(name, () -> setup.apply(SENTENCE.repeat(100)));
    }
}
