package twinvm.dispatch.codegen;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import twinvm.runtime.ops.FieldOps;

/** Writes the method of a switch loop, whose state is in the host locals listed here. */
public final class LoopAssembler extends HostAssembler {
    // The first four locals have one-byte instructions, so they hold the most used values.
    /** The words of the code space. */
    public static final int WORDS = 0;
    /** The index in {@link #WORDS} of the current instruction. */
    public static final int PC = 1;
    /** The thread's frames, as one {@code long[]}. */
    public static final int STACK = 2;
    /** The index in {@link #STACK} that most operands are relative to. The calling convention defines it. */
    public static final int BASE = 3;
    /** The frame pointer, unless that is {@link #BASE}. */
    public static final int FP = 4;

    public static final int THREAD = 5;
    public static final int MEMORY = 6;
    public static final int CODE_SPACE = 7;
    public static final int CASE_NUMBER = 8;
    public static final int FIRST_TEMPORARY = 9;

    /** The local that holds the frame pointer. */
    public final int framePointer;

    public LoopAssembler(MethodVisitor target, int framePointer) {
        super(target);
        this.framePointer = framePointer;
    }

    /** Loads {@code words[pc + distance]}. */
    public void loadWord(int distance) {
        loadObject(WORDS);
        loadSum(PC, distance);
        aload(Type.INT_TYPE);
    }

    /** Loads the int or long that starts at {@code words[pc + distance]}. */
    public void loadLiteral(int distance, Type type) {
        if (type.getSize() == 1) {
            loadWord(distance);
        } else {
            loadObject(WORDS);
            loadSum(PC, distance);
            callStatic(FieldOps.class, "readWide", "([II)J");
        }
    }

    /** Loads the array and the index of {@code stack[fp + words[pc + distance]]}. */
    public void loadSlotAddress(int distance) {
        loadObject(STACK);
        loadInt(framePointer);
        loadWord(distance);
        add(Type.INT_TYPE);
    }
}
