package twinvm.runtime.threads;

import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.ops.FieldOps;

/** The fields of a guest {@code Thread} that the VM reads and writes. */
public final class ThreadObjects {
    // The JVMTI thread state bits, which the library turns into a Thread.State.
    private static final int ALIVE = 0x1;
    private static final int TERMINATED = 0x2;
    private static final int RUNNABLE = 0x4;
    private static final int WAITING_INDEFINITELY = 0x10;
    private static final int WAITING_WITH_TIMEOUT = 0x20;
    private static final int BLOCKED = 0x400;

    /** HotSpot keeps the address of its own thread in this field, and the library takes non-zero for alive. */
    private static final String ID = "eetop";

    private final GuestObjects objects;
    private final Heap heap;
    private final int idOffset;
    private final int interruptedOffset;
    private final int statusOffset;

    /** Some fields are in an object of their own, which this field refers to. */
    private final int holderOffset;

    ThreadObjects(GuestObjects objects) {
        this.objects = objects;
        this.heap = objects.getHeap();
        GuestClass thread = objects.getMethodArea().loadLibraryClass("java/lang/Thread");
        idOffset = thread.getFieldOffset(ID);
        interruptedOffset = thread.getFieldOffset("interrupted");
        holderOffset = thread.getFieldOffset("holder");
        statusOffset = objects.getMethodArea()
                .loadLibraryClass("java/lang/Thread$FieldHolder")
                .getFieldOffset("threadStatus");
    }

    private int getHolder(int object) {
        return heap.getMemory()[object + holderOffset];
    }

    /** The {@link GuestThread#id} of a live thread, and otherwise zero. */
    long getThreadId(int object) {
        return FieldOps.readWide(heap.getMemory(), object + idOffset);
    }

    public void setAlive(GuestThread thread, boolean alive) {
        int object = thread.getObject().ref;
        FieldOps.writeWide(heap.getMemory(), object + idOffset, alive ? thread.id : 0);
        heap.getMemory()[getHolder(object) + statusOffset] = alive ? ALIVE | RUNNABLE : TERMINATED;
    }

    public boolean isAlive(GuestThread thread) {
        return thread.getObject().ref != 0 && getThreadId(thread.getObject().ref) != 0;
    }

    /** Writes the status field from which {@code Thread.getState} is computed. */
    void updateStatus(GuestThread thread) {
        if (isAlive(thread)) {
            Thread.State state = thread.getVisibleState();
            int waiting = state == Thread.State.WAITING ? WAITING_INDEFINITELY : WAITING_WITH_TIMEOUT;
            int bit = state == Thread.State.RUNNABLE ? RUNNABLE : state == Thread.State.BLOCKED ? BLOCKED : waiting;
            heap.getMemory()[getHolder(thread.getObject().ref) + statusOffset] = ALIVE | bit;
        }
    }

    public int getStatus(int object) {
        return heap.getMemory()[getHolder(object) + statusOffset];
    }

    boolean isInterrupted(GuestThread thread) {
        return heap.getMemory()[thread.getObject().ref + interruptedOffset] != 0;
    }

    void clearInterrupt(GuestThread thread) {
        heap.getMemory()[thread.getObject().ref + interruptedOffset] = 0;
    }

    public boolean isDaemon(int object) {
        return objects.getInt(getHolder(object), "daemon") != 0;
    }

    /** The {@code stackSize} argument of the thread's constructor; zero or less selects the default. */
    public long getRequestedStackBytes(int object) {
        return objects.getLong(getHolder(object), "stackSize");
    }

    /** The thread's name, or its id for an unnamed virtual thread. */
    public String getName(GuestThread thread) {
        int object = thread.getObject().ref;
        int name = object == 0 ? 0 : objects.getInt(object, "name");
        String text = name == 0 ? "main" : objects.getStrings().read(name);
        return text.isEmpty() ? "#" + objects.getLong(object, "tid") : text;
    }
}
