package twinvm.runtime;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.ClassSource;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.JdkClasses;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.invoke.DynamicLinker;
import twinvm.runtime.launch.GuestCaller;
import twinvm.runtime.launch.LaunchConfiguration;
import twinvm.runtime.launch.Launcher;
import twinvm.runtime.linking.ClassInitializer;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.logging.UnifiedLog;
import twinvm.runtime.management.DataAreas;
import twinvm.runtime.management.metaspace.Metaspace;
import twinvm.runtime.natives.NativeRegistry;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.objects.GuestStrings;
import twinvm.runtime.objects.Mirrors;
import twinvm.runtime.offheap.OffHeapMemory;
import twinvm.runtime.substitutions.SubstitutedLibrary;
import twinvm.runtime.threads.ExecutionEngine;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.RuntimeCallbacks;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.threads.SchedulerOptions;

/** One virtual machine: a heap, a method area and threads, executed by one engine. Several can share a host. */
public final class Vm {
    /**
     * Compiled code makes guest calls as host calls. The engine bounds their depth, and this stack size covers that
     * bound.
     */
    public static final long HOST_STACK_BYTES = 128L << 20;

    private final VmOptions options;
    private final Heap heap;
    private final JdkClasses jdk = new JdkClasses();
    private final ClassSource classPath;
    private final OffHeapMemory offHeap = new OffHeapMemory();

    private final MethodArea methodArea;
    private final DataAreas dataAreas;
    private final GuestObjects objects;

    private final Scheduler scheduler;
    private final ClassInitializer initializer;
    private final Linker linker;
    private final NativeRegistry natives;
    private final GuestCaller caller;
    private final Launcher launcher;
    private final ExecutionEngine engine;

    public Vm(VmOptions options, ClassSource classPath, Function<Vm, ExecutionEngine> engineFactory) {
        this.options = options;
        this.classPath = classPath;
        heap = options.memory.heap.createHeap();
        methodArea = new MethodArea(
                heap,
                new SubstitutedLibrary(jdk),
                classPath,
                (loader, name) -> getLinker().getUserLoaders().requestClass(loader, name));
        methodArea.getBootLoader().setBootLayer(jdk.getBootLayer());
        methodArea.getApplicationLoader().setBootLayer(jdk.getBootLayer());
        options.memory.flagReport.forEach(options.log::println);
        UnifiedLog log = new UnifiedLog(options.memory.logs, options.log, options.errorLog);
        Metaspace metaspace =
                Metaspace.install(heap, methodArea, () -> getScheduler().getThreads(), options.memory, log);
        heap.startBoot();

        objects = new GuestObjects(heap, methodArea);
        scheduler = new Scheduler(
                objects,
                options.hostEnvironment,
                new SchedulerOptions(options.timeSlice, options.seed, options.memory.stackBytes),
                new Callbacks());
        dataAreas = new DataAreas(options.memory, options.processorCount, objects, scheduler, metaspace, log);
        linker = new Linker(objects, classPath, staticLinker -> new DynamicLinker(staticLinker, getObjects()));
        initializer = new ClassInitializer(objects, linker, scheduler, options.bytecodeAnalysis);
        caller = new GuestCaller(scheduler, HOST_STACK_BYTES);
        launcher = new Launcher(
                objects,
                scheduler,
                caller,
                new LaunchConfiguration(classPath, jdk.getBootLayer(), options.properties, options.flags),
                dataAreas::startProgram);
        natives = new NativeRegistry(NativeBinders.createAll(this), linker);

        engine = engineFactory.apply(this);
        heap.addRoots(methodArea);
        heap.addRoots(scheduler);
        heap.addWeakRoots(objects.getStrings());
    }

    /** See {@link Launcher#boot}. {@link #runMain} and {@link #callStatic} boot the VM if necessary. */
    public void boot() {
        launcher.boot();
    }

    /** See {@link Launcher#runMain}. */
    public int runMain(String className, List<String> arguments) {
        return launcher.runMain(className, arguments);
    }

    /** See {@link Launcher#callStatic}. */
    public long callStatic(String className, String methodName, List<String> arguments) {
        return launcher.callStatic(className, methodName, arguments);
    }

    /**
     * Declares that the current thread has {@link #HOST_STACK_BYTES} of stack, so that its calls need no new thread.
     */
    public void adoptCurrentThread() {
        caller.adoptCurrentThread();
    }

    public VmOptions getOptions() {
        return options;
    }

    public HostEnvironment getHostEnvironment() {
        return options.hostEnvironment;
    }

    public Heap getHeap() {
        return heap;
    }

    public DataAreas getDataAreas() {
        return dataAreas;
    }

    public MethodArea getMethodArea() {
        return methodArea;
    }

    public ClassSource getClassPath() {
        return classPath;
    }

    public OffHeapMemory getOffHeapMemory() {
        return offHeap;
    }

    public Launcher getLauncher() {
        return launcher;
    }

    public JdkClasses getJdkClasses() {
        return jdk;
    }

    public GuestObjects getObjects() {
        return objects;
    }

    public GuestStrings getStrings() {
        return objects.getStrings();
    }

    public Mirrors getMirrors() {
        return objects.getMirrors();
    }

    public Scheduler getScheduler() {
        return scheduler;
    }

    public ClassInitializer getClassInitializer() {
        return initializer;
    }

    public Linker getLinker() {
        return linker;
    }

    public NativeRegistry getNatives() {
        return natives;
    }

    public GuestThread getMainThread() {
        return scheduler.getMainThread();
    }

    public ExecutionEngine getEngine() {
        return engine;
    }

    /** Connects the scheduler to the parts that are built on top of it. */
    private final class Callbacks implements RuntimeCallbacks {

        @Override
        public ExecutionEngine getEngine() {
            return engine;
        }

        @Override
        public void requireInitialized(GuestThread thread, GuestClass type) {
            initializer.requireInitialized(thread, type);
        }

        @Override
        public void reportOutOfMemory(@Nullable String message) {
            dataAreas.reportOutOfMemory(message);
        }
    }
}
