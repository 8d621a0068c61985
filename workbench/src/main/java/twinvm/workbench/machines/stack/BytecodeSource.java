package twinvm.workbench.machines.stack;

import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.runtime.classes.GuestMethod;
import twinvm.stackvm.StackVm;
import twinvm.stackvm.opcodes.JvmOpcodes;
import twinvm.workbench.machines.spi.CodeSource;
import twinvm.workbench.machines.view.CodeView;

/** The stack VM's code source: each method's own bytecode. */
final class BytecodeSource implements CodeSource {
    @Override
    public MachineDescriptor createDescriptor() {
        return StackVm.createDescriptor();
    }

    @Override
    public CodeView createCodeView(GuestMethod method) {
        return new BytecodeView(method, method.parseBytecode(), JvmOpcodes.INSTANCE, null);
    }

    @Override
    public long getTranslationNanos() {
        return 0;
    }
}
