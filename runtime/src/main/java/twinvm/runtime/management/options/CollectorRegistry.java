package twinvm.runtime.management.options;

import java.util.ArrayList;
import java.util.List;
import twinvm.runtime.flags.Flag;
import twinvm.runtime.flags.FlagSet;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.gc.CollectorProvider;
import twinvm.runtime.gc.marksweep.MarkSweepProvider;
import twinvm.runtime.gc.serial.SerialProvider;

/** The collectors that {@code --heap} can select. */
public final class CollectorRegistry {
    /** The first is the default. */
    private static final List<CollectorProvider> PROVIDERS = List.of(new SerialProvider(), new MarkSweepProvider());

    private CollectorRegistry() {}

    /** The values of {@code --heap}, the default first. */
    public static List<String> getNames() {
        return PROVIDERS.stream().map(CollectorProvider::getName).toList();
    }

    /** Whether the system property {@code name} configures a collector, and so must be parsed as a flag. */
    public static boolean isConfigurationProperty(String name) {
        return PROVIDERS.stream().anyMatch(provider -> provider.isConfigurationProperty(name));
    }

    static CollectorConfiguration createDefaultConfiguration() {
        return PROVIDERS.getFirst().parseConfiguration(new FlagSet(), new ArrayList<>());
    }

    /**
     * Takes {@code --heap} and the selected collector's flags out of {@code flags}, and rejects the other collectors'
     * flags.
     */
    static CollectorConfiguration parseConfiguration(FlagSet flags, List<String> warnings) {
        Flag heapFlag = flags.take("heap");
        CollectorProvider selected = heapFlag == null ? PROVIDERS.getFirst() : findProvider(heapFlag);
        CollectorConfiguration configuration = selected.parseConfiguration(flags, warnings);
        for (CollectorProvider provider : PROVIDERS) {
            flags.reject(provider.getFlagNames(), "this flag requires --heap " + provider.getName());
        }
        return configuration;
    }

    private static CollectorProvider findProvider(Flag heapFlag) {
        return PROVIDERS.stream()
                .filter(provider -> provider.getName().equals(heapFlag.value()))
                .findFirst()
                .orElseThrow(() -> heapFlag.newError("expected " + String.join(" or ", getNames())));
    }
}
