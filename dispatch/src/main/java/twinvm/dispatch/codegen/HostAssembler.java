package twinvm.dispatch.codegen;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.threads.GuestThread;

/** Writes the bytecode of one generated method. */
public class HostAssembler extends InstructionAdapter {
    /** The descriptor of {@link GuestThread}. */
    public static final String THREAD_DESCRIPTOR = Type.getDescriptor(GuestThread.class);

    /** The descriptor of {@link GuestMethod}. */
    public static final String METHOD_DESCRIPTOR = Type.getDescriptor(GuestMethod.class);

    public HostAssembler(MethodVisitor target) {
        super(Opcodes.ASM9, target);
    }

    public void loadInt(int local) {
        load(local, Type.INT_TYPE);
    }

    public void storeInt(int local) {
        store(local, Type.INT_TYPE);
    }

    public void loadObject(int local) {
        load(local, OBJECT_TYPE);
    }

    public void storeObject(int local) {
        store(local, OBJECT_TYPE);
    }

    /** Loads the int in {@code local} plus {@code addend}. */
    public void loadSum(int local, int addend) {
        loadInt(local);
        if (addend != 0) {
            iconst(Math.abs(addend));
            visitInsn(addend > 0 ? Opcodes.IADD : Opcodes.ISUB);
        }
    }

    public void getField(Class<?> owner, String field, String descriptor) {
        getfield(Type.getInternalName(owner), field, descriptor);
    }

    public void putField(Class<?> owner, String field, String descriptor) {
        putfield(Type.getInternalName(owner), field, descriptor);
    }

    public void callStatic(Class<?> owner, String method, String descriptor) {
        invokestatic(Type.getInternalName(owner), method, descriptor, false);
    }

    public void callVirtual(Class<?> owner, String method, String descriptor) {
        invokevirtual(Type.getInternalName(owner), method, descriptor, false);
    }

    /** Adds 1 to an element of a long array, or subtracts 1. The array and the index are on the operand stack. */
    public void incrementElement(int addOrSubtract) {
        dup2();
        aload(Type.LONG_TYPE);
        lconst(1);
        visitInsn(addOrSubtract);
        astore(Type.LONG_TYPE);
    }

    /** The integer type that holds a value's bits. */
    public static Type getBitsType(Type type) {
        return type.getSize() == 2 ? Type.LONG_TYPE : Type.INT_TYPE;
    }

    /** Converts a value without changing its bits. A frame slot is a long, with a narrower value in its low half. */
    public void reinterpret(Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (from.getSort() == Type.FLOAT) {
            callStatic(Float.class, "floatToRawIntBits", "(F)I");
        } else if (from.getSort() == Type.DOUBLE) {
            callStatic(Double.class, "doubleToRawLongBits", "(D)J");
        }
        if (from.getSize() != to.getSize()) {
            visitInsn(to.getSize() == 2 ? Opcodes.I2L : Opcodes.L2I);
        }
        if (to.getSort() == Type.FLOAT) {
            callStatic(Float.class, "intBitsToFloat", "(I)F");
        } else if (to.getSort() == Type.DOUBLE) {
            callStatic(Double.class, "longBitsToDouble", "(J)D");
        }
    }

    /** Loads a frame slot as {@code type}. The array and the index are on the host's operand stack. */
    public void loadSlot(Type type) {
        aload(Type.LONG_TYPE);
        reinterpret(Type.LONG_TYPE, type);
    }

    /** Stores a value of {@code type} in a frame slot. The array and the index are below it. */
    public void storeSlot(Type type) {
        convertToSlot(type);
        astore(Type.LONG_TYPE);
    }

    /** Converts a value of {@code type} to the long that a slot holds. For {@code void}, it loads 0. */
    public void convertToSlot(Type type) {
        if (type.getSize() == 0) {
            lconst(0);
        } else {
            reinterpret(type, Type.LONG_TYPE);
        }
    }

    /** Ends the method, and returns its size in bytes. */
    public int endMethod() {
        Label end = new Label();
        mark(end);
        visitMaxs(0, 0);
        visitEnd();
        return end.getOffset();
    }
}
