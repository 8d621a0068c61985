package twinvm.runtime.threads;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.Root;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.trap.GuestFault;

/** Turns a {@link GuestFault} into a guest exception, through a generated method {@code throw new T(message)}. */
final class ExceptionRaiser {
    private final GuestObjects objects;
    private final Map<Class<?>, GuestMethod> raisersByType = new HashMap<>();
    private final Map<Class<?>, Root> preallocatedErrors = new HashMap<>();

    ExceptionRaiser(GuestObjects objects) {
        this.objects = objects;
    }

    void pushRaiserFrame(GuestThread thread, GuestFault fault) {
        String message = fault.getMessage();
        GuestMethod raiser = raisersByType.computeIfAbsent(fault.getType(), this::generateRaiser);
        ThreadStacks.pushInterruptFrame(
                thread, raiser, message == null ? 0 : objects.getStrings().create(message));
    }

    private GuestMethod generateRaiser(Class<?> type) {
        String name = Type.getInternalName(type);
        GuestClass host = objects.getMethodArea().loadLibraryClass("java/lang/Object");
        return objects.getMethodArea().getStubs().defineStaticMethod(host, "raise", "(Ljava/lang/String;)V", code -> {
            code.anew(Type.getType(type));
            code.dup();
            code.load(0, InstructionAdapter.OBJECT_TYPE);
            code.invokespecial(name, "<init>", "(Ljava/lang/String;)V", false);
            code.athrow();
        });
    }

    /**
     * Allocates the errors, without stack traces, that are thrown when even the reserve for constructing one is
     * exhausted.
     */
    void preallocateErrors() {
        for (Class<?> type : List.of(OutOfMemoryError.class, StackOverflowError.class)) {
            GuestClass guestType = objects.getMethodArea().loadLibraryClass(Type.getInternalName(type));
            int error = objects.allocate(guestType);
            int message = type == OutOfMemoryError.class ? objects.getStrings().create("Java heap space") : 0;
            objects.setReference(error, "detailMessage", message);
            preallocatedErrors.put(type, objects.getMethodArea().getBootLoader().addRoot(error));
        }
    }

    int getPreallocatedError(GuestFault fault) {
        return Objects.requireNonNull(
                        preallocatedErrors.get(fault.getType()), "heap or stack exhausted while the VM was booting")
                .ref;
    }
}
