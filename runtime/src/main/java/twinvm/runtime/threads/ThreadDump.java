package twinvm.runtime.threads;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.objects.GuestObjects;

/** A snapshot of the threads' stacks and of the wait-for graph, in which it finds deadlocks. */
public final class ThreadDump {
    private static final int MAX_THREADS = 40;
    private static final int MAX_FRAMES = 24;
    private static final String JOIN = "to join";

    /**
     * @param description completes the sentence "The thread waits ..."
     * @param lock the object that it waits for, or zero
     * @param owner the one thread that can end the wait, if there is one
     */
    public record WaitTarget(
            String description, int lock, @Nullable GuestThread owner) {
        public static final WaitTarget NONE = new WaitTarget("", 0, null);
    }

    private final Scheduler scheduler;
    private final GuestObjects objects;
    private final ThreadObjects threadObjects;
    private final List<GuestThread> threads = new ArrayList<>();
    private final Map<Integer, GuestThread> owners = new HashMap<>();

    public ThreadDump(Scheduler scheduler) {
        this.scheduler = scheduler;
        this.objects = scheduler.objects;
        this.threadObjects = scheduler.getSynchronizer().getThreadObjects();
        for (GuestThread thread : scheduler.getThreads()) {
            boolean isIdle = thread.waitReason == WaitReason.VM
                    || (thread.isSystemThread && thread.waitReason != WaitReason.NONE);
            if (thread.hasFrames && (!isIdle || thread.waitReason == WaitReason.MONITOR)) {
                threads.add(thread);
            }
            for (int monitor : thread.lockStack.getOwnedMonitors()) {
                owners.put(monitor, thread);
            }
        }
    }

    /** The dump for a state in which no thread can run again, whether or not the waits form a cycle. */
    String formatDeadlock() {
        return findCycles().isEmpty()
                ? "Every thread is waiting, and none is left to wake the others.\n\n" + format()
                : format();
    }

    String format() {
        StringBuilder text = new StringBuilder();
        Set<GuestThread> cyclesFirst = new LinkedHashSet<>();
        for (List<GuestThread> cycle : findCycles()) {
            text.append("Found a deadlock:\n");
            for (GuestThread thread : cycle) {
                text.append("  ")
                        .append(formatName(thread))
                        .append(" waits ")
                        .append(describe(getWaitTarget(thread)))
                        .append('\n');
            }
            text.append('\n');
            cyclesFirst.addAll(cycle);
        }
        cyclesFirst.addAll(threads);
        cyclesFirst.stream().limit(MAX_THREADS).forEach(thread -> appendThread(text, thread));
        if (cyclesFirst.size() > MAX_THREADS) {
            text.append("... and ").append(cyclesFirst.size() - MAX_THREADS).append(" more threads\n");
        }
        return text.toString().stripTrailing() + "\n";
    }

    /** A thread waits for at most one other, so following the waits from each thread finds every cycle. */
    private List<List<GuestThread>> findCycles() {
        List<List<GuestThread>> cycles = new ArrayList<>();
        Set<GuestThread> seen = new HashSet<>();
        for (GuestThread first : threads) {
            List<GuestThread> path = new ArrayList<>();
            GuestThread next = first;
            for (; next != null && seen.add(next); next = findAwaitedThread(next)) {
                path.add(next);
            }
            if (path.contains(next)) {
                cycles.add(path.subList(path.indexOf(next), path.size()));
            }
        }
        return cycles;
    }

    /** The successor of {@code thread} in the wait-for graph. A wait with a timeout has none. */
    private @Nullable GuestThread findAwaitedThread(GuestThread thread) {
        return thread.timer == null ? getWaitTarget(thread).owner() : null;
    }

    /** Whether there are threads that keep the VM alive, and the wait of each leads into a cycle. */
    boolean areNonDaemonsDeadlocked() {
        boolean found = false;
        for (GuestThread thread : threads) {
            if (threadObjects.isAlive(thread) && !threadObjects.isDaemon(thread.getObject().ref)) {
                Set<GuestThread> path = new HashSet<>();
                GuestThread next = thread;
                while (next != null && path.add(next)) {
                    next = findAwaitedThread(next);
                }
                if (next == null) {
                    return false;
                }
                found = true;
            }
        }
        return found;
    }

    public WaitTarget getWaitTarget(GuestThread thread) {
        int blocker = thread.getBlocker().ref;
        return switch (thread.waitReason) {
            case NONE, VM -> WaitTarget.NONE;
            case SLEEP -> new WaitTarget("for its sleep to end", 0, null);
            case INPUT -> new WaitTarget("for standard input", 0, null);
            case MONITOR -> new WaitTarget("to lock", blocker, owners.get(blocker));
            case PERMIT -> getParkTarget(objects.getInt(thread.getObject().ref, "parkBlocker"));
            case NOTIFICATION ->
                isInstanceOf(blocker, "java/lang/Thread")
                        ? new WaitTarget(JOIN, blocker, scheduler.findThread(blocker))
                        : new WaitTarget("for a notification on", blocker, null);
            case CLASS ->
                new WaitTarget("for the initialisation lock of " + thread.awaitedClass, 0, thread.initializingThread);
        };
    }

    private WaitTarget getParkTarget(int blocker) {
        if (blocker == 0) {
            return new WaitTarget("to be unparked", 0, null);
        }
        boolean isLock = isInstanceOf(blocker, "java/util/concurrent/locks/AbstractOwnableSynchronizer");
        int owner = isLock ? objects.getInt(blocker, "exclusiveOwnerThread") : 0;
        return new WaitTarget("for", blocker, owner == 0 ? null : scheduler.findThread(owner));
    }

    private void appendThread(StringBuilder text, GuestThread thread) {
        boolean isDaemon = threadObjects.isAlive(thread) && threadObjects.isDaemon(thread.getObject().ref);
        text.append(formatName(thread))
                .append(isDaemon ? " daemon " : " ")
                .append(thread.getVisibleState())
                .append('\n');
        if (!getWaitTarget(thread).equals(WaitTarget.NONE)) {
            text.append("\t- waits ").append(describe(getWaitTarget(thread))).append('\n');
        }
        for (int monitor : thread.lockStack.getOwnedMonitors()) {
            text.append("\t- holds ").append(describe(monitor)).append('\n');
        }
        List<SourcePosition> frames = VisibleFrames.collect(thread, Integer.MAX_VALUE);
        for (SourcePosition frame : frames.subList(0, Math.min(frames.size(), MAX_FRAMES))) {
            GuestClass owner = frame.method().getOwner();
            text.append("\tat ")
                    .append(new StackTraceElement(
                            owner.getJavaName(), frame.method().getName(), owner.getNode().sourceFile, frame.line()))
                    .append('\n');
        }
        text.append(frames.size() > MAX_FRAMES ? "\t... " + (frames.size() - MAX_FRAMES) + " more\n\n" : "\n");
    }

    private String describe(WaitTarget target) {
        GuestThread owner = target.owner();
        if (owner != null && target.description().equals(JOIN)) {
            return JOIN + " " + formatName(owner);
        }
        return target.description()
                + (target.lock() == 0 ? "" : " " + describe(target.lock()))
                + (owner == null ? "" : ", held by " + formatName(owner));
    }

    private String describe(int object) {
        return isInstanceOf(object, "java/lang/Class")
                ? "class " + objects.getMirrors().getMirroredClass(object)
                : objects.getClassOf(object).getJavaName() + "@"
                        + Integer.toHexString(objects.getHeap().getIdentityHash(object));
    }

    private boolean isInstanceOf(int object, String libraryClass) {
        return objects.getClassOf(object).isSubtypeOf(objects.getMethodArea().loadLibraryClass(libraryClass));
    }

    private String formatName(GuestThread thread) {
        return '"' + threadObjects.getName(thread) + '"';
    }
}
