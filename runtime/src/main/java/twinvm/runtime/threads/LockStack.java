package twinvm.runtime.threads;

import static twinvm.runtime.heap.ObjectLayout.LOCKED;
import static twinvm.runtime.heap.ObjectLayout.MARK;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import twinvm.runtime.heap.RootSource;
import twinvm.runtime.heap.RootVisitor;
import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.trap.GuestFault;

/**
 * The monitors that one thread holds, innermost last. An object's header has only a locked bit; the owner is the thread
 * that lists it here, once for each entry. So there are no monitor objects to allocate or to collect.
 */
public final class LockStack implements RootSource {
    private static final int NONE = -1;

    private final GuestThread thread;
    private int[] objects = new int[4];

    /** Whether the entry re-entered a monitor that an earlier entry had taken. */
    private boolean[] recursive = new boolean[4];

    private int entryCount;

    /** Where {@link #holds} looks first, so that re-entering an outer monitor does not scan all the inner ones. */
    private int lastFoundIndex;

    /** The index of the entry whose monitor the thread has released to wait for a notification, or {@link #NONE}. */
    private int releasedIndex = NONE;

    LockStack(GuestThread thread) {
        this.thread = thread;
    }

    /** Enters the monitor of {@code object}, or traps until its owner has exited it. */
    public void enter(int[] memory, int object) {
        boolean reentering = (memory[FieldOps.requireNonNull(object) + MARK] & LOCKED) != 0 && holds(object);
        if (!reentering) {
            acquire(memory, object);
        }
        if (entryCount == objects.length) {
            objects = Arrays.copyOf(objects, entryCount * 2);
            recursive = Arrays.copyOf(recursive, entryCount * 2);
        }
        objects[entryCount] = object;
        recursive[entryCount++] = reentering;
    }

    private void acquire(int[] memory, int object) {
        if ((memory[object + MARK] & LOCKED) != 0) {
            thread.scheduler.getSynchronizer().blockOnMonitor(thread, object);
        }
        thread.entryState = Synchronizer.EntryState.NONE;
        memory[object + MARK] |= LOCKED;
    }

    private void release(int[] memory, int object) {
        if (!thread.scheduler.getSynchronizer().handOffMonitor(object)) {
            memory[object + MARK] &= ~LOCKED;
        }
    }

    /**
     * Releases a monitor for {@code Object.wait}. Its entries remain, and count again after {@link
     * #reacquireAfterWait}.
     */
    void releaseForWait(int[] memory, int object) {
        releasedIndex = lastIndexOf(object);
        release(memory, object);
    }

    void reacquireAfterWait(int[] memory, int object) {
        acquire(memory, object);
        releasedIndex = NONE;
    }

    /** Each monitor that the thread owns, outermost first. */
    List<Integer> getOwnedMonitors() {
        List<Integer> owned = new ArrayList<>();
        for (int i = 0; i < entryCount; i++) {
            if (!recursive[i] && (releasedIndex == NONE || objects[i] != objects[releasedIndex])) {
                owned.add(objects[i]);
            }
        }
        return owned;
    }

    /** The monitor of the entry at {@code index}, or 0 if the thread has released it to wait for a notification. */
    int getHeldMonitor(int index) {
        return releasedIndex != NONE && objects[index] == objects[releasedIndex] ? 0 : objects[index];
    }

    /** Bytecode that javac did not write may end a thread with monitors still entered. */
    void exitAll(int[] memory) {
        while (entryCount > 0) {
            exitInnermost(memory);
        }
    }

    public void exit(int[] memory, int object) {
        if (entryCount == 0 || objects[entryCount - 1] != object) {
            moveToTop(FieldOps.requireNonNull(object));
        }
        exitInnermost(memory);
    }

    /** Leaves the monitor that was entered last, as a synchronized method does when it ends. */
    public void exitInnermost(int[] memory) {
        if (entryCount == 0) {
            throw createNotOwnerError();
        }
        if (!recursive[--entryCount]) {
            release(memory, objects[entryCount]);
        }
    }

    public boolean holds(int object) {
        if ((thread.heap.getMemory()[object + MARK] & LOCKED) == 0) {
            return false;
        }
        if (lastFoundIndex >= entryCount || objects[lastFoundIndex] != object) {
            int index = lastIndexOf(object);
            if (index < 0) {
                return false;
            }
            lastFoundIndex = index;
        }
        return true;
    }

    public int getEntryCount() {
        return entryCount;
    }

    public static GuestFault createNotOwnerError() {
        return new GuestFault(IllegalMonitorStateException.class, "current thread is not owner");
    }

    private int lastIndexOf(int object) {
        int index = entryCount - 1;
        while (index >= 0 && objects[index] != object) {
            index--;
        }
        return index;
    }

    /** javac nests monitors properly, but bytecode may leave them in any order. */
    private void moveToTop(int object) {
        int index = lastIndexOf(object);
        if (index < 0) {
            throw createNotOwnerError();
        }
        boolean wasRecursive = recursive[index];
        System.arraycopy(objects, index + 1, objects, index, entryCount - index - 1);
        System.arraycopy(recursive, index + 1, recursive, index, entryCount - index - 1);
        objects[entryCount - 1] = object;
        recursive[entryCount - 1] = wasRecursive;
    }

    @Override
    public void visitRoots(RootVisitor visitor) {
        for (int i = 0; i < entryCount; i++) {
            objects[i] = visitor.visit(objects[i]);
        }
    }
}
