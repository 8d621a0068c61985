package twinvm.workbench.machines.spi;

import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.runtime.classes.GuestMethod;
import twinvm.workbench.machines.view.CodeView;

/** Supplies one VM with each method's code in its machine's instruction set. */
public interface CodeSource {
    /** The machine whose decoder takes its code from this source. */
    MachineDescriptor createDescriptor();

    /** Creates the tracer's view of {@code method}, which has run. Requires that the source retains its code. */
    CodeView createCodeView(GuestMethod method);

    /** The host time spent translating so far. */
    long getTranslationNanos();
}
