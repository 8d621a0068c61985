import java.io.*;
import java.math.BigInteger;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Uses the common features of the language and the class library, and a library from a jar. */
public class Tour {
    enum Color { RED, GREEN, BLUE }

    sealed interface Shape permits Circle, Square {}

    record Circle(double radius, Color color) implements Shape {}

    record Square(long side) implements Shape {}

    abstract static class Counter<T extends Comparable<T>> implements Iterable<T> {
        protected final Map<T, Integer> counts = new TreeMap<>();

        synchronized void add(T key) {
            counts.merge(key, 1, Integer::sum);
        }
    }

    static double computeArea(Shape shape) {
        return switch (shape) {
            case Circle(double radius, Color color) when color != Color.RED -> Math.PI * Math.pow(radius, 2);
            case Circle circle -> circle.radius();
            case Square square -> square.side() * square.side();
        };
    }

    static int parseOrDefault(String text) {
        try (Scanner scanner = new Scanner(new StringReader(text))) {
            return Integer.parseInt(scanner.next());
        } catch (NumberFormatException | NoSuchElementException e) {
            e.printStackTrace(new PrintWriter(new StringWriter()));
            return -1;
        }
    }

    static String summarize(String text) {
        Counter<String> words = new Counter<>() {
            @Override
            public Iterator<String> iterator() {
                return counts.keySet().iterator();
            }
        };
        for (Matcher matcher = Pattern.compile("[a-z]+").matcher(text); matcher.find(); ) {
            words.add(matcher.group().toUpperCase(Locale.ROOT));
        }
        Map<Integer, List<String>> byLength = new HashMap<>();
        for (String word : words) {
            byLength.computeIfAbsent(word.length(), _ -> new ArrayList<>()).add(word);
        }
        return byLength.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(String::length).reversed())
                .collect(Collectors.joining(", "));
    }

    public static void main(String[] args) throws Exception {
        String markdown = """
                # A *title*

                1. Some `code`, a [link](target) and **strong** text
                2. > A quotation &amp; <b>markup</b>
                """.repeat(10);
        Random random = new Random(1);
        long checksum = Files.readString(Path.of(args[0])).length();
        for (int round = 0; round < 12; round++) {
            String html = HtmlRenderer.builder().build().render(Parser.builder().build().parse(markdown));
            Shape shape = round % 2 == 0 ? new Circle(random.nextDouble(), Color.values()[round % 3]) : new Square(round);
            String line = String.format("%s %.2f %d", shape, computeArea(shape), parseOrDefault(html));
            int[][] table = new int[10][round + 1];
            Arrays.setAll(table[0], index -> random.nextInt(index + 1));
            Arrays.sort(table[0]);
            checksum += switch (line.substring(0, 6)) {
                case "Circle" -> summarize(html).hashCode();
                default -> BigInteger.valueOf(round).pow(50).toString().length() + IntStream.of(table[0]).sum();
            };
        }
        try (ExecutorService executor = Executors.newFixedThreadPool(2)) {
            checksum += executor.submit(() -> Tour.class.getDeclaredMethod("summarize", String.class).invoke(null, markdown))
                    .get()
                    .hashCode();
        }
        byte[] bytes = markdown.getBytes();
        checksum += Arrays.copyOfRange(bytes, 1, bytes.length).length;
        System.gc();
        System.out.printf("%d%n", checksum);
    }
}
