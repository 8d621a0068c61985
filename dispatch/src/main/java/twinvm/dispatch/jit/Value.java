package twinvm.dispatch.jit;

import org.objectweb.asm.Type;
import twinvm.dispatch.codegen.HostAssembler;

/**
 * The location of a slot's value in compiled code: a host local, or a constant.
 *
 * @param type {@code int} or {@code long}
 */
record Value(int local, Type type, long constant) {
    static final int NO_LOCAL = -1;

    static Value ofLocal(int local, Type type) {
        return new Value(local, type, 0);
    }

    static Value ofConstant(long constant, Type type) {
        return new Value(NO_LOCAL, type, constant);
    }

    boolean isConstant() {
        return local == NO_LOCAL;
    }

    void emitLoad(HostAssembler code, Type as) {
        if (!isConstant()) {
            code.load(local, type);
            code.reinterpret(type, as);
        } else if (as.getSize() == 2) {
            code.lconst(constant);
            code.reinterpret(Type.LONG_TYPE, as);
        } else {
            code.iconst((int) constant);
            code.reinterpret(Type.INT_TYPE, as);
        }
    }

    /** Stores the top of the host's operand stack, which has the type {@code from}, in this local. */
    void emitStore(HostAssembler code, Type from) {
        code.reinterpret(from, type);
        code.store(local, type);
    }
}
