import java.io.*;
import java.util.*;
import java.util.function.*;

/** Each public method uses one kind of {@code invokedynamic} site and returns the results as strings. */
public class CallSiteExamples {
    enum Color { RED, GREEN, BLUE {} }

    sealed interface Token permits Operator, Literal {}

    enum Operator implements Token { PLUS, MINUS }

    record Literal(int value) implements Token {}

    record Empty() {}

    record Primitives(boolean z, byte b, char c, short s, int i, long j, float f, double d) {}

    record Pair<T>(T first, String second) {}

    interface Marker {}

    interface Generic<T> { T apply(T value); }

    interface Specific { String apply(String value); }

    /** A lambda of this type needs a bridge method. */
    interface Bridged extends Generic<String>, Specific {}

    private final int base = 40;

    private IntUnaryOperator captureThis() {
        return value -> base + value;
    }

    private static Runnable getNonCapturingLambda() {
        return () -> {};
    }

    private static double halve(double value) {
        return value / 2;
    }

    private static List<String> toStrings(Object... values) {
        return Arrays.stream(values).map(String::valueOf).toList();
    }

    private static Object catchExceptionClass(Supplier<?> action) {
        try {
            return action.get();
        } catch (RuntimeException e) {
            return e.getClass();
        }
    }

    public static List<String> lambdas() {
        long wide = 1L << 40;
        char letter = 'x';
        String prefix = "p";
        Supplier<String> capturing = () -> prefix + wide + letter;
        Function<String, Integer> boxedResult = String::length;
        ToLongFunction<Integer> unboxedAndWidened = Integer::intValue;
        Function<Integer, Double> widenedArgument = CallSiteExamples::halve;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        IntFunction<int[]> arrayConstructor = int[]::new;
        ToIntFunction<List<?>> interfaceMethod = List::size;
        Supplier<String> boundReceiver = prefix::toUpperCase;
        LongConsumer discardedResult = Long::reverse;
        discardedResult.accept(1);
        return toStrings(
                capturing.get(),
                boxedResult.apply("four"),
                unboxedAndWidened.applyAsLong(-7),
                widenedArgument.apply(5),
                constructor.apply("ab").reverse(),
                arrayConstructor.apply(3).length,
                interfaceMethod.applyAsInt(List.of(1, 2)),
                boundReceiver.get(),
                new CallSiteExamples().captureThis().applyAsInt(2),
                getNonCapturingLambda() == getNonCapturingLambda());
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static List<String> lambdaArgumentChecks() {
        Function<String, String> identity = value -> value;
        Function<Integer, Integer> negate = Math::negateExact;
        return toStrings(
                catchExceptionClass(() -> ((Function) identity).apply(1)),
                catchExceptionClass(() -> ((Function) negate).apply(1L)),
                catchExceptionClass(() -> negate.apply(null)));
    }

    public static List<String> markersAndBridges() {
        Runnable marked = (Runnable & Marker) () -> {};
        Bridged bridged = value -> value + "!";
        return toStrings(
                marked instanceof Marker,
                marked instanceof Serializable,
                ((Generic<String>) bridged).apply("generic"),
                ((Specific) bridged).apply("specific"));
    }

    public static List<String> serializableLambdas() throws Exception {
        long offset = 5;
        LongUnaryOperator original = (LongUnaryOperator & Serializable) value -> value + offset;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(original);
        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        return toStrings(((LongUnaryOperator) copy).applyAsLong(1), HexFormat.of().formatHex(bytes.toByteArray()));
    }

    public static List<String> stringConcatenation() {
        byte b = -1;
        short s = -300;
        char c = 'c';
        boolean z = true;
        long j = Long.MIN_VALUE;
        float f = 0.1f;
        double d = -0.0;
        String absent = null;
        Object list = List.of(1);
        return toStrings("" + b + s + c + z, j + "|" + f + "|" + d, absent + absent, "\u0001" + list + "\u0002" + c);
    }

    public static List<String> recordMethods() {
        List<Object> records = List.of(
                new Empty(),
                new Primitives(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, 0.0),
                new Primitives(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, 0.0),
                new Primitives(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, -0.0),
                new Pair<>(null, "a"),
                new Pair<>(new Literal(1), null),
                new Pair<>(new Literal(1), null));
        List<String> results = new ArrayList<>();
        for (Object record : records) {
            results.addAll(toStrings(record, record.hashCode(), record.equals(null)));
            records.forEach(other -> results.addAll(toStrings(record.equals(other))));
        }
        return results;
    }

    public static List<String> patternSwitches() {
        List<String> results = new ArrayList<>();
        for (Object value : new Object[] {null, "", "text", 1, 2, 'a', 'b', new int[0], Color.RED, Color.GREEN,
                Color.BLUE, Operator.PLUS, Operator.MINUS, new Literal(0), new Literal(1), 1.5}) {
            results.add(switch (value) {
                case null -> "null";
                case String text when text.isEmpty() -> "empty";
                case String text -> switch (text) { case "text" -> "constant"; case String _ -> "string"; };
                case Integer number -> switch (number) { case 1 -> "one"; case Integer _ -> "integer"; };
                case Character letter -> switch (letter) { case 'a' -> "a"; case Character _ -> "character"; };
                case int[] _ -> "array";
                case Color color -> switch (color) { case RED -> "red"; case BLUE -> "blue"; case Color _ -> "color"; };
                case Token token -> switch (token) {
                    case Operator.PLUS -> "plus";
                    case Operator.MINUS -> "minus";
                    case Literal(int number) when number == 0 -> "zero";
                    case Literal _ -> "literal";
                };
                default -> "other";
            });
        }
        return results;
    }
}
