package twinvm.stackvm;

import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.stackvm.decode.BytecodeDecoder;
import twinvm.stackvm.opcodes.JvmOpcodes;

/** The stack machine, which executes JVM bytecode. */
public final class StackVm {
    private StackVm() {}

    public static MachineDescriptor createDescriptor() {
        return new MachineDescriptor("stack", JvmOpcodes.INSTANCE, BytecodeDecoder::decode);
    }
}
