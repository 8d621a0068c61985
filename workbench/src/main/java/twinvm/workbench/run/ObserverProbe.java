package twinvm.workbench.run;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.isa.CodeListing;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.SourcePosition;
import twinvm.workbench.Configuration;
import twinvm.workbench.Observer;
import twinvm.workbench.Step;

/** Notifies an {@link Observer} when an instruction ends, because a restarted instruction starts more than once. */
final class ObserverProbe implements Probe {
    private final Configuration configuration;
    private final Observer observer;
    private final Map<DecodedInstruction, Step> steps = new IdentityHashMap<>();

    ObserverProbe(Configuration configuration, Observer observer) {
        this.configuration = configuration;
        this.observer = observer;
    }

    @Override
    public void beforeInstruction(GuestThread thread, DecodedInstruction instruction) {}

    @Override
    public void afterInstruction(GuestThread thread, DecodedInstruction instruction) {
        notifyObserver(instruction);
    }

    @Override
    public void afterException(DecodedInstruction instruction) {
        notifyObserver(instruction);
    }

    private void notifyObserver(DecodedInstruction instruction) {
        if (instruction.isCounted()) {
            if (!steps.containsKey(instruction)) {
                createSteps(instruction.getMethod());
            }
            observer.executed(Objects.requireNonNull(steps.get(instruction)));
        }
    }

    private void createSteps(DecodedMethod code) {
        GuestMethod method = code.getMethod();
        String name = method.toString();
        CodeListing listing = code.getMetadata().disassemble();
        for (DecodedInstruction instruction : code.getInstructions()) {
            if (instruction.isCounted()) {
                List<SourcePosition> positions = code.getSourcePositions(instruction.getAddress());
                steps.put(
                        instruction,
                        new Step(
                                configuration,
                                name,
                                method.getOwner().isApplication(),
                                instruction.getOffset(),
                                positions.getLast().line(),
                                listing.formatInstruction(instruction.getIndex()),
                                CountsAggregator.getCategory(instruction)));
            }
        }
    }
}
