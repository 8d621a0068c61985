package twinvm.runtime.flags;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A table of flags and their effective values, printed in HotSpot's formats. */
public final class FlagReport {
    /** One flag of the table. */
    public static final class Row {
        private final String type;
        private final String value;
        private boolean isErgonomic;
        private boolean isAlwaysListed;

        private Row(String type, String value) {
            this.type = type;
            this.value = value;
        }

        /** Records that the flag's default is computed from other flags. */
        public Row markErgonomic() {
            isErgonomic = true;
            return this;
        }

        /** Makes {@link FlagReport#formatCommandLine} list the flag even if the command line does not have it. */
        public Row markAlwaysListed() {
            isAlwaysListed = true;
            return this;
        }
    }

    private final Map<String, Flag> commandLineFlags;
    private final SortedMap<String, Row> rows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The keys of {@code commandLineFlags} are HotSpot's long names. */
    public FlagReport(Map<String, Flag> commandLineFlags) {
        this.commandLineFlags = commandLineFlags;
    }

    /** Adds a flag, whose {@code type} is its C++ type in HotSpot. */
    public Row add(String type, String name, Object value) {
        Row row = new Row(type, value.toString());
        rows.put(name, row);
        return row;
    }

    /** {@code -XX:+PrintVMOptions}. */
    public static List<String> formatOptions(List<String> arguments) {
        return arguments.stream()
                .filter(argument -> argument.startsWith("-XX:"))
                .map(argument -> "VM option '" + argument.substring("-XX:".length()) + "'")
                .toList();
    }

    /** {@code -XX:+PrintCommandLineFlags}. */
    public String formatCommandLine() {
        SortedMap<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        commandLineFlags.forEach((name, flag) -> {
            if (flag.text().startsWith("-XX:")) {
                settings.put(name, flag.text());
            }
        });
        rows.forEach((name, row) -> {
            if (isOnCommandLine(name) || row.isAlwaysListed) {
                String sign = row.value.equals("true") ? "+" : "-";
                settings.put(name, "-XX:" + (row.type.equals("bool") ? sign + name : name + "=" + row.value));
            }
        });
        return String.join(" ", settings.values()) + " ";
    }

    /** {@code -XX:+PrintFlagsFinal}. */
    public List<String> formatTable() {
        List<String> lines = new ArrayList<>(List.of("[Global flags]"));
        rows.forEach((name, row) -> {
            String origin = isOnCommandLine(name) ? "command line" : row.isErgonomic ? "ergonomic" : "default";
            lines.add(String.format(
                    Locale.ROOT, "%9s %-40s = %-30s %20s {%s}", row.type, name, row.value, "{product}", origin));
        });
        return lines;
    }

    private boolean isOnCommandLine(String name) {
        return commandLineFlags.containsKey(name)
                || (name.equals("ThreadStackSize") && commandLineFlags.containsKey("Xss"));
    }
}
