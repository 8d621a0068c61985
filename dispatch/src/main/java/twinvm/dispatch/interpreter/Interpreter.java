package twinvm.dispatch.interpreter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.CodeSpace;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.code.InstructionLinker;
import twinvm.dispatch.code.MethodBuilder;
import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.dispatch.jit.CompiledCode;
import twinvm.dispatch.jit.TemplateJit;
import twinvm.dispatch.loop.DispatchLoop;
import twinvm.dispatch.loop.GeneratedLoops;
import twinvm.dispatch.loop.LoopKind;
import twinvm.dispatch.profiling.MethodProfile;
import twinvm.dispatch.profiling.Probe;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.natives.NativeMethod;
import twinvm.runtime.natives.NativeRegistry;
import twinvm.runtime.threads.ExecutionEngine;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.threads.GuestThrow;
import twinvm.runtime.trap.GuestFault;
import twinvm.runtime.trap.OutOfLine;
import twinvm.runtime.trap.Trap;

/**
 * The execution engine for any {@link MachineDescriptor}. Nearly all time is spent in a generated {@link DispatchLoop}
 * or in {@link CompiledCode}. They return to {@link #interpret} for an unlinked instruction, a rare operation, a native
 * method, or an entry point of the JIT.
 */
public final class Interpreter implements ExecutionEngine {
    private final NativeRegistry natives;
    private final MachineDescriptor machine;
    private final InterpreterOptions options;
    private final CodeSpace codeSpace;
    private final InstructionLinker linker;
    private final GeneratedLoops loops;
    private final @Nullable TemplateJit jit;

    private @Nullable Probe probe;
    private @Nullable Consumer<DecodedMethod> prepareListener;
    private @Nullable Consumer<MethodProfile> unloadListener;

    /** Instructions executed, since the counts were reset, by methods that have been unloaded. */
    private long unloadedInstructionCount;

    public Interpreter(Vm vm, MachineDescriptor machine, InterpreterOptions options) {
        this.natives = vm.getNatives();
        this.machine = machine;
        this.options = options;
        this.codeSpace = new CodeSpace(options.counting());
        this.linker = new InstructionLinker(vm.getLinker(), vm.getClassInitializer(), vm.getMirrors(), codeSpace);
        this.loops =
                GeneratedLoops.of(machine.instructionSet(), selectLoopKind(options.technique()), options.counting());
        this.jit = options.technique() == DispatchTechnique.INLINE
                ? new TemplateJit(
                        vm.getHeap(),
                        vm.getMethodArea(),
                        codeSpace,
                        this::interpret,
                        options.compileThreshold(),
                        options.counting(),
                        options.backgroundCompilation())
                : null;
        vm.getMethodArea().addUnloadListener(this::releaseUnloadedCode);
    }

    /** Passes {@code listener} the final profile of each method that is unloaded, which {@link #getProfiles} then omits. */
    public void setUnloadListener(Consumer<MethodProfile> listener) {
        unloadListener = listener;
    }

    private void releaseUnloadedCode() {
        codeSpace.counters.collectEdgeCounts();
        for (DecodedMethod code : codeSpace.getMethods()) {
            if (code.isUnloaded()) {
                release(code);
            }
        }
        linker.removeUnloadedLinks();
        codeSpace.removeUnloadedMethods();
    }

    private void release(DecodedMethod code) {
        if (jit != null) {
            jit.releaseMethod(code);
        }
        if (options.counting()) {
            MethodProfile profile = createProfile(code);
            unloadedInstructionCount += profile.countInstructions();
            if (unloadListener != null && profile.countInstructions() > 0) {
                unloadListener.accept(profile);
            }
        }
    }

    private static LoopKind selectLoopKind(DispatchTechnique technique) {
        return switch (technique) {
            case SWITCH -> LoopKind.SWITCH;
            case SUPER -> LoopKind.SUPER;
            case INLINE -> LoopKind.COLD;
        };
    }

    /** Attaches {@code attachedProbe}, or detaches the current probe if it is null. A probe may detach itself. */
    public void setProbe(@Nullable Probe attachedProbe) {
        probe = attachedProbe;
    }

    /** Passes {@code listener} each method that is decoded from now on, before it runs. */
    public void setPrepareListener(Consumer<DecodedMethod> listener) {
        prepareListener = listener;
    }

    /** The instruction that contains the word at address {@code pc}. */
    public DecodedInstruction getInstructionAt(int pc) {
        return codeSpace.getInstructionAt(pc);
    }

    @Override
    public DecodedMethod getCodeAt(int pc) {
        return getInstructionAt(pc).getMethod();
    }

    @Override
    public DecodedMethod prepare(GuestMethod method) {
        if (method.frameSlots != GuestMethod.UNPREPARED) {
            return getCodeAt(method.entry);
        }
        NativeMethod nativeMethod = natives.findImplementation(method);
        DecodedMethod code = nativeMethod != null
                ? MethodBuilder.createNativeStub(machine.instructionSet(), method, nativeMethod)
                : MethodBuilder.decode(machine, method);
        codeSpace.addMethod(code);
        if (prepareListener != null) {
            prepareListener.accept(code);
        }
        if (jit != null) {
            jit.addEntryPoints(code);
        }
        for (DecodedInstruction instruction : code.getInstructions()) {
            codeSpace.words[instruction.getAddress()] = selectCaseNumber(instruction);
        }
        return code;
    }

    @Override
    public @Nullable Trap run(GuestThread thread) {
        return execute(thread, false);
    }

    @Override
    public void step(GuestThread thread) {
        Trap trap = execute(thread, true);
        if (trap != null) {
            throw trap;
        }
    }

    private @Nullable Trap execute(GuestThread thread, boolean singleStep) {
        for (DecodedInstruction unlinked : linker.unlinkProvisional(thread)) {
            updateCaseNumbers(unlinked);
            if (jit != null) {
                jit.invalidateMethod(unlinked.getMethod());
            }
        }
        if (options.counting()) {
            codeSpace.counters.recordEntry(thread.pc);
        }
        Trap trap;
        try {
            trap = singleStep ? stepInstruction(thread, linkCurrentInstruction(thread)) : resume(thread);
        } catch (Trap thrown) {
            trap = thrown;
        } finally {
            if (options.counting()) {
                codeSpace.counters.recordExitBefore(thread.pc);
            }
        }
        if (trap instanceof GuestThrow) {
            onInstructionAborted(thread.pc);
        } else if (trap instanceof GuestFault) {
            clearOperandStack(thread);
        }
        return trap;
    }

    /** Interprets the first instruction even at an entry point, because it may just have trapped in compiled code. */
    private @Nullable Trap resume(GuestThread thread) {
        Trap trap = runLoop(thread, linkCurrentInstruction(thread));
        return trap != null ? trap : interpret(thread);
    }

    /** Runs until a frame returns to the runtime or to compiled code, or until a trap, which it returns or throws. */
    private @Nullable Trap interpret(GuestThread thread) {
        Trap trap = null;
        while (trap == null && thread.pc >= CodeSpace.FIRST_ADDRESS) {
            DecodedInstruction next = linkCurrentInstruction(thread);
            CompiledCode compiledCode =
                    jit == null || probe != null || !next.isLinked() ? null : jit.countEntry(thread, next);
            trap = jit == null || compiledCode == null
                    ? runLoop(thread, next)
                    : jit.runCompiledCode(thread, next, compiledCode);
        }
        return trap;
    }

    private @Nullable Trap runLoop(GuestThread thread, DecodedInstruction first) {
        int caseNumber = jit == null ? codeSpace.words[first.getAddress()] : loops.getCaseNumber(first.getHandler());
        if (caseNumber == CodeSpace.EXIT_LOOP || probe != null || !first.isLinked()) {
            return stepInstruction(thread, first);
        }
        Trap trap = loops.getMainLoop().run(thread, codeSpace, first, caseNumber);
        if (trap == DispatchLoop.POLL_EXIT) {
            thread.consumeBackEdge();
            return null;
        }
        return trap == DispatchLoop.SIDE_EXIT ? stepInstruction(thread, getInstructionAt(thread.pc)) : trap;
    }

    private DecodedInstruction linkCurrentInstruction(GuestThread thread) {
        DecodedInstruction instruction = codeSpace.getInstructionAt(thread.pc);
        if (!instruction.isLinked()) {
            link(thread, instruction);
        }
        return instruction;
    }

    private void link(GuestThread thread, DecodedInstruction instruction) {
        if (probe != null) {
            probe.beforeLinking(thread, instruction);
        }
        SlowPath.link(this, thread, instruction);
    }

    private @Nullable Trap stepInstruction(GuestThread thread, DecodedInstruction instruction) {
        Probe attachedProbe = probe;
        if (attachedProbe != null) {
            attachedProbe.beforeInstruction(thread, instruction);
        }
        Trap trap = loops.getSingleStepLoop(instruction.getHandler()).run(thread, codeSpace, instruction, 1);
        // A backward jump that ends the thread's time slice has completed when it traps.
        if (attachedProbe != null && (trap == null || instruction.getTargets().length > 0)) {
            attachedProbe.afterInstruction(thread, instruction);
        }
        return trap;
    }

    /** Reselects the case of {@code changed}, and of each preceding instruction whose superinstruction may cover it. */
    private void updateCaseNumbers(DecodedInstruction changed) {
        List<DecodedInstruction> all = changed.getMethod().getInstructions();
        for (int i = Math.max(0, changed.getOrdinal() + 1 - loops.getMaxCaseLength()); i <= changed.getOrdinal(); i++) {
            codeSpace.words[all.get(i).getAddress()] = selectCaseNumber(all.get(i));
        }
    }

    private int selectCaseNumber(DecodedInstruction instruction) {
        return jit != null && jit.isEntryPoint(instruction) ? CodeSpace.EXIT_LOOP : loops.getCaseNumber(instruction);
    }

    /** A superinstruction may have left stale references in the operand stack, which the exception empties anyway. */
    private void clearOperandStack(GuestThread thread) {
        DecodedInstruction faulting = getInstructionAt(thread.pc);
        int bottom = thread.fp + faulting.getMethod().getMethod().linkSlot + 1;
        Arrays.fill(thread.stack, bottom, thread.fp + faulting.getStackTop(), 0);
    }

    @Override
    public void onInstructionAborted(int pc) {
        if (options.counting()) {
            codeSpace.counters.recordTransfer(pc, pc);
        }
        if (probe != null) {
            probe.afterException(getInstructionAt(pc));
        }
    }

    /** Sets all counts to 0. No thread may be running. */
    public void resetCounts() {
        codeSpace.counters.reset();
        unloadedInstructionCount = 0;
        for (DecodedMethod code : codeSpace.getMethods()) {
            code.getMethod().callCount = 0;
        }
    }

    /** The profiles of the non-native methods that have run since the counts were reset. No thread may be running. */
    public List<MethodProfile> getProfiles() {
        codeSpace.counters.collectEdgeCounts();
        List<MethodProfile> profiles = new ArrayList<>();
        for (DecodedMethod code : options.counting() ? codeSpace.getMethods() : List.<DecodedMethod>of()) {
            MethodProfile profile = createProfile(code);
            if (profile.countInstructions() > 0) {
                profiles.add(profile);
            }
        }
        return profiles;
    }

    private MethodProfile createProfile(DecodedMethod code) {
        long[] executions = codeSpace.counters.getExecutionCounts(code);
        long[] dispatches = options.technique() == DispatchTechnique.SWITCH
                ? executions
                : codeSpace.counters.getDispatchCounts(code, executions);
        return new MethodProfile(code, code.getMethod().callCount, executions, dispatches);
    }

    /** The number of executed instructions. It visits all code, and is off by a few per frame while a thread runs. */
    public long countInstructions() {
        long sum = unloadedInstructionCount;
        for (MethodProfile profile : getProfiles()) {
            sum += profile.countInstructions();
        }
        return sum;
    }

    private static final class SlowPath extends OutOfLine {
        private static final long serialVersionUID = 1L;

        static void link(Interpreter interpreter, GuestThread thread, DecodedInstruction instruction) {
            interpreter.linker.link(thread, instruction);
            interpreter.updateCaseNumbers(instruction);
        }
    }
}
