package twinvm.dispatch.jit;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import twinvm.dispatch.code.EdgeCounters;
import twinvm.dispatch.codegen.HiddenClassBuilder;
import twinvm.dispatch.codegen.HostAssembler;
import twinvm.runtime.threads.GuestThread;

/**
 * Writes a compiled method with its stack map frames. Every slot has one host local of one type, so nearly all frames
 * are the same, and ASM need not compute them.
 */
final class CodeAssembler extends HostAssembler {
    // The host locals. MEMORY and ORDINAL replace the receiver and an argument, to get one-byte instructions.
    static final int MEMORY = 0;
    static final int THREAD = 1;
    static final int FP = 2;
    static final int FIRST_ARGUMENT = 3;

    /** The ordinal of the instruction at which the code would deoptimize. */
    static final int ORDINAL = FIRST_ARGUMENT;

    private final HiddenClassBuilder<CompiledCode> classBuilder;
    private Object @Nullable [] previousLocalTypes;

    CodeAssembler(HiddenClassBuilder<CompiledCode> classBuilder, int arity) {
        super(classBuilder.overrideMethod("call", getCallDescriptor(arity)));
        this.classBuilder = classBuilder;
    }

    static String getCallDescriptor(int arity) {
        return "(" + THREAD_DESCRIPTOR + "I" + "J".repeat(arity) + ")J";
    }

    /** Marks a jump target in the entry check, where the locals are still the method's parameters. */
    void markInEntryCheck(Label label) {
        mark(label);
        visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    }

    /** Marks a jump target. The types are in the form of ASM's frames, and the operand stack has at most one. */
    void markTarget(Label label, Object[] localTypes, Object... stackTypes) {
        mark(label);
        int kind = localTypes != previousLocalTypes
                ? Opcodes.F_FULL
                : stackTypes.length == 0 ? Opcodes.F_SAME : Opcodes.F_SAME1;
        visitFrame(kind, localTypes.length, localTypes, stackTypes.length, stackTypes);
        previousLocalTypes = localTypes;
    }

    void loadConstant(Object value, Type type) {
        classBuilder.loadConstant(this, value, type);
    }

    void loadConstant(Object value, Class<?> type) {
        loadConstant(value, Type.getType(type));
    }

    /** Loads the stack array and the index of {@code slot}. */
    void loadSlotAddress(int slot) {
        loadThreadField("stack", "[J");
        loadSum(FP, slot);
    }

    void loadThreadField(String name, String descriptor) {
        loadObject(THREAD);
        getField(GuestThread.class, name, descriptor);
    }

    /** Generates {@code if (--unit.promotionCountdown < 0) goto exit}. */
    void emitPromotionCheck(CompilationUnit unit, Label exit) {
        loadConstant(unit, CompilationUnit.class);
        dup();
        getField(CompilationUnit.class, "promotionCountdown", "I");
        iconst(1);
        sub(Type.INT_TYPE);
        dupX1();
        putField(CompilationUnit.class, "promotionCountdown", "I");
        iflt(exit);
    }

    void emitIncrement(EdgeCounters counters, int index) {
        loadConstant(counters.counts, long[].class);
        iconst(index);
        incrementElement(Opcodes.LADD);
    }
}
