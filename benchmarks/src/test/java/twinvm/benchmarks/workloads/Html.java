package twinvm.benchmarks.workloads;

import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import twinvm.benchmarks.suite.Checksum;

/** jsoup parses a page, queries it with selectors and extracts its text. */
public final class Html {
    private static final String SECTION = """
            <div class="post ~" id="p%"><h2>§</h2><p>§ <a href="/~/%">~</a> &amp; <b>§
            <ul><li>§<li class=~>§</ul><table><tr><td>%<td>~</table></div>
            """;
    private static final String PAGE = "<!doctype html><title>Posts</title>" + new Prose().fill(SECTION, 25);

    private Html() {}

    public static void main(String[] args) {
        System.out.println(run());
    }

    public static long run() {
        Document document = Jsoup.parse(PAGE);
        long matches = document.select("div.post > p a[href]").size() * 1_000L
                + document.select("ul li + li").size();
        return Checksum.expect(1_848_225_356L, matches * 31 + document.text().hashCode());
    }
}
