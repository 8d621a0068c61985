import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.safety.Safelist;

/** jsoup repairs, queries and cleans a page. */
public class Parser {
    public static void main(String[] args) {
        String page = "<title>Caf&eacute;</title><table><tr><td>1<td><b>two<i>three</b>four</i></table>"
                + "<ul><li class=a>first<li><a href='../next?x=1&y=2'>second &amp; last</a></ul><script>if (1 < 2) go()</script>";
        Document document = Jsoup.parse(page, "https://example.org/a/b/");
        System.out.println(document);
        System.out.println(document.select("ul > li:not(.a) a[href~=next]").attr("abs:href"));
        System.out.println(document.select("td").eachText());
        System.out.println(Jsoup.clean(page, Safelist.basic()));
    }
}
