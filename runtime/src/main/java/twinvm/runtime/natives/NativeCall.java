package twinvm.runtime.natives;

import java.util.List;
import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.objects.GuestStrings;
import twinvm.runtime.objects.Mirrors;
import twinvm.runtime.ops.FieldOps;
import twinvm.runtime.threads.GuestThread;

/**
 * One call of a native. Arguments are numbered by slot, as a method's locals are: the receiver is 0, and a long or
 * double takes two numbers.
 */
public record NativeCall(GuestThread thread, int fp) {

    public Heap getHeap() {
        return thread.heap;
    }

    public MethodArea getMethodArea() {
        return thread.methodArea;
    }

    public GuestStrings getStrings() {
        return getObjects().getStrings();
    }

    public Mirrors getMirrors() {
        return getObjects().getMirrors();
    }

    public int[] getMemory() {
        return thread.heap.getMemory();
    }

    /** An int, or anything smaller. */
    public int getInt(int slot) {
        return (int) thread.stack[fp + slot];
    }

    public int getReference(int slot) {
        return getInt(slot);
    }

    public long getLong(int slot) {
        return thread.stack[fp + slot];
    }

    public float getFloat(int slot) {
        return Float.intBitsToFloat(getInt(slot));
    }

    public double getDouble(int slot) {
        return Double.longBitsToDouble(getLong(slot));
    }

    public boolean getBoolean(int slot) {
        return getInt(slot) != 0;
    }

    /** A reference; a guest {@link NullPointerException} if it is null. The same goes for the next two. */
    public int getNonNullReference(int slot) {
        return FieldOps.requireNonNull(getInt(slot));
    }

    public String getString(int slot) {
        return getStrings().read(getReference(slot));
    }

    /** The class that the {@code Class} argument in {@code slot} mirrors. */
    public GuestClass getClassArgument(int slot) {
        return getMirrors().getMirroredClass(getReference(slot));
    }

    public @Nullable String getStringOrNull(int slot) {
        return getReference(slot) == 0 ? null : getString(slot);
    }

    /** Allocates objects and arrays, and accesses their fields by name. */
    public GuestObjects getObjects() {
        return thread.objects;
    }

    public GuestClass getClassOf(int object) {
        return thread.objects.getClassOf(object);
    }

    /** A class of the library, loaded and initialized. */
    public GuestClass loadInitializedClass(String name) {
        GuestClass type = thread.methodArea.loadLibraryClass(name);
        requireInitialized(type);
        return type;
    }

    /** Returns if the calling thread may use {@code type}, and otherwise traps to initialize it. */
    public void requireInitialized(GuestClass type) {
        thread.requireInitialized(type);
    }

    /** A new guest string, or null for null. */
    public int newString(@Nullable String text) {
        return text == null ? 0 : getStrings().create(text);
    }

    /** A new guest {@code String[]}. */
    public int newStringArray(List<String> texts) {
        return getStrings().createArray(texts);
    }

    /** The {@code Class} object, or null for null. */
    public int getMirror(@Nullable GuestClass type) {
        return type == null ? 0 : getMirrors().getMirror(type);
    }
}
