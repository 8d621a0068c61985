package twinvm.dispatch.jit;

import java.lang.invoke.VarHandle;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.code.DecodedMethod;
import twinvm.dispatch.codegen.HiddenClassBuilder;
import twinvm.runtime.threads.GuestThread;

/**
 * Compiles entry points, installs their code, and invalidates it. The guest's host thread requests and invalidates; the
 * compiler thread, if there is one, compiles and installs.
 */
final class CompileBroker {
    /** The host JIT inlines nothing into a method of this size, but that is still faster than more exits. */
    private static final int MAX_UNIT_BYTES = HiddenClassBuilder.HUGE_METHOD_LIMIT - 1;

    /** The initial size limit of a unit. It is reduced until the host method is small enough. */
    private static final int MAX_UNIT_INSTRUCTIONS = 1000;

    private final TemplateJit jit;
    private final @Nullable CompileQueue queue;

    /** The entry points that have code. */
    private final Set<JitEntryPoint> compiledEntries = new HashSet<>();

    /** The entry point that is being compiled, and the callers whose promotion is waiting for it. */
    private final Set<JitEntryPoint> compilingEntries = new HashSet<>();

    /** Counts invalidations. Code that was being compiled during one is discarded. */
    private volatile int epoch;

    CompileBroker(TemplateJit jit, boolean isBackground) {
        this.jit = jit;
        this.queue = isBackground ? new CompileQueue(this::compileAndInstall) : null;
    }

    /** Any code that {@code entry} has remains in use until the new code is installed. */
    void requestCompilation(GuestThread thread, JitEntryPoint entry) {
        if (entry.isQueued) {
            return;
        }
        entry.isQueued = true;
        CompileQueue.Request request =
                new CompileQueue.Request(entry, entry.code, thread, entry.isOftenContended || thread.countsEvents);
        if (queue == null) {
            compileAndInstall(request);
        } else {
            queue.add(request);
        }
    }

    private void compileAndInstall(CompileQueue.Request request) {
        JitEntryPoint entry = request.entry();
        int startEpoch = epoch;
        // A caller's promotion may have replaced the code since the request.
        boolean isObsolete =
                entry.code != request.previousCode() || entry.start.getMethod().isUnloaded();
        compilingEntries.add(entry);
        CompiledCode code = isObsolete ? null : compile(request);
        compilingEntries.remove(entry);
        synchronized (this) {
            if (code != null && epoch == startEpoch && !entry.start.getMethod().isUnloaded()) {
                entry.compilationCount++;
                entry.executionCount = 0;
                compiledEntries.add(entry);
                // Other threads read the fields below without a lock.
                VarHandle.releaseFence();
                entry.code = code;
                setCallTarget(entry, code);
            }
            entry.isQueued = false;
        }
    }

    /** Compiles the largest unit from the entry point that is within the host JIT's size limit. */
    private CompiledCode compile(CompileQueue.Request request) {
        for (int size = MAX_UNIT_INSTRUCTIONS; ; ) {
            CompilationUnit unit = new CompilationUnit(jit, request.entry(), request.countsEvents(), size);
            if (unit.tier == Tier.OPTIMIZED) {
                promoteCallees(unit, request);
            }
            TemplateCompiler compiler = new TemplateCompiler(unit);
            int bytes = compiler.compile();
            if (!compiler.unrestartableCalls.isEmpty()) {
                compiler.unrestartableCalls.forEach(unit.entry::recordFailedSpeculation);
            } else if (bytes <= MAX_UNIT_BYTES || size == 1) {
                return compiler.instantiate(request.thread());
            } else {
                size = Math.max(1, Math.min(size, unit.size) * (MAX_UNIT_BYTES * 9 / 10) / bytes);
            }
        }
    }

    /**
     * Promotes the warm callees of {@code unit} before it. The host JIT inlines the class that a call site has seen, and
     * interprets the caller for a long time if that class is replaced afterwards.
     */
    private void promoteCallees(CompilationUnit unit, CompileQueue.Request request) {
        for (CallBinding call : unit.calls) {
            JitEntryPoint callee = call == null || call.body() != null ? null : call.callee();
            CompiledCode code = callee == null ? null : callee.code;
            if (callee != null
                    && code != null
                    && Objects.requireNonNull(code.unit).isWarmBaseline()
                    && !compilingEntries.contains(callee)) {
                callee.tier = Tier.OPTIMIZED;
                compileAndInstall(new CompileQueue.Request(
                        callee, code, request.thread(), callee.isOftenContended || request.countsEvents()));
            }
        }
    }

    private static void setCallTarget(JitEntryPoint entry, CompiledCode code) {
        if (entry.isMethodEntry()) {
            entry.callTarget = code;
            entry.getMethod().compiledCode = code;
        }
    }

    /** Discards all code that contains instructions of {@code method}. No compiled code may be running. */
    synchronized void invalidateMethod(DecodedMethod method) {
        epoch++;
        compiledEntries.removeIf(entry -> {
            CompilationUnit unit = Objects.requireNonNull(Objects.requireNonNull(entry.code).unit);
            boolean isInvalid = unit.region.method == method || unit.inlinedMethods.contains(method);
            if (isInvalid) {
                entry.code = null;
                setCallTarget(entry, new InterpreterAdapter(jit, entry.getMethod()));
            }
            return isInvalid;
        });
    }

    /** Forgets {@code entry}, whose class has been unloaded. */
    synchronized void remove(JitEntryPoint entry) {
        compiledEntries.remove(entry);
    }
}
