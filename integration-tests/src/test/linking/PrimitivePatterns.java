// A compact source file with primitive patterns, a preview feature of Java 25.

record Reading(Object value, long count) {}

String classify(double number) {
    return switch (number) {
        case 0.0 -> "zero";
        case byte small -> "byte " + small;
        case int whole when whole > 0 -> "int " + whole;
        case float exact -> "float " + exact;
        case double other -> "double " + other;
    };
}

String classify(Reading reading) {
    return switch (reading) {
        case Reading(int value, byte count) -> "few " + value + " " + count;
        case Reading(boolean flag, long _) -> switch (flag) {
            case true -> "yes";
            case false -> "no";
        };
        case Reading(_, long count) -> switch (count) {
            case 1L << 40 -> "huge";
            default -> "other " + (count instanceof char);
        };
    };
}

void main() {
    DoubleStream.of(0, -0.0, 100, 1e5, 0.5, 0.1, Double.NaN).forEach(number -> IO.println(classify(number)));
    for (Reading reading : List.of(new Reading(1, 2), new Reading(1, 200), new Reading(true, 0), new Reading("", 1L << 40))) {
        IO.println(classify(reading));
    }
    for (Character letter : List.of('a', 'b')) {
        IO.println(switch (letter) {
            case 'a' -> "first";
            case int code -> "code " + code;
        });
    }
}
