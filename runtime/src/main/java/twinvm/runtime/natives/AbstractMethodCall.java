package twinvm.runtime.natives;

import java.util.Objects;
import org.objectweb.asm.tree.MethodInsnNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.LinkageMessages;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.linking.MemberLookup;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.SourcePosition;
import twinvm.runtime.trap.GuestFault;

/** Reports a call that selected an abstract method. */
final class AbstractMethodCall {
    private AbstractMethodCall() {}

    /** {@code call} is the frame of {@code selected}. The message also names the method that its caller resolved. */
    static GuestFault createError(Linker linker, NativeCall call, GuestMethod selected) {
        GuestMethod resolved = selected;
        FrameCursor frames = new FrameCursor(call.thread());
        if (frames.moveToCaller()) {
            SourcePosition site =
                    frames.getCode().getSourcePositions(frames.getPc()).getFirst();
            if (site.method().findInstructionAt(site.offset()) instanceof MethodInsnNode invoke
                    && invoke.name.equals(selected.getName())) {
                GuestClass named = linker.loadClass(site.method().getOwner(), invoke.owner);
                resolved =
                        Objects.requireNonNullElse(MemberLookup.findMethod(named, selected.getSignature()), selected);
            }
        }
        return new GuestFault(
                AbstractMethodError.class,
                LinkageMessages.describeMissingImplementation(
                        call.getClassOf(call.getReference(0)), resolved, selected));
    }
}
