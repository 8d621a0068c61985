package twinvm.runtime.gc.marksweep;

import static twinvm.runtime.gc.HeapSizeFlags.parseSize;

import java.util.List;
import twinvm.runtime.flags.Flag;
import twinvm.runtime.flags.FlagSet;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.gc.CollectorProvider;

/** {@code --heap dalvik}: parses Android's heap properties, and the flags that are their aliases. */
public final class MarkSweepProvider implements CollectorProvider {
    private static final long MB = 1 << 20;

    // A typical phone's settings.
    private static final long DEFAULT_START_SIZE = 8 * MB;
    private static final long DEFAULT_GROWTH_LIMIT = 192 * MB;
    private static final long DEFAULT_HEAP_SIZE = 512 * MB;

    @Override
    public String getName() {
        return "dalvik";
    }

    @Override
    public List<String> getFlagNames() {
        return List.of(
                "dalvik.vm.heapstartsize",
                "dalvik.vm.heapgrowthlimit",
                "dalvik.vm.heapsize",
                "HeapGrowthLimit",
                "large-heap");
    }

    @Override
    public boolean isConfigurationProperty(String name) {
        return name.startsWith("dalvik.vm.heap");
    }

    @Override
    public CollectorConfiguration parseConfiguration(FlagSet flags, List<String> warnings) {
        Flag start = flags.take("dalvik.vm.heapstartsize", "InitialHeapSize");
        Flag growth = flags.take("dalvik.vm.heapgrowthlimit", "HeapGrowthLimit");
        Flag size = flags.take("dalvik.vm.heapsize", "MaxHeapSize");
        flags.reject(
                List.of("InitialHeapSize", "HeapGrowthLimit", "MaxHeapSize"), "a dalvik.vm property sets this too");
        Flag.requireOrder(start, growth);
        Flag.requireOrder(start, size);
        Flag.requireOrder(growth, size);

        long startBytes = parseSize(start, MB / 4, DEFAULT_START_SIZE);
        long growthLimit = parseSize(growth, MB, Math.max(startBytes, DEFAULT_GROWTH_LIMIT));
        long heapSize = parseSize(size, MB, Math.max(growthLimit, DEFAULT_HEAP_SIZE));
        long limitBytes = flags.takeSwitch("large-heap") ? heapSize : Math.min(growthLimit, heapSize);
        return new MarkSweepConfiguration(Math.min(startBytes, limitBytes), limitBytes);
    }
}
