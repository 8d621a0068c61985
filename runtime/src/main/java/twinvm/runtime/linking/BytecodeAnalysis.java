package twinvm.runtime.linking;

import org.jspecify.annotations.Nullable;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;

/**
 * The analyses of JVM bytecode that the runtime needs. It interprets no opcode, so the creator of the VM supplies them.
 */
public interface BytecodeAnalysis {
    /** Trusts all code, and explains nothing. */
    BytecodeAnalysis NONE = new BytecodeAnalysis() {
        @Override
        public void verify(Linker linker, GuestClass type) {}

        @Override
        public @Nullable String explainNull(GuestMethod method, int offset) {
            return null;
        }
    };

    /** Traps with the guest's {@link VerifyError} if the class's code is unsafe (JVMS §4.10). May load classes. */
    void verify(Linker linker, GuestClass type);

    /** The {@link NullPointerException} message for the instruction at {@code offset}, or null if there is none. */
    @Nullable
    String explainNull(GuestMethod method, int offset);
}
