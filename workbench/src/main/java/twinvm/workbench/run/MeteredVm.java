package twinvm.workbench.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.interpreter.Interpreter;
import twinvm.dispatch.interpreter.InterpreterOptions;
import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.dispatch.profiling.MethodProfile;
import twinvm.runtime.Vm;
import twinvm.runtime.cache.UserCache;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.threads.ExecutionEngine;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.Configuration;
import twinvm.workbench.GarbageCollection;
import twinvm.workbench.HeapCounts;
import twinvm.workbench.MethodCounts;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.machines.ApiAdapters;
import twinvm.workbench.machines.CodeAnalysis;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.cache.CodeCache;
import twinvm.workbench.machines.spi.CodeSource;
import twinvm.workbench.machines.spi.MachineDefinition;
import twinvm.workbench.machines.spi.TranslationDependencies;

/** A booted VM of one configuration, with counters that were reset at the end of the boot. */
final class MeteredVm {
    private final Configuration configuration;
    private final GuestFlags flags;
    private final boolean counting;
    private final boolean retainsCode;
    private final UserCache cache;
    private final CodeAnalysis analysis;
    private final Vm vm;
    private final CollectionHistory collectionHistory;
    private final HeapCounts heapAtBoot;
    private final long translationAtBoot;
    private final Map<String, MethodCounts> unloadedApp = new HashMap<>();
    private final Map<String, MethodCounts> unloadedLibrary = new HashMap<>();
    private @Nullable CodeSource codeSource;
    private @Nullable CodeCache codeCache;

    /** Boots the VM. {@code retainsCode} keeps the code of every method that runs, for probes. */
    MeteredVm(
            Configuration configuration,
            GuestFlags flags,
            ClassSource classes,
            UserCache cache,
            boolean counting,
            boolean retainsCode) {
        this.configuration = configuration;
        this.flags = flags;
        this.cache = cache;
        this.analysis = new CodeAnalysis(cache);
        this.counting = counting;
        this.retainsCode = retainsCode;
        flags.getVmOptions().bytecodeAnalysis = analysis;
        this.vm = new Vm(flags.getVmOptions(), classes, this::createEngine);
        vm.boot();
        getInterpreter().resetCounts();
        if (counting) {
            getInterpreter()
                    .setUnloadListener(profile -> CountsAggregator.accumulate(
                            profile.code().getMethod().getOwner().isApplication() ? unloadedApp : unloadedLibrary,
                            profile));
        }
        collectionHistory = new CollectionHistory(vm.getHeap());
        heapAtBoot = readHeapCountsSince(new HeapCounts(0, 0, 0, 0, List.of()));
        translationAtBoot = getTranslationNanos();
    }

    private ExecutionEngine createEngine(Vm owner) {
        MachineDefinition machine = Machines.get(configuration);
        if (machine.runsDalvikInput()) {
            analysis.enableDalvikInput(owner);
        }
        TranslatorOptions options =
                machine.takesOptimisationLevel() ? flags.createTranslatorOptions(configuration) : null;
        TranslationDependencies dependencies = new TranslationDependencies(owner);
        codeSource = machine.createCodeSource(owner, options, dependencies, retainsCode);
        MachineDescriptor descriptor = codeSource.createDescriptor();
        // A probe inspects the translator's output, which the cache does not hold.
        if (cache.isEnabled() && !retainsCode) {
            codeCache = new CodeCache(cache, descriptor, options, dependencies);
            descriptor = codeCache.createDescriptor();
        }
        return new Interpreter(
                owner,
                descriptor,
                new InterpreterOptions(
                        ApiAdapters.toTechnique(configuration.dispatch()),
                        counting,
                        flags.getCompileThreshold(),
                        flags.isBackgroundCompilation()));
    }

    /** No guest thread may be running. */
    void saveCaches() {
        analysis.saveCache();
        if (codeCache != null) {
            codeCache.save();
        }
    }

    CodeSource getCodeSource() {
        return Objects.requireNonNull(codeSource);
    }

    Vm getVm() {
        return vm;
    }

    Interpreter getInterpreter() {
        return (Interpreter) vm.getEngine();
    }

    long getTranslationNanos() {
        return getCodeSource().getTranslationNanos() - translationAtBoot;
    }

    /** No guest thread may be running. */
    Run readCounts(int exitStatus, @Nullable Stop stop) {
        List<MethodProfile> profiles = getInterpreter().getProfiles();
        List<MethodCounts> app = CountsAggregator.aggregateMethods(profiles, true, unloadedApp.values());
        List<MethodCounts> library = CountsAggregator.aggregateMethods(profiles, false, unloadedLibrary.values());
        return new Run(
                configuration,
                exitStatus,
                CountsAggregator.sumCounts(app),
                CountsAggregator.sumCounts(library),
                app,
                library,
                readHeapCountsSince(heapAtBoot),
                stop,
                null);
    }

    private HeapCounts readHeapCountsSince(HeapCounts start) {
        Heap heap = vm.getHeap();
        List<GarbageCollection> collections = collectionHistory.getCollections();
        return new HeapCounts(
                heap.getAllocatedObjectCount() - start.allocations(),
                heap.getAllocatedBytes() - start.allocatedBytes(),
                heap.getMinorCollectionCount() - start.minorCollections(),
                heap.getFullCollectionCount() - start.fullCollections(),
                collections,
                heap.getPromotedBytes() - start.promotedBytes(),
                collections.isEmpty() ? 0 : heap.getLiveBytes());
    }
}
