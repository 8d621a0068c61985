package twinvm.runtime.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.classes.ValueKind;
import twinvm.runtime.heap.Root;
import twinvm.runtime.linking.ClassInitializer;
import twinvm.runtime.modules.ModuleGraph;
import twinvm.runtime.natives.NativeBinder;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.HaltException;

/** Does for one VM what the {@code java} command does for HotSpot. */
public final class Launcher {
    static final String GUEST_CLASS = "twinvm/guest/launch/MainThread";
    static final String BOOT_CLASS = "twinvm/guest/launch/Boot";

    private static final String SYSTEM_LOADER_PROPERTY = "java.system.class.loader";

    private final GuestObjects objects;
    private final Scheduler scheduler;
    private final GuestCaller caller;
    private final LaunchConfiguration configuration;
    private final Runnable bootListener;
    private final MethodArea methodArea;
    private final LauncherNatives natives = new LauncherNatives();
    private boolean booted;
    private boolean programPrepared;

    /** A guest reference that is not a root, so it is valid only until the guest next runs. */
    private int objectResult;

    /** {@code bootListener} runs once, after the class library has booted and before the program starts. */
    public Launcher(
            GuestObjects objects,
            Scheduler scheduler,
            GuestCaller caller,
            LaunchConfiguration configuration,
            Runnable bootListener) {
        this.objects = objects;
        this.scheduler = scheduler;
        this.caller = caller;
        this.configuration = configuration;
        this.bootListener = bootListener;
        this.methodArea = objects.getMethodArea();
    }

    /** Brings the class library to the state in which it can run a program. Reads nothing from the class path. */
    public void boot() {
        if (booted) {
            return;
        }
        booted = true;
        scheduler.preallocateErrors();
        caller.call(methodArea.loadLibraryMethod(BOOT_CLASS, "boot()V"));
        int failure = caller.getUncaughtException();
        if (failure != 0) {
            throw new IllegalStateException("the class library failed to boot: "
                    + ExceptionFormatter.formatStackTrace(scheduler.getMainThread(), failure));
        }
        bootListener.run();
    }

    /** Boots, and applies what depends on the program: its modules, its launcher options and their warnings. */
    private void prepareProgram() {
        boot();
        if (programPrepared) {
            return;
        }
        programPrepared = true;
        ModuleGraph graph = configuration.classPath().getModuleGraph();
        configuration.bootLayer().setGraph(graph);
        Map<String, String> properties = configuration.properties();
        properties.putAll(graph.getOptions().toProperties());
        configuration.flags().addAll(graph.getOptions().toVmArguments());
        if (!properties.getOrDefault("java.security.manager", "disallow").equals("disallow")) {
            throw new LaunchException("-Djava.security.manager: Java 25 does not support enabling a security manager");
        }
        for (String warning : graph.getWarnings()) {
            callOrFail(
                    methodArea.loadLibraryMethod(GUEST_CLASS, "printWarning(Ljava/lang/String;)V"), newString(warning));
        }
    }

    /** Runs a program until it exits, and returns its exit status. */
    public int runMain(String className, List<String> arguments) {
        prepareProgram();
        String mainModule = configuration.bootLayer().getGraph().getOptions().getMainModule();
        List<String> command = new ArrayList<>(List.of(mainModule == null ? className : mainModule + "/" + className));
        command.addAll(arguments);
        configuration.properties().putIfAbsent("sun.java.command", String.join(" ", command));
        GuestMethod run = methodArea.loadLibraryMethod(GUEST_CLASS, "run(II[Ljava/lang/String;)I");
        try {
            GuestClass type = loadMainClass(className);
            GuestMethod main = MainMethod.find(methodArea.getStubs(), type);
            return (int) caller.call(run, type.getId(), main.getId(), newArguments(arguments));
        } catch (HaltException halt) {
            return halt.getStatus();
        }
    }

    /**
     * Calls {@code main}, or a static method without parameters, and leaves the VM ready for the next call.
     *
     * @return a primitive result as a frame holds it, and otherwise zero
     */
    public long callStatic(String className, String methodName, List<String> arguments) {
        prepareProgram();
        GuestClass type = loadMainClass(className);
        GuestMethod method = methodName.equals("main")
                ? MainMethod.find(methodArea.getStubs(), type)
                : findMethodWithoutParameters(type, methodName);
        if (type.getState() != GuestClass.State.INITIALIZED) {
            callOrFail(methodArea.loadLibraryMethod(ClassInitializer.GUEST_CLASS, "initialize(I)V"), type.getId());
        }
        long result =
                method.getArgumentSlotCount() == 0 ? callOrFail(method) : callOrFail(method, newArguments(arguments));
        objectResult = method.getResultKind() == ValueKind.REFERENCE ? (int) result : 0;
        return switch (method.getResultKind()) {
            case NARROW -> (int) result;
            case WIDE -> result;
            case VOID, REFERENCE -> 0;
        };
    }

    /** A hash of the text of the object that {@link #callStatic} has just returned; 0 if it returned none. */
    public int hashObjectResult() {
        return objectResult == 0
                ? 0
                : (int) callOrFail(
                        methodArea.loadLibraryMethod("twinvm/guest/result/ResultHash", "hashText(Ljava/lang/Object;)I"),
                        objectResult);
    }

    private long callOrFail(GuestMethod method, long... arguments) {
        try {
            long result = caller.call(method, arguments);
            int exception = caller.getUncaughtException();
            if (exception == 0) {
                return result;
            }
            String summary = ExceptionFormatter.formatStackTrace(scheduler.getMainThread(), exception);
            long trace = caller.call(
                    methodArea.loadLibraryMethod(
                            GUEST_CLASS, "formatStackTrace(Ljava/lang/Throwable;)Ljava/lang/String;"),
                    exception);
            throw new GuestCallException(
                    caller.getUncaughtException() == 0 ? objects.getStrings().read((int) trace) : summary);
        } catch (HaltException halt) {
            throw new GuestCallException("the program exited with status " + halt.getStatus());
        }
    }

    private GuestClass loadMainClass(String className) {
        if (configuration.properties().containsKey(SYSTEM_LOADER_PROPERTY)) {
            return loadWithCustomSystemLoader(className);
        }
        try {
            GuestClass type = methodArea.findClass(methodArea.getApplicationLoader(), className.replace('.', '/'));
            if (type == null) {
                throw new LaunchException("class " + className + " is not on the class path");
            }
            return type;
        } catch (GuestFault fault) {
            throw new LaunchException("cannot load class " + className + ": " + fault);
        }
    }

    private GuestClass loadWithCustomSystemLoader(String className) {
        GuestMethod load = methodArea.loadLibraryMethod(
                GUEST_CLASS, "loadWithCustomSystemLoader(Ljava/lang/String;)Ljava/lang/Class;");
        long mirror = caller.call(load, newString(className));
        int exception = caller.getUncaughtException();
        if (exception != 0) {
            throw new LaunchException("cannot load class " + className + " with the system class loader "
                    + configuration.properties().get(SYSTEM_LOADER_PROPERTY) + ": "
                    + ExceptionFormatter.formatSummary(objects, exception));
        }
        return objects.getMirrors().getMirroredClass((int) mirror);
    }

    private static GuestMethod findMethodWithoutParameters(GuestClass type, String name) {
        for (GuestMethod method : type.getMethods()) {
            if (method.getName().equals(name) && method.getArgumentSlotCount() == 0) {
                return method;
            }
        }
        throw new LaunchException("class " + type + " has no static method " + name + "() without parameters");
    }

    private int newArguments(List<String> arguments) {
        Root array = new Root();
        scheduler.runAllocating(() -> array.ref = objects.getStrings().createArray(arguments));
        return array.ref;
    }

    private int newString(String text) {
        Root string = new Root();
        scheduler.runAllocating(() -> string.ref = objects.getStrings().create(text));
        return string.ref;
    }

    public NativeBinder getNatives() {
        return natives;
    }

    /** The class and message of the exception that {@code main} threw, or null if it has thrown none. */
    public @Nullable String getUncaughtInMain() {
        return natives.getUncaughtInMain();
    }
}
