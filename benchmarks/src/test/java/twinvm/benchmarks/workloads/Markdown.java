package twinvm.benchmarks.workloads;

import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import twinvm.benchmarks.suite.Checksum;

/** commonmark-java parses a document and renders it as HTML. */
public final class Markdown {
    private static final String SECTION = """
            ## §

            § *~* § **§** and `~()`,
            see [§](/~/% "~").

            - §
            - §
              1. ~ _~_

            > § & ~

            """;
    private static final String DOCUMENT = new Prose().fill(SECTION, 25);

    private Markdown() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        String html =
                HtmlRenderer.builder().build().render(Parser.builder().build().parse(DOCUMENT));
        return Checksum.expect(-1_113_289_760L, html.hashCode());
    }
}
