import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;

/** Numbers, dates, zones, collation and character sets, in several locales. */
public class Locales {
    public static void main(String[] args) throws Exception {
        for (String tag : new String[] {"und", "en-US", "de-DE", "fr-CH", "ar-EG", "sv", "hi-IN-u-nu-deva"}) {
            numbers(Locale.forLanguageTag(tag));
        }
        dates();
        text();
    }

    static void numbers(Locale locale) throws Exception {
        show(String.format(locale, "%,d %,.2f %(d %e", 1234567, -9876.543, -5, 0.00012));
        show(NumberFormat.getInstance(locale).format(-1234.5678) + " "
                + NumberFormat.getPercentInstance(locale).format(0.256) + " "
                + NumberFormat.getCurrencyInstance(locale).format(new BigDecimal("-1234.5")) + " "
                + NumberFormat.getIntegerInstance(locale).format(2.5));
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        show(new DecimalFormat("0.0E0\u2030", symbols).format(-0.5) + " " + symbols.getNaN() + symbols.getInfinity()
                + symbols.getCurrencySymbol());
        String number = NumberFormat.getInstance(locale).format(1234.5);
        show(NumberFormat.getInstance(locale).parse(number) + " " + new Scanner(number).useLocale(locale).hasNextDouble());
    }

    static void dates() throws Exception {
        ZonedDateTime spring = ZonedDateTime.of(2021, 3, 28, 1, 30, 0, 0, ZoneId.of("Europe/Berlin"));
        show(spring.plusHours(1) + " " + spring.withZoneSameInstant(ZoneId.of("America/New_York")));
        show(spring.format(DateTimeFormatter.ofPattern("EEEE d MMMM yyyy, h:mm a", Locale.US)));
        show(spring.format(DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL).withLocale(Locale.GERMANY)));
        show(ZoneId.systemDefault() + " " + TimeZone.getDefault().getRawOffset());
        SimpleDateFormat format = new SimpleDateFormat("EEE, dd MMM yyyy HH:mm z", Locale.US);
        format.setTimeZone(TimeZone.getTimeZone("Asia/Tokyo"));
        show(format.format(new Date(1_600_000_000_000L)) + " " + new Date(0));
        Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone("UTC"), Locale.GERMANY);
        calendar.setTimeInMillis(1_609_459_200_000L);
        show(calendar.get(Calendar.WEEK_OF_YEAR) + " " + String.format(Locale.US, "%tB %<tF", calendar));
    }

    static void text() {
        List<String> words = new ArrayList<>(List.of("zebra", "\u00c4pfel", "apple", "Zoo"));
        words.sort(Collator.getInstance(Locale.GERMANY));
        show(words + " " + Normalizer.normalize("\u00e9", Normalizer.Form.NFD).length());
        show(MessageFormat.format("{0} has {1,number,integer} {1,choice,1#file|1<files}", "disk", 1273));
        show(Locale.JAPAN.getDisplayCountry(Locale.US) + " " + "title".toUpperCase(Locale.forLanguageTag("tr")));
        BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.US);
        sentences.setText("One thing. Then another.");
        show("" + sentences.next());
        for (String name : new String[] {"UTF-16LE", "windows-1252", "Shift_JIS", "IBM037"}) {
            show(Arrays.toString("a\u00e9\u3042".getBytes(Charset.forName(name))));
        }
    }

    /** In ASCII, so that the comparison does not depend on the terminal's encoding. */
    static void show(String text) {
        StringBuilder line = new StringBuilder();
        for (char c : text.toCharArray()) {
            line.append(c < 128 ? String.valueOf(c) : "<" + Integer.toHexString(c) + ">");
        }
        System.out.println(line);
    }
}
