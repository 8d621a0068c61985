package twinvm.dispatch.jit;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.CodeSpace;
import twinvm.dispatch.code.DecodedInstruction;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.code.ExecutionCounters;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.MethodArea;
import twinvm.runtime.heap.Heap;
import twinvm.runtime.threads.FrameCursor;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.OutOfLine;
import twinvm.runtime.trap.Trap;

/** Detects the hot methods and loops of one VM, compiles them, and transfers control to and from the interpreter. */
public final class TemplateJit {
    /** The interpreter, as the JIT needs it. */
    public interface Fallback {
        /** Runs until a frame returns to {@link CodeSpace#RETURN_TO_COMPILED_CODE}, or until a trap. */
        @Nullable
        Trap interpret(GuestThread thread);
    }

    /** The guest stack growth after which a trap deoptimizes all frames. It bounds the depth of the host stack. */
    private static final int MAX_COMPILED_STACK_SLOTS = 100_000;

    /** The target of an exit from hot code is probably hot, so its compile threshold is divided by this. */
    static final int EXIT_THRESHOLD_DIVISOR = 8;

    final Heap heap;
    final MethodArea methodArea;
    final boolean counting;
    final ExecutionCounters counters;
    final Deoptimizer deoptimizer = new Deoptimizer(this);

    final CallProfiles profiles;
    final RecompilationPolicy recompilation;

    private final CompileBroker compileBroker;
    private final CodeSpace codeSpace;
    private final Fallback fallback;
    private final int threshold;
    private final Tier firstTier;

    /** By address. The compiler thread may read a stale element. */
    private volatile @Nullable JitEntryPoint[] entryPoints = {};

    /** Whether the compiled code that has just returned was entered by on-stack replacement, and has deoptimized. */
    private boolean exited;

    /** Whether a guard has just failed, so that the interpreter must execute the next instruction itself. */
    private boolean skipsEntry;

    public TemplateJit(
            Heap heap,
            MethodArea methodArea,
            CodeSpace codeSpace,
            Fallback fallback,
            int threshold,
            boolean counting,
            boolean backgroundCompilation) {
        this.heap = heap;
        this.methodArea = methodArea;
        this.codeSpace = codeSpace;
        this.fallback = fallback;
        this.threshold = threshold;
        this.counting = counting;
        this.counters = codeSpace.counters;
        this.profiles = new CallProfiles(codeSpace);
        this.compileBroker = new CompileBroker(this, backgroundCompilation);
        this.recompilation = new RecompilationPolicy(compileBroker, threshold);
        // Promotion changes the number of dispatches, which must not depend on host flags.
        this.firstTier = Tier.HAS_BASELINE && !counting ? Tier.BASELINE : Tier.OPTIMIZED;
        methodArea.getBootLoader().getDefinedClasses().forEach(this::installAdapters);
        methodArea.addDefinitionListener(this::installAdapters);
    }

    /** Starts to count the calls of {@code method} and the iterations of its loops. */
    public void addEntryPoints(DecodedMethod method) {
        if (entryPoints.length < codeSpace.words.length) {
            entryPoints = Arrays.copyOf(entryPoints, codeSpace.words.length);
            profiles.grow(codeSpace.words.length);
        }
        GuestMethod guestMethod = method.getMethod();
        // The constructor copies that register finalizers are in no class's method list.
        CompiledCode adapter = guestMethod.compiledCode instanceof CompiledCode code
                ? code
                : new InterpreterAdapter(this, guestMethod);
        JitEntryPoint entry = new JitEntryPoint(method.getInstructions().getFirst(), threshold, firstTier);
        entry.callTarget = adapter;
        guestMethod.compiledCode = adapter;
        entryPoints[guestMethod.entry] = entry;
        for (DecodedInstruction instruction : method.getInstructions()) {
            for (DecodedInstruction target : instruction.getTargets()) {
                if (target.getAddress() <= instruction.getAddress()) {
                    addEntryPoint(target, threshold);
                }
            }
        }
    }

    private void addEntryPoint(DecodedInstruction start, int entryThreshold) {
        if (entryPoints[start.getAddress()] == null && Region.canCompile(start)) {
            entryPoints[start.getAddress()] = new JitEntryPoint(start, entryThreshold, firstTier);
            codeSpace.words[start.getAddress()] = CodeSpace.EXIT_LOOP;
        }
    }

    /** The entry point of {@code method}, or null if it has not been prepared. */
    @Nullable
    JitEntryPoint findMethodEntry(GuestMethod method) {
        @Nullable JitEntryPoint[] all = entryPoints;
        int address = method.entry;
        JitEntryPoint entry = address < all.length ? all[address] : null;
        return entry != null && entry.getMethod() == method ? entry : null;
    }

    /** Whether the loop must exit at {@code instruction}, so that the interpreter can call {@link #countEntry}. */
    public boolean isEntryPoint(DecodedInstruction instruction) {
        return entryPoints[instruction.getAddress()] != null;
    }

    /** Invalidates the compiled code of {@code method}, which depends on a resolved reference that has been reset. */
    public void invalidateMethod(DecodedMethod method) {
        compileBroker.invalidateMethod(method);
    }

    /** Drops the entry points and the compiled code of {@code method}, whose class has been unloaded. */
    public void releaseMethod(DecodedMethod method) {
        for (DecodedInstruction instruction : method.getInstructions()) {
            JitEntryPoint entry = entryPoints[instruction.getAddress()];
            if (entry != null) {
                compileBroker.remove(entry);
                entryPoints[instruction.getAddress()] = null;
            }
            profiles.remove(instruction);
        }
        method.getMethod().compiledCode = null;
    }

    /** Compiled code calls every method through {@link GuestMethod#compiledCode}, without a null check. */
    private void installAdapters(GuestClass type) {
        for (GuestMethod method : type.getMethods()) {
            method.compiledCode = new InterpreterAdapter(this, method);
        }
    }

    /** Counts an execution of the linked {@code instruction}. Returns its compiled code if it is a hot entry point. */
    public @Nullable CompiledCode countEntry(GuestThread thread, DecodedInstruction instruction) {
        JitEntryPoint entry = entryPoints[instruction.getAddress()];
        if (entry == null || skipsEntry) {
            skipsEntry = false;
            return null;
        }
        if (entry.isMethodEntry()) {
            profiles.recordCall(thread, entry);
        }
        if (entry.code == null && ++entry.executionCount > entry.threshold && !entry.isQueued) {
            SlowPath.requestCompilation(this, thread, entry);
        }
        return entry.code;
    }

    /** Runs {@code code}, the compiled code of {@code start}, and returns the trap that ended it, or null. */
    public @Nullable Trap runCompiledCode(GuestThread thread, DecodedInstruction start, CompiledCode code) {
        if (thread.inCompiledCode) {
            return enterCompiledCode(thread, start, code);
        }
        int limit = thread.stackLimit;
        thread.stackLimit =
                Math.min(limit, thread.fp + start.getMethod().getMethod().frameSlots + MAX_COMPILED_STACK_SLOTS);
        thread.inCompiledCode = true;
        try {
            return enterCompiledCode(thread, start, code);
        } finally {
            thread.inCompiledCode = false;
            thread.stackLimit = limit;
        }
    }

    /** Continues the top frame in compiled code. If that returns, pops the frame as a return instruction would. */
    private @Nullable Trap enterCompiledCode(GuestThread thread, DecodedInstruction start, CompiledCode code) {
        long[] stack = thread.stack;
        int fp = thread.fp;
        GuestMethod method = start.getMethod().getMethod();
        long link = stack[fp + method.linkSlot];
        if (start.getOrdinal() == 0) {
            undoCallCount(thread, method);
        } else if (counting) {
            counters.dispatches[thread.pc]++;
        }
        int last = fp + method.linkSlot;
        int outerCheckedFp = deoptimizer.checkedCalleeFp;
        deoptimizer.checkedCalleeFp = fp;
        long result = 0;
        try {
            result = code.callWithPadding(
                    thread,
                    fp,
                    stack[fp],
                    stack[Math.min(fp + 1, last)],
                    stack[Math.min(fp + 2, last)],
                    stack[Math.min(fp + 3, last)]);
        } catch (Trap thrown) {
            deoptimizer.pendingTrap = thrown;
        } catch (RuntimeException exception) {
            deoptimizer.completeFrameLink(thread, link);
            throw exception;
        } finally {
            deoptimizer.checkedCalleeFp = outerCheckedFp;
        }
        Trap trap = deoptimizer.pendingTrap;
        if (trap != null) {
            deoptimizer.pendingTrap = null;
            deoptimizer.completeFrameLink(thread, link);
            return trap;
        }
        if (exited) {
            exited = false;
            return null;
        }
        start.getMethod().getCallingConvention().storeResult(stack, codeSpace.words, fp, link, result);
        thread.fp = FrameCursor.unpackFp(link);
        thread.pc = FrameCursor.unpackPc(link);
        if (counting) {
            counters.recordEntry(thread.pc);
        }
        return null;
    }

    /** The interpreter has counted the call, and the compiled code is about to count it again. */
    private void undoCallCount(GuestThread thread, GuestMethod method) {
        thread.eventBudget += thread.countsEvents ? 1 : 0;
        if (counting) {
            counters.recordExitBefore(method.entry);
            method.callCount--;
        }
    }

    /** Counts a call from compiled code that the interpreter executes. */
    void recordCall(GuestMethod method) {
        if (counting) {
            counters.recordEntry(method.entry);
            method.callCount++;
        }
    }

    /** Continues at {@code instruction}, after the frame of {@code unit} has been deoptimized. */
    long exitToInterpreter(GuestThread thread, CompilationUnit unit, int fp, DecodedInstruction instruction) {
        JitEntryPoint entry = unit.entry;
        if (unit.region.continuations.get(instruction.getOrdinal())) {
            addEntryPoint(instruction, threshold / EXIT_THRESHOLD_DIVISOR);
        }
        recompilation.recordExit(thread, unit, fp, instruction);
        skipsEntry = instruction == entry.start || unit.region.contains(instruction);
        if (entry.isMethodEntry()) {
            return interpretFrame(thread, entry.getMethod(), fp, instruction.getAddress());
        }
        // A nested interpreter would overflow the host stack if the loop exits in every iteration.
        thread.fp = fp;
        thread.pc = instruction.getAddress();
        exited = true;
        return 0;
    }

    /**
     * Interprets the frame at {@code fp}, whose caller is compiled code, from {@code pc} on, and returns its result.
     */
    long interpretFrame(GuestThread thread, GuestMethod method, int fp, int pc) {
        thread.stack[fp + method.linkSlot] = FrameCursor.packLink(fp, CodeSpace.RETURN_TO_COMPILED_CODE);
        thread.fp = fp;
        thread.pc = pc;
        Trap trap;
        try {
            trap = fallback.interpret(thread);
        } catch (Trap thrown) {
            trap = thrown;
        } catch (RuntimeException exception) {
            deoptimizer.deferFrameLink(method, fp);
            throw exception;
        }
        if (trap == null) {
            return thread.stack[fp];
        }
        deoptimizer.deferFrameLink(method, fp);
        return deoptimizer.propagate(trap, fp);
    }

    private static final class SlowPath extends OutOfLine {
        private static final long serialVersionUID = 1L;

        static void requestCompilation(TemplateJit jit, GuestThread thread, JitEntryPoint entry) {
            jit.compileBroker.requestCompilation(thread, entry);
        }
    }
}
