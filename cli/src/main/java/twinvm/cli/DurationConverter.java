package twinvm.cli;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time such as {@code 10}, {@code 1.5s}, {@code 500ms}, {@code 2m} or {@code 1h}. */
final class DurationConverter implements ITypeConverter<Duration> {

    @Override
    public Duration convert(String text) {
        Matcher time = Pattern.compile("(\\d*\\.?\\d+)(ms|s|m|h|)").matcher(text);
        double amount = time.matches() ? Double.parseDouble(time.group(1)) : 0;
        if (amount == 0) {
            throw new TypeConversionException("'" + text + "' is not a positive time, such as 10, 500ms or 2m");
        }
        Duration unit = switch (time.group(2)) {
            case "ms" -> Duration.ofMillis(1);
            case "m" -> Duration.ofMinutes(1);
            case "h" -> Duration.ofHours(1);
            default -> Duration.ofSeconds(1);
        };
        return Duration.ofNanos((long) (amount * unit.toNanos()));
    }
}
