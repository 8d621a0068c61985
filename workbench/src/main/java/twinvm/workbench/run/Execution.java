package twinvm.workbench.run;

import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.Vm;
import twinvm.runtime.VmOptions;
import twinvm.runtime.cache.UserCache;
import twinvm.runtime.flags.InvalidFlagException;
import twinvm.runtime.heap.HostMemoryException;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.HostSignals;
import twinvm.runtime.launch.LaunchException;
import twinvm.runtime.threads.SignalDelivery;
import twinvm.runtime.threads.VmStoppedException;
import twinvm.workbench.Configuration;
import twinvm.workbench.InputException;
import twinvm.workbench.Observer;
import twinvm.workbench.Run;
import twinvm.workbench.Stop;
import twinvm.workbench.files.OutputFile;
import twinvm.workbench.machines.Machines;
import twinvm.workbench.machines.spi.CodeSource;
import twinvm.workbench.program.ClassPath;
import twinvm.workbench.program.OpenProgram;

/** One VM and its one program. Configure it with the chained methods, before it boots. */
public final class Execution implements AutoCloseable {
    private final Configuration configuration;
    private final RunSettings settings;
    private final boolean counting;
    private final GuestFlags flags;
    private final ProgramClassSource classes = new ProgramClassSource();
    private final List<Function<Vm, Probe>> probeFactories = new ArrayList<>();
    private @Nullable BackgroundTask<MeteredVm> boot;
    private volatile Stop.@Nullable Reason stopReason;
    private @Nullable HostSignals hostSignals;
    private UserCache cache = UserCache.DISABLED;
    private boolean loaded;
    private boolean closed;

    /** With {@code counting} off, the instruction counts of its {@link Run} are zero. */
    public Execution(Configuration configuration, RunSettings settings, GuestStreams streams, boolean counting) {
        this.configuration = configuration;
        this.settings = settings;
        this.counting = counting;
        this.flags = new GuestFlags(settings.flags());
        VmOptions options = flags.getVmOptions();
        options.hostEnvironment = HostEnvironment.newLive(streams.in(), streams.out(), streams.err());
        options.log = new PrintStream(streams.log(), true, Charset.defaultCharset());
        options.errorLog = new PrintStream(streams.err(), true, Charset.defaultCharset());
    }

    /** Replaces the live host environment, including its streams. The replacement is closed with this execution. */
    public Execution withHostEnvironment(HostEnvironment environment) {
        flags.getVmOptions().hostEnvironment = environment;
        flags.getVmOptions().errorLog = flags.getVmOptions().log;
        return this;
    }

    /** Reuses the verification results and code in the user's cache, and adds to them. A timed run must not. */
    public Execution withUserCache() {
        return withCache(UserCache.getDefault());
    }

    /** Like {@link #withUserCache}, with any cache. */
    public Execution withCache(UserCache userCache) {
        cache = userCache;
        return this;
    }

    /** Attaches {@code observer}, unless it is null, for every instruction after the boot. */
    public Execution addObserver(@Nullable Observer observer) {
        return observer == null ? this : addProbe(_ -> new ObserverProbe(configuration, observer));
    }

    /** Attaches a probe, which {@code factory} creates after the boot. */
    public Execution addProbe(Function<Vm, Probe> factory) {
        probeFactories.add(factory);
        return this;
    }

    /** Passes the signals of the host process to the guest while {@link #run} runs it, as {@code java} does. */
    public Execution forwardSignals() {
        hostSignals = new HostSignals();
        Thread.ofPlatform().name("twinvm signals").daemon().start(hostSignals::warmUp);
        return this;
    }

    /** Boots the VM on another thread, so that this one can compile the program meanwhile. */
    public void startBooting() {
        if (boot == null) {
            // Building the opcode table reads the operations' class files, which need not wait for the runtime.
            Thread.ofPlatform().name("twinvm opcodes").daemon().start(Machines.get(configuration)::getInstructionSet);
            boot = new BackgroundTask<>(
                    "twinvm boot",
                    () -> new MeteredVm(configuration, flags, classes, cache, counting, !probeFactories.isEmpty()));
        }
    }

    private MeteredVm awaitBoot() {
        startBooting();
        return Objects.requireNonNull(boot).join();
    }

    /** Boots the VM, if it is not booted yet, and gives it the program's classes. */
    public Vm load(OpenProgram program) {
        if (!Machines.get(configuration).canRun(program)) {
            throw Machines.newDalvikInputException(program.code().name());
        }
        Vm vm = awaitBoot().getVm();
        try {
            // Dalvik code in a directory of the class path is not among the input files, so its name decides.
            vm.getDataAreas()
                    .openLogFiles(path -> new OutputFile(
                            path,
                            ClassPath.isDalvikFile(path)
                                    ? List.of(path)
                                    : program.code().listInputFiles()));
        } catch (InvalidFlagException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
        classes.setClassSource(program.getClassPath());
        vm.getOptions()
                .properties
                .putIfAbsent("java.class.path", program.getClassPath().getSearchPath());
        if (!loaded) {
            loaded = true;
            attachProbes(vm);
        }
        return vm;
    }

    /** Loads the program, runs {@code main} until it ends or is stopped, and closes the VM. */
    public Run run(OpenProgram program) {
        try {
            Vm vm = load(program);
            if (hostSignals != null) {
                vm.getScheduler().getSignalDelivery().connect(hostSignals);
            }
            BackgroundTask<Integer> main =
                    new BackgroundTask<>("twinvm main", () -> vm.runMain(program.mainClass(), settings.arguments()));
            Stop.Reason abortReason = main.await(settings.timeout());
            if (abortReason != null) {
                stop(vm, abortReason);
            }
            int status = main.join();
            classes.throwIfMalformedInput(vm.getLauncher().getUncaughtInMain());
            return awaitBoot().readCounts(status, findTermination(vm));
        } catch (VmStoppedException stopped) {
            Stop.Reason reason = stopped.isDeadlock()
                    ? Stop.Reason.DEADLOCK
                    : Objects.requireNonNullElse(stopReason, Stop.Reason.INTERRUPT);
            return awaitBoot()
                    .readCounts(
                            reason.exitStatus(),
                            new Stop(reason, stopped.getThreadDump().lines().toList()));
        } catch (LaunchException e) {
            classes.throwIfMalformedInput(e.getMessage());
            throw new InputException(program.code().name() + ": " + e.getMessage());
        } catch (HostMemoryException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        } finally {
            close();
        }
    }

    /** The thread dump at a termination signal. Null if the program expects the signal, unless the run is counted. */
    private @Nullable Stop findTermination(Vm vm) {
        SignalDelivery.Termination termination = hostSignals == null
                ? null
                : vm.getScheduler().getSignalDelivery().getTermination();
        return termination == null || (termination.expected() && !counting)
                ? null
                : new Stop(
                        Stop.Reason.INTERRUPT, termination.threadDump().lines().toList());
    }

    private void attachProbes(Vm vm) {
        List<Probe> attached = new ArrayList<>();
        for (Function<Vm, Probe> factory : probeFactories) {
            attached.add(factory.apply(vm));
        }
        if (settings.maxInstructions() != RunSettings.UNLIMITED) {
            Runnable stop = () -> stop(vm, Stop.Reason.INSTRUCTION_LIMIT);
            new InstructionLimit(
                            settings.maxInstructions(), awaitBoot().getInterpreter(), vm.getScheduler(), stop, attached)
                    .attach();
        } else if (!attached.isEmpty()) {
            awaitBoot()
                    .getInterpreter()
                    .setProbe(attached.size() == 1 ? attached.getFirst() : new CompositeProbe(attached));
        }
    }

    private void stop(Vm vm, Stop.Reason reason) {
        stopReason = reason;
        vm.getScheduler().stop(reason.name());
    }

    /** The booted VM's code source. It retains the code of the methods that have run if a probe is attached. */
    public CodeSource getCodeSource() {
        return awaitBoot().getCodeSource();
    }

    /** Calls {@code main} or a static method without parameters of the loaded program. It can be repeated. */
    public long callMethod(String className, String methodName) {
        return awaitBoot().getVm().callStatic(className, methodName, settings.arguments());
    }

    /** The counts since the boot. */
    public Run readCounts() {
        return awaitBoot().readCounts(0, null);
    }

    /** The host time spent translating since the boot. */
    public long getTranslationNanos() {
        return awaitBoot().getTranslationNanos();
    }

    /** Prints what the flags ask for at exit, and closes the guest's files. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            if (hostSignals != null) {
                hostSignals.close();
            }
            flags.getVmOptions().hostEnvironment.close();
            if (classes.hasClassSource()) {
                awaitBoot().getVm().getOffHeapMemory().unmapAll();
                awaitBoot().getVm().getDataAreas().close();
                awaitBoot().saveCaches();
            }
        }
    }
}
