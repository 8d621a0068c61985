package twinvm.workbench.run;

import java.util.List;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.threads.GuestThread;

/** Forwards each event to several probes. */
record CompositeProbe(List<Probe> probes) implements Probe {
    @Override
    public void beforeLinking(GuestThread thread, DecodedInstruction instruction) {
        for (Probe probe : probes) {
            probe.beforeLinking(thread, instruction);
        }
    }

    @Override
    public void beforeInstruction(GuestThread thread, DecodedInstruction instruction) {
        probes.forEach(probe -> probe.beforeInstruction(thread, instruction));
    }

    @Override
    public void afterInstruction(GuestThread thread, DecodedInstruction instruction) {
        probes.forEach(probe -> probe.afterInstruction(thread, instruction));
    }

    @Override
    public void afterException(DecodedInstruction instruction) {
        probes.forEach(probe -> probe.afterException(instruction));
    }
}
