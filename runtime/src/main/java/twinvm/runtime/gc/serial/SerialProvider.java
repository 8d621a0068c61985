package twinvm.runtime.gc.serial;

import java.util.List;
import twinvm.runtime.flags.Flag;
import twinvm.runtime.flags.FlagSet;
import twinvm.runtime.gc.CollectorConfiguration;
import twinvm.runtime.gc.CollectorProvider;
import twinvm.runtime.heap.ObjectLayout;

/** {@code --heap serial}: parses the flags of the Serial collector, with HotSpot's names and defaults. */
public final class SerialProvider implements CollectorProvider {
    private static final int DEFAULT_MIN_FREE_PERCENT = 40;
    private static final int DEFAULT_MAX_FREE_PERCENT = 70;

    @Override
    public String getName() {
        return "serial";
    }

    @Override
    public List<String> getFlagNames() {
        return List.of(
                "NewSize",
                "MaxNewSize",
                "NewRatio",
                "SurvivorRatio",
                "MaxTenuringThreshold",
                "NeverTenure",
                "TargetSurvivorRatio",
                "PretenureSizeThreshold",
                "MinHeapFreeRatio",
                "MaxHeapFreeRatio",
                "ShrinkHeapInSteps",
                "SoftRefLRUPolicyMSPerMB",
                "MinHeapSize",
                "MaxRAM",
                "MaxRAMPercentage",
                "MinRAMPercentage",
                "InitialRAMPercentage",
                "UseSerialGC");
    }

    @Override
    public CollectorConfiguration parseConfiguration(FlagSet flags, List<String> warnings) {
        Flag useSerial = flags.take("UseSerialGC");
        if (useSerial != null && !useSerial.value().equals("+")) {
            throw useSerial.newError("Serial is the default collector; select another with --heap");
        }
        int newRatio = flags.takeInt("NewRatio", 1, 1024, 2);
        GenerationSizes sizes = GenerationSizes.parse(flags, newRatio, warnings);

        Flag minFree = flags.take("MinHeapFreeRatio");
        int minFreePercent = minFree == null ? DEFAULT_MIN_FREE_PERCENT : minFree.parseInt(0, 99);
        int maxFreePercent = flags.takeInt("MaxHeapFreeRatio", minFreePercent, 100, DEFAULT_MAX_FREE_PERCENT);
        if (minFree != null && minFreePercent > maxFreePercent) {
            throw minFree.newError("larger than MaxHeapFreeRatio, which is " + maxFreePercent);
        }
        return new SerialConfiguration(
                sizes,
                newRatio,
                flags.takeInt("SurvivorRatio", 1, 1 << 20, 8),
                flags.takeInt("MaxTenuringThreshold", 0, ObjectLayout.MAX_AGE + 1, ObjectLayout.MAX_AGE),
                flags.takeSwitch("NeverTenure"),
                flags.takeInt("TargetSurvivorRatio", 0, 100, 50),
                Math.min(sizes.maxYoung() + sizes.maxOld(), flags.takeBytes("PretenureSizeThreshold", 0, 0)),
                minFreePercent,
                maxFreePercent,
                flags.takeSwitch("ShrinkHeapInSteps", true),
                flags.takeInt("SoftRefLRUPolicyMSPerMB", 0, Integer.MAX_VALUE, 1000));
    }
}
