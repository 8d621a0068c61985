package twinvm.runtime.flags;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The flags of a command line by HotSpot's long names; the last occurrence of a name wins. The component that
 * implements a flag takes it out of the set, so a flag that remains at the end is unrecognized.
 */
public final class FlagSet {
    private final Map<String, Flag> flags = new LinkedHashMap<>();

    /** The flags that have not been taken yet. */
    public Map<String, Flag> copyRemaining() {
        return new LinkedHashMap<>(flags);
    }

    public void put(String name, Flag flag) {
        flags.put(name, flag);
    }

    public @Nullable Flag take(String name) {
        return flags.remove(name);
    }

    /** Takes the flag {@code name} or, if it is absent, its alias {@code otherName}. */
    public @Nullable Flag take(String name, String otherName) {
        Flag flag = take(name);
        return flag != null ? flag : take(otherName);
    }

    public long takeBytes(String name, long min, long defaultValue) {
        Flag flag = take(name);
        return flag == null ? defaultValue : flag.parseBytes(min);
    }

    public int takeInt(String name, int min, int max, int defaultValue) {
        Flag flag = take(name);
        return flag == null ? defaultValue : flag.parseInt(min, max);
    }

    public double takePercentage(String name, double defaultValue) {
        Flag flag = take(name);
        return flag == null ? defaultValue : flag.parsePercentage();
    }

    public boolean contains(String name) {
        return flags.containsKey(name);
    }

    public boolean takeSwitch(String name) {
        return takeSwitch(name, false);
    }

    public boolean takeSwitch(String name, boolean defaultValue) {
        Flag flag = take(name);
        if (flag != null && !flag.isSwitch()) {
            throw flag.newError("this is a switch and takes no value");
        }
        return flag == null ? defaultValue : flag.value().equals("+");
    }

    /** Throws an error with {@code reason} if any of {@code names} has not been taken. */
    public void reject(List<String> names, String reason) {
        for (String name : names) {
            Flag flag = flags.get(name);
            if (flag != null) {
                throw flag.newError(reason);
            }
        }
    }

    public void rejectRemaining(String reason) {
        reject(List.copyOf(flags.keySet()), reason);
    }
}
