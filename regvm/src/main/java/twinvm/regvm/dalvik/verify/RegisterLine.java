package twinvm.regvm.dalvik.verify;

import static twinvm.regvm.flow.RegisterKinds.CONFLICT;
import static twinvm.regvm.flow.RegisterKinds.HIGH_HALF;
import static twinvm.regvm.flow.RegisterKinds.REFERENCE;
import static twinvm.regvm.flow.RegisterKinds.WIDE;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.flow.RegisterKinds;

/** The state of every register at one point of a method. Reading a register in a way that it does not allow throws. */
final class RegisterLine {
    private final ReferenceTypes types;
    private final int[] states;

    /** In a constructor: whether, on some path to here, no other constructor has been called on {@code this}. */
    boolean thisIsUninitialized;

    private @Nullable ReadListener readListener;

    /** Observes the kinds that each read accepts. */
    interface ReadListener {
        void onRead(int register, int kinds);
    }

    RegisterLine(ReferenceTypes types, int count) {
        this(types, new int[count]);
        Arrays.fill(states, types.tracksClasses() ? RegisterKinds.UNDEFINED : CONFLICT);
    }

    private RegisterLine(ReferenceTypes types, int[] states) {
        this.types = types;
        this.states = states;
    }

    RegisterLine copy() {
        RegisterLine copy = new RegisterLine(types, states.clone());
        copy.thisIsUninitialized = thisIsUninitialized;
        return copy;
    }

    /** Merges the state {@code other} into this one, and returns whether this one changed. */
    boolean merge(RegisterLine other) {
        boolean changed = other.thisIsUninitialized && !thisIsUninitialized;
        thisIsUninitialized |= other.thisIsUninitialized;
        for (int register = 0; register < states.length; register++) {
            int merged = types.merge(states[register], other.states[register]);
            changed |= merged != states[register];
            states[register] = merged;
        }
        return changed;
    }

    void setReadListener(ReadListener listener) {
        readListener = listener;
    }

    int get(int register) {
        return states[register];
    }

    /** Overwriting half of a pair invalidates the other half. */
    void set(int register, int state) {
        if (register > 0 && (states[register - 1] & WIDE) != 0) {
            states[register - 1] = CONFLICT;
        }
        states[register] = state;
        if ((state & WIDE) != 0) {
            states[register + 1] = HIGH_HALF;
        }
    }

    void replaceAll(int state, int replacement) {
        for (int register = 0; register < states.length; register++) {
            if (states[register] == state) {
                states[register] = replacement;
            }
        }
    }

    /** Reads a register as one of the given kinds, and returns its state. */
    int read(int register, int kinds) {
        if (readListener != null) {
            readListener.onRead(register, kinds);
        }
        if ((states[register] & kinds) == 0) {
            throw createMismatchError(register, RegisterKinds.describe(kinds));
        }
        return states[register];
    }

    /** Reads a reference that is null or whose constructor has run. */
    int readObject(int register) {
        if (types.isUninitialized(read(register, REFERENCE))) {
            throw createMismatchError(register, "an initialized object");
        }
        return states[register];
    }

    /** Reads a register as a value of the type with the given descriptor. */
    void readAs(int register, String descriptor) {
        if (!DexDescriptors.isReference(descriptor)) {
            read(register, RegisterKinds.of(descriptor.charAt(0)));
        } else if (!types.isAssignable(readObject(register), descriptor)) {
            throw createMismatchError(register, descriptor);
        }
    }

    InvalidCodeException createMismatchError(int register, String expected) {
        return new InvalidCodeException(
                "v" + register + " holds " + types.describe(states[register]) + ", but " + expected + " is needed");
    }

    /** Excludes a constant 0 that may be used as null, because it is not a root. */
    BitSet findReferences() {
        BitSet references = new BitSet(states.length);
        for (int register = 0; register < states.length; register++) {
            references.set(register, (states[register] & RegisterKinds.MASK) == REFERENCE);
        }
        return references;
    }
}
