package twinvm.runtime.natives.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.hostio.HostEnvironment;
import twinvm.runtime.hostio.HostFailure;
import twinvm.runtime.hostio.HostOperation;
import twinvm.runtime.hostio.HostRequest;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.PackedBytes;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.threads.Upcall;

/**
 * Converts the arguments of a native to a {@link HostRequest}, executes it, and converts the response to a guest value.
 */
final class HostCallMarshaller {
    private static final String RAISE =
            "raise(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)V";

    private final HostEnvironment hostEnvironment;
    private final Scheduler scheduler;

    /** The last request, until its response has been returned to the guest. */
    private @Nullable HostRequest pendingRequest;

    private @Nullable Object pendingResponse;

    HostCallMarshaller(HostEnvironment hostEnvironment, Scheduler scheduler) {
        this.hostEnvironment = hostEnvironment;
        this.scheduler = scheduler;
    }

    /** Creates a native whose arguments are those of the operation {@code name}, and whose result is its response. */
    NativeMethod createNative(GuestMethod method, String name) {
        HostOperation operation = HostOperation.fromMethodName(name);
        Type[] parameters = Type.getArgumentTypes(method.getDescriptor());
        int firstSlot = method.hasAnyFlag(Opcodes.ACC_STATIC) ? 0 : 1;
        return call -> {
            List<Object> arguments = new ArrayList<>();
            int slot = firstSlot;
            for (Type parameter : parameters) {
                arguments.add(unmarshalArgument(call, parameter, slot));
                slot += parameter.getSize();
            }
            long result = marshalResponse(call, executeOnce(call, new HostRequest(operation, arguments)));
            pendingRequest = null;
            return result;
        };
    }

    long executeForLong(NativeCall call, HostOperation operation, Object... arguments) {
        return (Long) Objects.requireNonNull(execute(call, operation, arguments));
    }

    /** For a native that allocates nothing after the request, and so cannot restart. */
    @Nullable
    Object execute(NativeCall call, HostOperation operation, Object... arguments) {
        Object result = executeOnce(call, HostRequest.of(operation, arguments));
        pendingRequest = null;
        return result;
    }

    /**
     * A native restarts after an allocation triggers a collection. It then gets the pending response, so that the
     * request is executed once.
     */
    private @Nullable Object executeOnce(NativeCall call, HostRequest request) {
        if (pendingRequest == null || !pendingRequest.isRetryOf(request)) {
            if (request.readsStandardInput()) {
                scheduler.requireInput(call.thread());
            }
            pendingResponse = hostEnvironment.execute(request);
            pendingRequest = request;
        }
        if (pendingResponse instanceof HostFailure failure) {
            Upcall raise = createThrowUpcall(call, failure);
            pendingRequest = null;
            throw raise;
        }
        return pendingResponse;
    }

    /** Creates the upcall that throws {@code failure} as a guest exception. */
    static Upcall createThrowUpcall(NativeCall call, HostFailure failure) {
        return Upcall.withRestart(
                call.getMethodArea()
                        .loadLibraryClass("twinvm/guest/io/HostExceptions")
                        .getDeclaredMethod(RAISE),
                call.newString(failure.type()),
                call.newString(failure.subject()),
                call.newString(failure.detail()),
                call.newString(failure.reason()));
    }

    private static Object unmarshalArgument(NativeCall call, Type type, int slot) {
        return switch (type.getDescriptor()) {
            case "Ljava/lang/String;" -> call.getString(slot);
            case "Ljava/io/File;" -> call.getStrings().read(call.getObjects().getInt(call.getReference(slot), "path"));
            case "[B" -> call.getObjects().readByteArray(call.getReference(slot));
            case "J" -> call.getLong(slot);
            default -> (long) call.getInt(slot);
        };
    }

    private static long marshalResponse(NativeCall call, @Nullable Object response) {
        return switch (response) {
            case Long number -> number;
            case byte[] bytes -> call.getObjects().newByteArray(bytes);
            case long[] numbers -> newLongArray(call, numbers);
            case String[] texts -> call.newStringArray(List.of(texts));
            case null, default -> call.newString((String) response);
        };
    }

    private static int newLongArray(NativeCall call, long[] values) {
        int array = call.getObjects().newArray("[J", values.length);
        long start = PackedBytes.getElementsPosition(array);
        for (int i = 0; i < values.length; i++) {
            PackedBytes.put(call.getMemory(), start + (long) i * Long.BYTES, Long.BYTES, values[i]);
        }
        return array;
    }
}
