package twinvm.dispatch.jit;

import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.GuestThread;

/**
 * The code of a method that is not compiled. It repeats the methods of its superclass, because the host JIT would
 * otherwise bind calls to those, and discard all its code when the first generated class overrides one.
 */
final class InterpreterAdapter extends CompiledCode {
    InterpreterAdapter(TemplateJit jit, GuestMethod method) {
        super(jit, method);
    }

    @Override
    public long call(GuestThread thread, int fp) {
        return interpret(thread, fp, 0, 0, 0, 0);
    }

    @Override
    public long call(GuestThread thread, int fp, long first) {
        return interpret(thread, fp, first, 0, 0, 0);
    }

    @Override
    public long call(GuestThread thread, int fp, long first, long second) {
        return interpret(thread, fp, first, second, 0, 0);
    }

    @Override
    public long call(GuestThread thread, int fp, long first, long second, long third) {
        return interpret(thread, fp, first, second, third, 0);
    }

    @Override
    public long call(GuestThread thread, int fp, long first, long second, long third, long fourth) {
        return interpret(thread, fp, first, second, third, fourth);
    }
}
