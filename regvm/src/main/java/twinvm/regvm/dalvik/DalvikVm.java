package twinvm.regvm.dalvik;

import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.regvm.dalvik.code.DalvikOpcodes;

/** The register machine, which executes Dalvik code. */
public final class DalvikVm {
    private DalvikVm() {}

    /** The machine that takes the code of each method from {@code source}. */
    public static MachineDescriptor createDescriptor(DalvikSource source) {
        return new MachineDescriptor(
                "register",
                DalvikOpcodes.INSTANCE,
                (method, builder) -> DalvikDecoder.decode(method, source.getBody(method), builder));
    }
}
