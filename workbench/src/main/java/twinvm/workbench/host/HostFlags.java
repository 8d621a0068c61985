package twinvm.workbench.host;

import java.util.List;
import twinvm.workbench.run.GuestFlags;

/** Selects the guest flags to pass to a host JVM that runs the same program. */
public final class HostFlags {
    private static final List<String> TUNING_FLAG_PREFIXES = List.of(
            "-Xms",
            "-Xmx",
            "-Xmn",
            "-XX:InitialHeapSize=",
            "-XX:MaxHeapSize=",
            "-XX:NewSize=",
            "-XX:MaxNewSize=",
            "-XX:NewRatio=",
            "-XX:SurvivorRatio=",
            "-XX:MaxDirectMemorySize=",
            "-XX:MaxTenuringThreshold=",
            "-XX:TargetSurvivorRatio=",
            "-XX:PretenureSizeThreshold=",
            "-XX:+AlwaysTenure",
            "-XX:+NeverTenure",
            "-XX:MinHeapSize=",
            "-XX:MinHeapFreeRatio=",
            "-XX:MaxHeapFreeRatio=",
            "-XX:-ShrinkHeapInSteps",
            "-XX:SoftRefLRUPolicyMSPerMB=",
            "-XX:MaxRAM=",
            "-XX:MaxRAMPercentage=",
            "-XX:MinRAMPercentage=",
            "-XX:InitialRAMPercentage=",
            "-XX:ActiveProcessorCount=",
            "-XX:AutoBoxCacheMax=",
            "-XX:MaxJavaStackTraceDepth=",
            "-XX:-StackTraceInThrowable");

    private HostFlags() {}

    /** Properties, assertion flags and {@code -Xss}: for a JVM in which the program shares the heap with a harness. */
    public static List<String> selectBehaviourFlags(List<String> flags) {
        return flags.stream().filter(HostFlags::isBehaviourFlag).toList();
    }

    /** Also HotSpot's tuning flags. Logging flags would change its output, and it would reject twinvm's own. */
    static List<String> selectCompatibleFlags(List<String> flags) {
        return flags.stream()
                .filter(flag -> isBehaviourFlag(flag) || isTuningFlag(flag))
                .toList();
    }

    private static boolean isBehaviourFlag(String flag) {
        return flag.startsWith("-D") || flag.startsWith("-Xss") || GuestFlags.isAssertionFlag(flag);
    }

    private static boolean isTuningFlag(String flag) {
        return flag.endsWith("DisableExplicitGC")
                || flag.endsWith("ShowCodeDetailsInExceptionMessages")
                || TUNING_FLAG_PREFIXES.stream().anyMatch(flag::startsWith);
    }
}
