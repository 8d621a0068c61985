package twinvm.runtime.natives.lang;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.Shape;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.NondeterminismSource;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.trap.GuestFault;

/** The natives of {@code Object}, except those of its monitor. */
final class ObjectNatives {
    private final HostEnvironment hostEnvironment;

    ObjectNatives(HostEnvironment hostEnvironment) {
        this.hostEnvironment = hostEnvironment;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "getClass" -> call -> call.getMirror(call.getClassOf(call.getReference(0)));
            case "hashCode" -> this::getIdentityHash;
            case "clone" -> ObjectNatives::cloneObject;
            default -> null;
        };
    }

    long getIdentityHash(NativeCall call) {
        int object = call.getReference(0);
        if (object == 0) {
            return 0;
        }
        // The library hashes its own classes, enums and threads, and no program output depends on those hashes.
        GuestClass type = call.getClassOf(object);
        if (type.isApplication() || type.isArray() || type.getSuperclass() == null) {
            hostEnvironment.recordNondeterminism(NondeterminismSource.IDENTITY_HASHES);
        }
        return call.getHeap().getIdentityHash(object);
    }

    private static long cloneObject(NativeCall call) {
        Heap heap = call.getHeap();
        int original = call.getReference(0);
        GuestClass type = call.getClassOf(original);
        if (!type.isArray() && !type.isSubtypeOf(call.getMethodArea().loadLibraryClass("java/lang/Cloneable"))) {
            throw new GuestFault(CloneNotSupportedException.class, type.getJavaName());
        }
        Shape shape = type.getLayout().getShape();
        int copy = type.isArray()
                ? heap.allocateArray(shape, ObjectLayout.getLength(heap.getMemory(), original))
                : heap.allocate(shape);
        int words = heap.getSizeInWords(original) - ObjectLayout.OBJECT_HEADER;
        int[] memory = heap.getMemory();
        System.arraycopy(
                memory, original + ObjectLayout.OBJECT_HEADER, memory, copy + ObjectLayout.OBJECT_HEADER, words);
        if (words > 0 && !(type.isArray() && type.getComponentType().isPrimitive())) {
            heap.markCards(copy + ObjectLayout.OBJECT_HEADER, words);
        }
        heap.registerFinalizer(copy);
        return copy;
    }
}
