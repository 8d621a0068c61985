package twinvm.runtime.flags;

import java.util.Set;

/**
 * The HotSpot flags that cannot change what a program computes on the Serial collector: they tune the JIT compilers,
 * other collectors or the use of the operating system. Only their syntax is checked.
 */
public final class NoOpFlags {
    /** Classes are verified under {@code -Xverify:none} too: the collector's reference maps need verifiable code. */
    private static final Set<String> OPTIONS = splitNames("""
            -Xint -Xmixed -Xcomp -Xbatch -Xdebug -Xdiag -Xcheck:jni -Xlog:async
            -Xshare:off -Xshare:auto -Xshare:on -Xverify -Xverify:all -Xverify:remote -Xverify:none -noverify""");

    private static final Set<String> SWITCHES = splitNames("""
            UnlockDiagnosticVMOptions UnlockExperimentalVMOptions
            TieredCompilation BackgroundCompilation UseCompiler UseOnStackReplacement UseCounterDecay Inline
            SegmentedCodeCache UseCodeCacheFlushing UseSuperWord UseLoopPredicate UseCountedLoopSafepoints
            EliminateLocks EliminateAutoBox OptimizeStringConcat OmitStackTraceInFastThrow DebugNonSafepoints
            PreserveFramePointer UseBiasedLocking BytecodeVerificationLocal BytecodeVerificationRemote
            UseTLAB ResizeTLAB AlwaysPreTouch UseLargePages UseTransparentHugePages UseNUMA UseCondCardMark
            UseCompressedClassPointers UseCompactObjectHeaders UseContainerSupport UsePerfData PerfDisableSharedMem
            DisableAttachMechanism EnableDynamicAgentLoading UseThreadPriorities PrintWarnings
            UseGCOverheadLimit UseAdaptiveSizePolicy ExplicitGCInvokesConcurrent ParallelRefProcEnabled
            ScavengeBeforeFullGC UseDynamicNumberOfGCThreads PrintGCTimeStamps PrintGCCause""");

    private static final Set<String> NUMBERS = splitNames("""
            TieredStopAtLevel CICompilerCount Tier3InvocationThreshold Tier4InvocationThreshold Tier3CompileThreshold
            Tier4CompileThreshold OnStackReplacePercentage MaxInlineSize FreqInlineSize MaxInlineLevel InlineSmallCode
            LoopUnrollLimit ReservedCodeCacheSize InitialCodeCacheSize CompilerThreadStackSize VMThreadStackSize
            BiasedLockingStartupDelay TLABSize MinTLABSize TLABWasteTargetPercent LargePageSizeInBytes StringTableSize
            CompressedClassSpaceSize SoftMaxHeapSize InitialTenuringThreshold InitialSurvivorRatio
            ParallelGCThreads ConcGCThreads MaxGCPauseMillis GCTimeRatio GCTimeLimit GCHeapFreeLimit
            G1HeapRegionSize G1ReservePercent G1NewSizePercent G1MaxNewSizePercent InitiatingHeapOccupancyPercent""");

    private static final Set<String> STRINGS =
            splitNames("CompileCommand CompileOnly ErrorFile NativeMemoryTracking SharedArchiveFile");

    /** These settings describe twinvm. Their opposites would change a result. */
    private static final Set<String> SETTINGS = splitNames("""
            -XX:+UseCompressedOops -XX:+CompactStrings -XX:-UseStringDeduplication -XX:-AlwaysTenure
            -XX:-UseG1GC -XX:-UseParallelGC -XX:-UseZGC -XX:-UseShenandoahGC -XX:-PrintCompilation
            -XX:-CrashOnOutOfMemoryError""");

    private NoOpFlags() {}

    private static Set<String> splitNames(String names) {
        return Set.of(names.replace('\n', ' ').split(" "));
    }

    /** Whether {@code text} is one of the options that do not begin with {@code -XX}. */
    public static boolean isNoOpOption(String text) {
        return OPTIONS.contains(text);
    }

    public static void takeAll(FlagSet flags) {
        flags.copyRemaining().forEach((name, flag) -> {
            if (SWITCHES.contains(name)) {
                flags.takeSwitch(name);
            } else if (NUMBERS.contains(name)) {
                flags.takeBytes(name, 0, 0);
            } else if ((STRINGS.contains(name) && !flag.isSwitch()) || SETTINGS.contains(flag.text())) {
                flags.take(name);
            }
        });
    }
}
