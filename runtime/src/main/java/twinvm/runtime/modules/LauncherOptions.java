package twinvm.runtime.modules;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@link LauncherOption}s of one program, in command-line order. */
public record LauncherOptions(List<Setting> settings) implements Serializable {
    /** No options. */
    public static final LauncherOptions NONE = new LauncherOptions(List.of());

    /** One occurrence of an option. {@code value} is empty if the option takes none. */
    public record Setting(LauncherOption option, String value) implements Serializable {}

    public LauncherOptions {
        settings = List.copyOf(settings);
    }

    /**
     * Parses options as {@code java} spells them: {@code --name=value}, or {@code --name} and then the value.
     *
     * @throws IllegalArgumentException if an option is unknown or its value is malformed
     */
    public static LauncherOptions parse(List<String> arguments) {
        LauncherOptions parsed = NONE;
        for (Iterator<String> remaining = arguments.iterator(); remaining.hasNext(); ) {
            String[] nameAndValue = remaining.next().split("=", 2);
            LauncherOption option = LauncherOption.of(nameAndValue[0]);
            String value;
            if (nameAndValue.length == 2) {
                value = nameAndValue[1];
            } else if (option.takesValue()) {
                value = remaining.hasNext() ? remaining.next() : null;
            } else {
                value = "";
            }
            option.checkValue(value);
            parsed = parsed.with(option, String.valueOf(value));
        }
        return parsed;
    }

    /** These options, and one more. */
    public LauncherOptions with(LauncherOption option, String value) {
        List<Setting> extended = new ArrayList<>(settings);
        extended.add(new Setting(option, value));
        return new LauncherOptions(extended);
    }

    /** The value of each occurrence of {@code option}. */
    public List<String> getValues(LauncherOption option) {
        List<String> values = new ArrayList<>();
        for (Setting setting : settings) {
            if (setting.option() == option) {
                values.add(setting.value());
            }
        }
        return values;
    }

    /** The value of the last occurrence of {@code option}, or null. */
    public @Nullable String getLastValue(LauncherOption option) {
        List<String> values = getValues(option);
        return values.isEmpty() ? null : values.getLast();
    }

    /** The module names in all occurrences of an option whose value is a comma-separated list. */
    public List<String> getModuleNames(LauncherOption option) {
        return splitNames(String.join(",", getValues(option)));
    }

    /** For an option whose value is {@code SOURCE=TARGET,...}, the targets of each source. */
    Map<String, List<String>> getTargetsBySource(LauncherOption option) {
        Map<String, List<String>> targets = new LinkedHashMap<>();
        for (String value : getValues(option)) {
            String[] sides = value.split("=", 2);
            targets.computeIfAbsent(sides[0], _ -> new ArrayList<>()).addAll(splitNames(sides[1]));
        }
        return targets;
    }

    private static List<String> splitNames(String commaSeparated) {
        List<String> names = new ArrayList<>();
        for (String name : commaSeparated.split(",")) {
            if (!name.isEmpty()) {
                names.add(name);
            }
        }
        return names;
    }

    public boolean has(LauncherOption option) {
        return !getValues(option).isEmpty();
    }

    /** The module that {@code --module} names, or null. */
    public @Nullable String getMainModule() {
        String value = getLastValue(LauncherOption.MODULE);
        return value == null ? null : value.split("/", 2)[0];
    }

    /** The class that {@code --module} names, or null. */
    public @Nullable String getMainClass() {
        String value = getLastValue(LauncherOption.MODULE);
        return value == null || !value.contains("/") ? null : value.split("/", 2)[1];
    }

    /** The options that {@code java} passes to its VM: all but those that select the main class or compile it. */
    public List<String> toVmArguments() {
        List<String> arguments = new ArrayList<>();
        for (Setting setting : settings) {
            LauncherOption option = setting.option();
            if (option != LauncherOption.MODULE && option != LauncherOption.SOURCE) {
                arguments.add(option.getLongName() + (option.takesValue() ? "=" + setting.value() : ""));
            }
        }
        return arguments;
    }

    /** The system properties that {@code java} derives from these options. */
    public Map<String, String> toProperties() {
        Map<String, String> properties = new LinkedHashMap<>();
        for (Setting setting : settings) {
            String value = setting.value();
            switch (setting.option()) {
                case MODULE_PATH -> properties.put("jdk.module.path", value);
                case MODULE -> {
                    properties.put("jdk.module.main", getMainModule());
                    properties.compute("jdk.module.main.class", (_, _) -> getMainClass());
                }
                case ILLEGAL_NATIVE_ACCESS -> properties.put("jdk.module.illegal.native.access", value);
                case UNSAFE_MEMORY_ACCESS -> properties.put("sun.misc.unsafe.memory.access", value);
                default -> {}
            }
        }
        return properties;
    }
}
