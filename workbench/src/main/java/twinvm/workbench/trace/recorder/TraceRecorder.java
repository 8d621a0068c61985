package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.operations.Operation;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.HaltException;
import twinvm.workbench.Run;
import twinvm.workbench.machines.view.CodeView;
import twinvm.workbench.machines.view.InstructionView;
import twinvm.workbench.trace.FrameSnapshot;
import twinvm.workbench.trace.MachineTrace;
import twinvm.workbench.trace.ObjectHistory;
import twinvm.workbench.trace.ThreadHistory;
import twinvm.workbench.trace.TraceStep;
import twinvm.workbench.trace.TraceWindow;

/**
 * Converts one machine's instruction events to trace steps. The interpreter reports every instruction, including those
 * of the library, and reports an instruction again when it restarts after a trap.
 */
final class TraceRecorder implements Probe, TraceClock {
    private final TraceWindow window;
    private final TraceWindowFilter windowFilter;
    private final TracedMethodTable methods;
    private final HeapRecorder heap;
    private final ClassRecorder classes;
    private final List<TraceStep> steps = new ArrayList<>();
    private final List<FrameSnapshot> frames = new ArrayList<>();
    private final List<ThreadHistory> threadTable = new ArrayList<>();
    private final Map<GuestThread, ThreadRecorder> threads = new HashMap<>();
    private final Set<ThreadRecorder> suspendedThreads = new LinkedHashSet<>();
    private @Nullable PendingStep pendingStep;
    private @Nullable ThreadRecorder runningThread;

    /** Whether steps outside the window have run since the last recorded step. */
    private boolean hasSkippedSteps;

    private boolean finished;

    TraceRecorder(Vm vm, TraceWindow window, TraceWindowFilter windowFilter, Function<GuestMethod, CodeView> views) {
        this.window = window;
        this.windowFilter = windowFilter;
        methods = new TracedMethodTable(vm, window, views);
        heap = new HeapRecorder(vm, this, window.includesLibrary());
        classes = new ClassRecorder(vm, this, heap.getObjectReader());
        vm.getScheduler().setUnwindListener(this::recordUnwind);
    }

    @Override
    public int getPosition() {
        return steps.size()
                + (pendingStep != null || finished && windowFilter.getPhase() != TraceWindowFilter.Phase.OPEN ? 1 : 0);
    }

    @Override
    public ObjectHistory.@Nullable Allocation getAllocation() {
        return pendingStep == null ? null : new ObjectHistory.Allocation(steps.size(), !pendingStep.isAtInstruction());
    }

    @Override
    public void beforeLinking(GuestThread guest, DecodedInstruction instruction) {
        beforeInstruction(guest, instruction);
    }

    @Override
    public void beforeInstruction(GuestThread guest, DecodedInstruction instruction) {
        if (windowFilter.getPhase() == TraceWindowFilter.Phase.CLOSED) {
            return;
        }
        ThreadRecorder thread = threads.computeIfAbsent(guest, this::createThreadRecorder);
        runningThread = thread;
        TracedMethodTable.Entry method = methods.getEntryAt(guest.pc);
        boolean selected = thread.updateSelection(method);
        thread.stack.popFramesAbove(guest.fp);
        if (pendingStep != null && pendingStep.thread == thread) {
            pendingStep.observeInstruction(method);
            if (!selected) {
                pauseRecording();
            }
        }
        if (method.isTraced
                && instruction.isCounted()
                && (selected || method.method.getOwner().isApplication())) {
            handleTracedInstruction(thread, method, selected);
        }
    }

    @Override
    public void afterInstruction(GuestThread guest, DecodedInstruction instruction) {
        if (pendingStep != null && pendingStep.thread.guest == guest && instruction.isCounted()) {
            pendingStep.countInstruction(methods.getEntryAt(instruction.getAddress()));
        }
    }

    @Override
    public void afterException(DecodedInstruction instruction) {
        if (pendingStep == null || pendingStep.thread != runningThread || !instruction.isCounted()) {
            return;
        }
        TracedMethodTable.Entry method = methods.getEntryAt(instruction.getAddress());
        pendingStep.countInstruction(method);
        if (method.isTraced && (method != pendingStep.method || instruction.getIndex() != pendingStep.index)) {
            markAborted(pendingStep.thread, instruction.getIndex(), method);
        }
    }

    /** Marks the latest step of {@code instruction} if the VM interrupted it, since it will not restart. */
    private void markAborted(ThreadRecorder thread, int instructionIndex, TracedMethodTable.Entry method) {
        for (int index = steps.size() - 1; index >= 0; index--) {
            TraceStep step = steps.get(index);
            FrameSnapshot frame = frames.get(step.frame());
            if (step.thread() == thread.getIndex()
                    && frame.method() == method.getIndex()
                    && frame.instructionIndex() == instructionIndex) {
                if (step.outcome() == TraceStep.Outcome.INTERRUPTED) {
                    steps.set(index, step.withOutcome(TraceStep.Outcome.ABORTED));
                }
                return;
            }
        }
    }

    HeapRecorder getHeapRecorder() {
        return heap;
    }

    private ThreadRecorder createThreadRecorder(GuestThread guest) {
        return new ThreadRecorder(
                guest,
                new ShadowStack(guest, methods, heap.getValuePool(), frames),
                threadTable,
                heap.getObjectReader());
    }

    private void handleTracedInstruction(ThreadRecorder thread, TracedMethodTable.Entry method, boolean selected) {
        if (pendingStep != null && pendingStep.thread == thread && pendingStep.isRestarting()) {
            return;
        }
        int index = method.getInstructionIndex(thread.guest.pc);
        if (selected && acceptInstruction(thread, method, index)) {
            beginStep(thread, method, index);
            return;
        }
        hasSkippedSteps |= pendingStep == null;
        classes.recordResolution(
                method.method.getOwner(), method.getInstruction(index).symbol());
        if (windowFilter.getPhase().compareTo(TraceWindowFilter.Phase.OPEN) > 0) {
            finishRecording();
        }
        if (windowFilter.getPhase() == TraceWindowFilter.Phase.CLOSED && !window.runsToCompletion()) {
            throw new HaltException(0);
        }
    }

    private boolean acceptInstruction(ThreadRecorder thread, TracedMethodTable.Entry method, int index) {
        if (heap.isFull() && windowFilter.getPhase() == TraceWindowFilter.Phase.OPEN) {
            windowFilter.close();
        }
        thread.observeRole(method.getRole(index));
        if (thread.checkRepeatedInstruction() && !method.isJump(index)) {
            return windowFilter.getPhase() == TraceWindowFilter.Phase.OPEN;
        }
        return windowFilter.acceptInstruction(method.getInstruction(index), method.getRole(index), getPosition());
    }

    private void beginStep(ThreadRecorder thread, TracedMethodTable.Entry method, int index) {
        boolean isResuming = pendingStep == null;
        if (pendingStep != null) {
            ThreadRecorder previous = pendingStep.thread;
            completeStep(pendingStep);
            if (previous != thread) {
                recordSuspension(previous);
            }
        }
        suspendedThreads.remove(thread);
        suspendedThreads.removeIf(other -> !other.pollState(getPosition()));
        int frame = thread.stack.takeSnapshot();
        if (isResuming) {
            heap.setTracking(true);
            heap.requestReachabilityScan();
            classes.update(true);
        }
        heap.beginStep(method.getInstruction(index));
        heap.updateFrameRoots(getRootValues(method.getRootCells(index), frames.get(frame)));
        heap.update(false);
        pendingStep = new PendingStep(thread, method, index, frame, hasSkippedSteps && !steps.isEmpty());
        hasSkippedSteps = false;
    }

    private static List<Integer> getRootValues(Set<Integer> rootCells, FrameSnapshot frame) {
        return rootCells.stream()
                .map(cell -> frame.cells()[cell])
                .filter(value -> value < 0)
                .toList();
    }

    private void completeStep(PendingStep pending) {
        TraceStep step = pending.toTraceStep();
        steps.add(step);
        pendingStep = null;
        InstructionView instruction = pending.method.getInstruction(pending.index);
        int[] cells = frames.get(step.frame()).cells();
        Arrays.stream(instruction.reads()).forEach(cell -> heap.markDirty(cells[cell]));
        heap.addFrameRoots(step.writtenValues());
        AlignmentRole role = pending.method.getRole(pending.index);
        if (pending.hasExecutedLibraryCode() || canRemoveReference(step, instruction, role)) {
            heap.requestReachabilityScan();
        }
        if (step.isCounted() && (step.outcome() != TraceStep.Outcome.THREW || step.callee() != TraceStep.NONE)) {
            classes.recordResolution(pending.method.method.getOwner(), instruction.symbol());
        } else {
            classes.recordEarlyResolution(pending.method.method.getOwner(), instruction.symbol());
        }
        classes.update(
                pending.hasExecutedLibraryCode() || role == AlignmentRole.SIDE_EFFECT || role == AlignmentRole.CALL);
    }

    /** Whether the step can change a path from a root, other than by overwriting a cell of the top frame. */
    private boolean canRemoveReference(TraceStep step, InstructionView instruction, AlignmentRole role) {
        FrameSnapshot frame = frames.get(step.frame());
        return step.thrown() != TraceValuePool.NONE
                || switch (role) {
                    case SIDE_EFFECT ->
                        canBeReference(frame.cells()[instruction.reads()[instruction.reads().length - 1]]);
                    case COMPUTE -> instruction.opcode().getOperation() == Operation.EXIT_MONITOR;
                    case CALL -> hasReferences(frame);
                    case RETURN ->
                        hasReferences(frame)
                                || (frame.caller() != TraceStep.NONE && hasReferences(frames.get(frame.caller())));
                    default -> false;
                };
    }

    /** The operation of an unlinked store does not tell its type, and an untyped 0 may be null. */
    private boolean canBeReference(int value) {
        return value <= TraceValuePool.NONE
                || Set.of("null", "0").contains(heap.getValuePool().getTexts().get(value));
    }

    private static boolean hasReferences(FrameSnapshot frame) {
        return Arrays.stream(frame.cells()).anyMatch(value -> value < 0);
    }

    private void recordSuspension(ThreadRecorder thread) {
        thread.recordSuspension(getPosition());
        suspendedThreads.add(thread);
    }

    /** Completes the pending step without beginning another, because its thread has left the selected methods. */
    private void pauseRecording() {
        if (pendingStep != null) {
            ThreadRecorder thread = pendingStep.thread;
            completeStep(pendingStep);
            recordSuspension(thread);
            thread.stack.clear();
            heap.requestReachabilityScan();
            heap.update(false);
        }
    }

    private void recordUnwind(GuestThread guest, int exception) {
        ThreadRecorder thread = threads.get(guest);
        if (thread != null
                && (!guest.hasFrames() || thread.hasUnwoundTracedFrame() || methods.getEntryAt(guest.pc).isTraced)) {
            windowFilter.observeException(guest.objects.getClassOf(exception));
        }
        if (thread != null && thread.stack.recordUnwind() && pendingStep != null && pendingStep.thread == thread) {
            pendingStep.recordException(heap.getValuePool().encodeValue('L', exception));
            heap.recordThrow();
        }
    }

    private void finishRecording() {
        if (!finished) {
            pauseRecording();
            suspendedThreads.removeIf(thread -> !thread.pollState(getPosition()));
            heap.update(true);
            heap.setTracking(false);
            finished = true;
        }
    }

    /** Creates the trace. The run must have ended. */
    MachineTrace createTrace(Run run, SourceFileTable sources, List<MachineTrace.OutputChunk> output) {
        finishRecording();
        return new MachineTrace(
                run,
                windowFilter.getSkippedSteps(),
                windowFilter.getPhase() != TraceWindowFilter.Phase.OPEN || run.stop() != null,
                heap.getValuePool().getTexts(),
                heap.getValuePool().getRawValues(),
                methods.createTracedMethods(sources),
                frames,
                steps,
                threadTable,
                heap.createHistory(),
                classes.createHistories(sources.getClassPath()),
                output);
    }
}
