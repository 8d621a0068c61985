package twinvm.benchmarks.workloads;

import com.samskivert.mustache.Mustache;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import twinvm.benchmarks.suite.Checksum;

/** JMustache compiles a template and renders nested maps and lists with it. */
public final class Template {
    private static final String TEMPLATE = """
            <h1>{{title}}</h1>
            {{#items}}
            <p>{{-index}}. {{name}}{{#cheap}} (on offer){{/cheap}}{{^cheap}} at {{price}}{{/cheap}} in {{title}}:
            {{#tags}}<i>{{.}}</i>{{^-last}}, {{/-last}}{{/tags}}</p>
            {{/items}}
            """;
    private static final Map<String, Object> CATALOGUE = catalogue();

    private Template() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        return Checksum.expect(
                -1_636_590_399L,
                Mustache.compiler().compile(TEMPLATE).execute(CATALOGUE).hashCode());
    }

    private static Map<String, Object> catalogue() {
        Prose prose = new Prose();
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < 220; i++) {
            Map<String, Object> item = new HashMap<>();
            item.put("name", prose.words(3));
            item.put("price", prose.number(500));
            item.put("cheap", prose.number(3) == 0);
            item.put("tags", List.of(prose.word(), prose.word(), "<new>"));
            items.add(item);
        }
        return new HashMap<>(Map.of("title", "Parts & tools", "items", items));
    }
}
