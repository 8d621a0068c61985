import kotlin.collections.CollectionsKt;
import kotlin.sequences.SequencesKt;
import kotlin.text.Regex;
import kotlin.text.StringsKt;
import okio.Buffer;
import okio.BufferedSink;
import okio.ByteString;
import okio.GzipSink;
import okio.GzipSource;
import okio.Okio;

/** Okio and Kotlin's own library, as Kotlin's compiler wrote them. Windowed sequences are coroutines. */
public class FromKotlin {
    public static void main(String[] args) throws Exception {
        Buffer packed = new Buffer();
        try (BufferedSink sink = Okio.buffer(new GzipSink(packed))) {
            sink.writeUtf8("grüße\n".repeat(2000)).writeDecimalLong(Long.MIN_VALUE);
        }
        ByteString text = Okio.buffer(new GzipSource(packed)).readByteString();
        System.out.println(text.size() + " " + text.substring(text.size() - 30).base64());

        var powers = SequencesKt.generateSequence(1L, n -> n * 3);
        System.out.println(SequencesKt.toList(SequencesKt.take(SequencesKt.windowed(powers, 3, 2, false), 4)));
        System.out.println(CollectionsKt.groupBy(StringsKt.lines("ant\nbee\nape"), word -> word.charAt(0)));
        System.out.println(new Regex("(\\d+)-(\\d+)").replace("1-2, 30-40", match -> match.getGroupValues().get(2)));
        try {
            SequencesKt.first(SequencesKt.emptySequence());
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }
}
