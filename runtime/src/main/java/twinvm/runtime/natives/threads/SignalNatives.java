package twinvm.runtime.natives.threads;

import static twinvm.runtime.natives.NativeMethod.ofVoid;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.objects.GuestObjects;
import twinvm.runtime.threads.Scheduler;
import twinvm.runtime.threads.SignalDelivery;

/** The natives of {@code jdk.internal.misc.Signal} and of the guest thread that dispatches a signal. */
final class SignalNatives {
    private final Scheduler scheduler;
    private final SignalDelivery signals;

    SignalNatives(Scheduler scheduler) {
        this.scheduler = scheduler;
        this.signals = scheduler.getSignalDelivery();
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "findSignal0" -> call -> signals.findNumber(call.getString(0));
            case "handle0" -> call -> signals.setDisposition(call.getInt(0), call.getLong(1));
            case "raise0" -> ofVoid(call -> signals.raiseSignal(call.getInt(0)));
            case "markHandlersAsDefault" -> ofVoid(_ -> signals.markHandlersAsDefault());
            case "getMainGroup" -> this::getMainGroup;
            case "allocateCurrentThread" -> ThreadNatives::allocateCurrentThread;
            case "construct" -> ThreadNatives::constructThread;
            default -> null;
        };
    }

    private long getMainGroup(NativeCall call) {
        GuestObjects objects = call.getObjects();
        return objects.getInt(objects.getInt(scheduler.getMainThread().getObject().ref, "holder"), "group");
    }
}
