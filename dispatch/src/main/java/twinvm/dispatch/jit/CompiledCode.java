package twinvm.dispatch.jit;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.codegen.CallStubs;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.GuestThread;
import twinvm.runtime.trap.OutOfLine;

/**
 * What compiled code calls. A generated subclass overrides the one {@code call} method that has the arity of its {@link
 * CompilationUnit}. The methods here interpret instead: they are the slow path of a call whose entry check fails.
 *
 * <p>Each runs with its frame at {@code fp}, and returns the result as a slot holds it. If it traps, the frame has been
 * written, except for its link.
 */
public abstract class CompiledCode {
    /** The argument slots that are passed as host arguments. The caller stores any others in the callee's frame. */
    static final int MAX_ARITY = 4;

    /** A frame pointer that fails every entry check. A call with it does nothing, but the host JIT counts it. */
    static final int WARM_UP_FP = 1 << 30;

    /** The iterations that remain for the loop in the slow path of baseline code; see {@link Tier#BASELINE}. */
    int warmUpIterations;

    @Nullable
    CompilationUnit unit;

    private @Nullable TemplateJit jit;
    private @Nullable GuestMethod method;
    private int arity;

    /** The host arguments that are not padding, or -1 until the first interpreted call. */
    private int argumentCount = -1;

    protected CompiledCode() {}

    CompiledCode(TemplateJit jit, GuestMethod method) {
        this.jit = jit;
        this.method = method;
        this.arity = MAX_ARITY;
    }

    /** Completes an instance of the class that was generated for {@code compiledUnit}. */
    final void bind(CompilationUnit compiledUnit) {
        unit = compiledUnit;
        jit = compiledUnit.jit;
        method = compiledUnit.entry.getMethod();
        arity = compiledUnit.entry.getArity();
    }

    public long call(GuestThread thread, int fp) {
        return interpret(thread, fp, 0, 0, 0, 0);
    }

    public long call(GuestThread thread, int fp, long first) {
        return interpret(thread, fp, first, 0, 0, 0);
    }

    public long call(GuestThread thread, int fp, long first, long second) {
        return interpret(thread, fp, first, second, 0, 0);
    }

    public long call(GuestThread thread, int fp, long first, long second, long third) {
        return interpret(thread, fp, first, second, third, 0);
    }

    public long call(GuestThread thread, int fp, long first, long second, long third, long fourth) {
        return interpret(thread, fp, first, second, third, fourth);
    }

    /** For a caller that does not know the arity. */
    public final long callWithPadding(GuestThread thread, int fp, long first, long second, long third, long fourth) {
        return switch (arity) {
            case 0 -> call(thread, fp);
            case 1 -> call(thread, fp, first);
            case 2 -> call(thread, fp, first, second);
            case 3 -> call(thread, fp, first, second, third);
            default -> call(thread, fp, first, second, third, fourth);
        };
    }

    /** Counts the call as an event, in code that counts events. */
    public final void countCall(GuestThread thread, int fp, long first, long second, long third, long fourth) {
        if (thread.eventBudget > 0) {
            thread.eventBudget--;
        } else {
            SlowPath.startCall(this, thread, fp, first, second, third, fourth);
        }
    }

    public final boolean continuesWarmUp() {
        return warmUpIterations > 0 && --warmUpIterations > 0;
    }

    final long interpret(GuestThread thread, int fp, long first, long second, long third, long fourth) {
        return fp == WARM_UP_FP ? 0 : SlowPath.interpret(this, thread, fp, first, second, third, fourth);
    }

    private static final class SlowPath extends OutOfLine {
        private static final long serialVersionUID = 1L;

        static long interpret(
                CompiledCode code, GuestThread thread, int fp, long first, long second, long third, long fourth) {
            TemplateJit jit = Objects.requireNonNull(code.jit);
            GuestMethod method = Objects.requireNonNull(code.method);
            CompilationUnit unit = code.unit;
            if (unit == null || unit.entry.isMethodEntry()) {
                startCall(code, thread, fp, first, second, third, fourth);
                jit.recordCall(method);
            }
            return unit == null
                    ? jit.interpretFrame(thread, method, fp, method.entry)
                    : jit.exitToInterpreter(thread, unit, fp, unit.entry.start);
        }

        /** Stores the arguments in the frame, where a restarted call expects them, and checks the entry. */
        static void startCall(
                CompiledCode code, GuestThread thread, int fp, long first, long second, long third, long fourth) {
            GuestMethod method = Objects.requireNonNull(code.method);
            if (code.argumentCount < 0) {
                code.argumentCount = Math.min(method.getArgumentSlotCount(), MAX_ARITY);
            }
            for (int i = 0; i < code.argumentCount; i++) {
                thread.stack[fp + i] = i == 0 ? first : i == 1 ? second : i == 2 ? third : fourth;
            }
            Deoptimizer deoptimizer = Objects.requireNonNull(code.jit).deoptimizer;
            deoptimizer.beginCall(fp);
            CallStubs.checkEntry(thread, method, fp);
            deoptimizer.endCall();
        }
    }
}
