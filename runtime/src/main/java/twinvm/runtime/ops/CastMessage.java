package twinvm.runtime.ops;

import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.LinkageMessages;
import twinvm.runtime.trap.GuestFault;

/** Formats the message of a {@link ClassCastException} as HotSpot does, with each class's module and loader. */
final class CastMessage {
    private CastMessage() {}

    static GuestFault createError(GuestClass actual, GuestClass expected) {
        return new GuestFault(
                ClassCastException.class,
                "class " + actual + " cannot be cast to class " + expected + " "
                        + LinkageMessages.describeModules(actual, expected));
    }
}
