package twinvm.dispatch.jit;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.CodeSpace;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.operations.Operation;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;

/** The receiver class of each virtual or interface call, as the interpreter has seen it. */
final class CallProfiles {
    /** A call that has had one receiver class, and the method that it selected. */
    record Profile(
            @Nullable GuestClass receiverClass,
            int classId,
            @Nullable JitEntryPoint callee) {}

    private static final Profile UNUSABLE = new Profile(null, 0, null);

    private final CodeSpace codeSpace;

    /** By the address of the last word of each call. The compiler thread may read a stale element. */
    private volatile @Nullable Profile[] profiles = {};

    CallProfiles(CodeSpace codeSpace) {
        this.codeSpace = codeSpace;
    }

    void grow(int capacity) {
        profiles = Arrays.copyOf(profiles, capacity);
    }

    /** Records the call that has pushed the top frame of {@code thread}, which is at {@code callee}. */
    void recordCall(GuestThread thread, JitEntryPoint callee) {
        long link = thread.stack[thread.fp + callee.linkSlot];
        int address = FrameCursor.unpackPc(link) - 1;
        Profile profile = address < CodeSpace.FIRST_ADDRESS ? UNUSABLE : profiles[address];
        if (profile == null) {
            profiles[address] = createProfile(thread, codeSpace.getInstructionAt(address), callee);
        } else if (profile != UNUSABLE
                && profile.classId != ObjectLayout.getClassId(thread.heap.getMemory(), (int) thread.stack[thread.fp])) {
            profiles[address] = UNUSABLE;
        }
    }

    /** A class that can be unloaded is not recorded, because another class may then get its id. */
    private static Profile createProfile(GuestThread thread, DecodedInstruction call, JitEntryPoint callee) {
        Operation operation = call.getHandler().getOperation();
        if (operation != Operation.CALL_VIRTUAL && operation != Operation.CALL_INTERFACE) {
            return UNUSABLE;
        }
        int classId = ObjectLayout.getClassId(thread.heap.getMemory(), (int) thread.stack[thread.fp]);
        GuestClass type = thread.methodArea.getClassById(classId);
        return type.getKeepAliveReference() == 0 ? new Profile(type, classId, callee) : UNUSABLE;
    }

    /** The profile of {@code call}; null unless it has had exactly one receiver class. */
    @Nullable
    Profile findMonomorphicProfile(DecodedInstruction call) {
        Profile profile = profiles[call.getEndAddress() - 1];
        return profile == UNUSABLE ? null : profile;
    }

    void remove(DecodedInstruction instruction) {
        profiles[instruction.getEndAddress() - 1] = null;
    }
}
