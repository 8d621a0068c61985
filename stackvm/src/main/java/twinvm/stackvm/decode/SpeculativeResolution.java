package twinvm.stackvm.decode;

import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.trap.Trap;

/** Resolves an instruction before its execution, so that an optimizer removes none that would fail to link. */
public final class SpeculativeResolution {
    private SpeculativeResolution() {}

    /** Whether the instruction at {@code offset} in {@code from} links without an error and without guest code. */
    public static boolean canResolve(Linker linker, GuestMethod from, int offset) {
        try {
            switch (from.findInstructionAt(offset)) {
                case FieldInsnNode field -> {
                    SymbolicReference.Field reference = BytecodeDecoder.createFieldReference(field);
                    linker.resolveField(
                            from, field.owner, field.name, field.desc, reference.isStatic(), reference.isWrite());
                }
                case MethodInsnNode call ->
                    linker.resolveCall(
                            from, BytecodeDecoder.getInvokeKind(call.getOpcode()), call.owner, call.name, call.desc);
                case TypeInsnNode type -> linker.resolveClass(from.getOwner(), type.desc);
                case null, default -> {}
            }
            return true;
        } catch (Trap _) {
            return false;
        }
    }
}
