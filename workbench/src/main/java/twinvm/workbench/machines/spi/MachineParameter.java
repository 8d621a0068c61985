package twinvm.workbench.machines.spi;

import com.google.common.primitives.Ints;
import java.util.Map;

/** A setting of a machine's design: a boolean, or an int from {@code min} to {@code max}. Values are text. */
public record MachineParameter(String name, String defaultValue, int min, int max) {
    public static MachineParameter ofBoolean(String name, boolean defaultValue) {
        return new MachineParameter(name, Boolean.toString(defaultValue), 0, 0);
    }

    public static MachineParameter ofInt(String name, int defaultValue, int min, int max) {
        return new MachineParameter(name, Integer.toString(defaultValue), min, max);
    }

    /** The canonical text of {@code value}. Throws an {@link IllegalArgumentException} if it is not valid. */
    public String normalizeValue(String value) {
        if (min == max) {
            if (!value.equals("true") && !value.equals("false")) {
                throw new IllegalArgumentException("parameter " + name + " must be true or false, not '" + value + "'");
            }
            return value;
        }
        Integer number = Ints.tryParse(value);
        if (number == null || number < min || number > max) {
            throw new IllegalArgumentException(
                    "parameter " + name + " must be from " + min + " to " + max + ", not '" + value + "'");
        }
        return number.toString();
    }

    public boolean getBoolean(Map<String, String> values) {
        return Boolean.parseBoolean(values.getOrDefault(name, defaultValue));
    }

    public int getInt(Map<String, String> values) {
        return Integer.parseInt(values.getOrDefault(name, defaultValue));
    }
}
