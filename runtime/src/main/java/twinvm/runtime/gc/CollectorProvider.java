package twinvm.runtime.gc;

import java.util.List;
import twinvm.runtime.flags.FlagSet;

/** The entry point of a collector's package: the name that selects the collector, and the parser of its flags. */
public interface CollectorProvider {
    /** The value of {@code --heap} that selects this collector. */
    String getName();

    /**
     * The flags that are specific to this collector. The VM rejects those that the selected collector does not take.
     */
    List<String> getFlagNames();

    /** Whether the system property {@code name} configures this collector, and so must be parsed as a flag. */
    default boolean isConfigurationProperty(String name) {
        return false;
    }

    /**
     * Takes this collector's flags out of {@code flags}. An empty set gives the default configuration.
     *
     * @param warnings receives a message for each value that had to be adjusted
     * @throws twinvm.runtime.flags.InvalidFlagException if a value is out of range or conflicts with another
     */
    CollectorConfiguration parseConfiguration(FlagSet flags, List<String> warnings);
}
