package twinvm.lecture.page;

import com.samskivert.mustache.Mustache;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.databind.ObjectMapper;
import twinvm.lecture.Language;
import twinvm.lecture.LectureResources;
import twinvm.lecture.MessageCatalog;
import twinvm.workbench.machines.Machines;

/**
 * A self-contained HTML file that embeds its scripts, styles, messages and data. The scripts are ES modules and need no
 * bundler: an import map resolves each to a {@code data:} URL.
 *
 * @param module the path of the entry module, relative to {@code web}
 * @param styles the paths of the page's style sheets, relative to {@code web}
 * @param libraries the resource names of classic scripts that run before the module
 */
public record HtmlPage(String module, List<String> styles, List<String> libraries) {
    private static final Pattern IMPORT =
            Pattern.compile("^(?:import|}) [^\"\\n]*\"([\\w/-]+\\.js)\";$", Pattern.MULTILINE);

    /** Returns the HTML. {@code json} serializes {@code data}, which the scripts import from {@code common/page.js}. */
    public String render(String title, Language language, Object data, ObjectMapper json) {
        Map<String, String> modules = new TreeMap<>();
        addModule(module, modules);
        Map<String, Object> parts = Map.of(
                "title", title,
                "language", language.getCode(),
                "styles",
                        Stream.concat(Stream.of("common/theme.css"), styles.stream())
                                .map(HtmlPage::readWebResource)
                                .toList(),
                "libraries",
                        libraries.stream()
                                .map(name -> toScriptUrl(LectureResources.readText(name)))
                                .toList(),
                "imports", json.writeValueAsString(Map.of("imports", modules)),
                "module", module,
                "data", encodePayload(data, json));
        return Mustache.compiler()
                .compile(readWebResource("common/page.mustache"))
                .execute(parts);
    }

    private static void addModule(String name, Map<String, String> modules) {
        if (!modules.containsKey(name)) {
            String script = readWebResource(name);
            modules.put(name, toScriptUrl(script + "//# sourceURL=" + name));
            for (Matcher imported = IMPORT.matcher(script); imported.find(); ) {
                addModule(imported.group(1), modules);
            }
        }
    }

    private static String readWebResource(String name) {
        return LectureResources.readText("web/" + name);
    }

    private static String toScriptUrl(String script) {
        return "data:text/javascript;charset=utf-8;base64," + encodeBase64(script.getBytes(StandardCharsets.UTF_8));
    }

    private static String encodePayload(Object data, ObjectMapper json) {
        Map<String, Object> messages = new LinkedHashMap<>();
        for (Language language : Language.values()) {
            messages.put(language.getCode(), new MessageCatalog(language).toMap());
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            json.writeValue(
                    new GZIPOutputStream(bytes),
                    new TreeMap<>(Map.of("messages", messages, "machineNames", Machines.listNames(), "data", data)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return encodeBase64(bytes.toByteArray());
    }

    private static String encodeBase64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
