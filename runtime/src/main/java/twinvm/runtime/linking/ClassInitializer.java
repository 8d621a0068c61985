package twinvm.runtime.linking;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestClass.State;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Root;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.threads.Upcall;

/**
 * The VM's half of class initialization (JVMS §5.5). The procedure itself runs initializers and catches their
 * exceptions, so it is guest code: {@code twinvm.guest.ClassInitialization}.
 */
public final class ClassInitializer {
    public static final String GUEST_CLASS = "twinvm/guest/ClassInitialization";

    /** The signature of a static initializer. */
    public static final String INITIALIZER = "<clinit>()V";

    /** A class's initialization lock. */
    private record Lock(GuestThread owner, List<GuestThread> waiters) {}

    /** What a class's initializer threw, and on which thread. */
    private record Failure(Root exception, String threadName) {}

    private final GuestObjects objects;
    private final Linker linker;
    private final Scheduler scheduler;
    private final BytecodeAnalysis bytecodeAnalysis;
    private final MethodArea methodArea;
    private final StaticFields staticFields;
    private final Map<GuestClass, Failure> failures = new WeakHashMap<>();

    private final Map<GuestClass, Lock> locks = new HashMap<>();

    public ClassInitializer(
            GuestObjects objects, Linker linker, Scheduler scheduler, BytecodeAnalysis bytecodeAnalysis) {
        this.objects = objects;
        this.linker = linker;
        this.scheduler = scheduler;
        this.bytecodeAnalysis = bytecodeAnalysis;
        this.methodArea = objects.getMethodArea();
        this.staticFields = new StaticFields(objects, linker);
    }

    /** Returns if {@code thread} may use the class: it is initialized, or this thread is initializing it. */
    public void requireInitialized(GuestThread thread, GuestClass type) {
        if (!isUsableBy(thread, type) && !initializeWithoutCode(type)) {
            throw Upcall.withRestart(methodArea.loadLibraryMethod(GUEST_CLASS, "initialize(I)V"), type.getId());
        }
    }

    public boolean isUsableBy(GuestThread thread, GuestClass type) {
        return type.getState() == State.INITIALIZED || (locks.get(type) instanceof Lock lock && lock.owner() == thread);
    }

    public StaticFields getStaticFields() {
        return staticFields;
    }

    /** Verifies one of the application's classes and its supertypes, unless that has been done. May trap. */
    public void verify(GuestClass type) {
        if (isVerified(type)) {
            return;
        }
        verify(Objects.requireNonNull(type.getSuperclass()));
        for (GuestClass implemented : type.getInterfaces()) {
            verify(implemented);
        }
        bytecodeAnalysis.verify(linker, type);
        type.markVerified();
    }

    private boolean isVerified(GuestClass type) {
        return !type.isApplication() || type.isArray() || type.isVerified();
    }

    /** Most classes have no initializer, and need no guest frame. */
    private boolean initializeWithoutCode(GuestClass type) {
        verify(type);
        if (type.getState() != State.LINKED || type.findDeclaredMethod(INITIALIZER) != null) {
            return type.getState() == State.INITIALIZED;
        }
        for (GuestClass prerequisite : findPrerequisites(type)) {
            if (!initializeWithoutCode(prerequisite)) {
                return false;
            }
        }
        staticFields.getOrCreateStatics(type);
        type.setState(State.INITIALIZED);
        return true;
    }

    /** The superclass, then the superinterfaces that have default methods, each after its own superinterfaces. */
    public static List<GuestClass> findPrerequisites(GuestClass type) {
        Set<GuestClass> found = new LinkedHashSet<>();
        if (!type.isInterface() && type.getSuperclass() != null) {
            found.add(type.getSuperclass());
            addInterfacesWithDefaults(type, found);
        }
        return new ArrayList<>(found);
    }

    private static void addInterfacesWithDefaults(GuestClass type, Set<GuestClass> found) {
        for (GuestClass implemented : type.getInterfaces()) {
            addInterfacesWithDefaults(implemented, found);
            for (GuestMethod method : implemented.getMethods()) {
                if (!method.hasAnyFlag(Opcodes.ACC_ABSTRACT | Opcodes.ACC_STATIC)) {
                    found.add(implemented);
                }
            }
        }
    }

    /** A constant as a frame or a field holds it. */
    public static long toRawBits(Number constant) {
        if (constant instanceof Float value) {
            return Float.floatToRawIntBits(value);
        }
        return constant instanceof Double value ? Double.doubleToRawLongBits(value) : constant.longValue();
    }

    /**
     * Acquires the initialization lock of {@code type}, trapping while another thread holds it or if an earlier attempt
     * failed. Returns false if {@code thread} may already use the class.
     */
    public boolean beginInitialization(GuestThread thread, GuestClass type) {
        if (isUsableBy(thread, type)) {
            return false;
        }
        String predecessor = InitializationOrder.findPredecessor(type);
        if (predecessor != null && methodArea.loadLibraryClass(predecessor).getState() == State.LINKED) {
            requireInitialized(thread, methodArea.loadLibraryClass(predecessor));
        }
        Failure failure = failures.get(type);
        if (failure != null) {
            throw Upcall.withRestart(
                    methodArea.loadLibraryMethod(
                            GUEST_CLASS, "reportFailure(Ljava/lang/String;Ljava/lang/Throwable;Ljava/lang/String;)V"),
                    objects.getStrings().create(type.getJavaName()),
                    failure.exception().ref,
                    objects.getStrings().create(failure.threadName()));
        }
        Lock lock = locks.get(type);
        if (lock != null) {
            lock.waiters().add(thread);
            throw scheduler.awaitInitialization(thread, type, lock.owner());
        }
        staticFields.getOrCreateStatics(type);
        type.setState(State.INITIALIZING);
        locks.put(type, new Lock(thread, new ArrayList<>()));
        return true;
    }

    /** Releases the initialization lock of {@code type}. {@code exception} is what its initializer threw, or 0. */
    public void endInitialization(GuestThread thread, GuestClass type, int exception) {
        type.setState(exception == 0 ? State.INITIALIZED : State.FAILED);
        if (exception != 0) {
            int name = thread.getObject().ref == 0 ? 0 : objects.getInt(thread.getObject().ref, "name");
            failures.put(
                    type,
                    new Failure(
                            type.addRoot(exception),
                            name == 0 ? "" : objects.getStrings().read(name)));
        }
        for (GuestThread waiter : Objects.requireNonNull(locks.remove(type)).waiters()) {
            scheduler.wake(waiter);
        }
    }
}
