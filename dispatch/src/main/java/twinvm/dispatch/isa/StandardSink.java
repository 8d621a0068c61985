package twinvm.dispatch.isa;

import java.util.Locale;
import org.objectweb.asm.Type;

/** The result locations of stack and register machines. */
public enum StandardSink implements ResultSink {
    /** There is no result, or the handler's {@link ControlFlow} consumes it. */
    NONE,
    /** The top of the operand stack. */
    PUSH,
    /** A local variable or register, whose slot is the first operand word. */
    STORE;

    private final String name = name().toLowerCase(Locale.ROOT);

    @Override
    public String getName() {
        return name;
    }

    @Override
    public int countWords() {
        return this == STORE ? 1 : 0;
    }

    @Override
    public int countPushedSlots(Type type) {
        return this == PUSH ? type.getSize() : 0;
    }

    @Override
    public boolean isFrameWrite() {
        return this != NONE;
    }

    @Override
    public int findSlot(InstructionOperands instruction) {
        return switch (this) {
            case NONE -> InstructionOperands.NO_SLOT;
            case PUSH -> instruction.getCalleeBase() - instruction.getHandler().getPopCount();
            case STORE -> instruction.getOperand(0);
        };
    }

    @Override
    public void emitStore(CaseContext context, Type type, Runnable emitResult, boolean endsCase) {
        switch (this) {
            case NONE -> emitResult.run();
            case PUSH -> context.stackCache().push(type, emitResult, endsCase);
            case STORE -> {
                context.code().loadSlotAddress(context.operandDistance());
                emitResult.run();
                context.code().storeSlot(type);
            }
        }
    }

    @Override
    public String formatStore(String typeName, String expression) {
        return switch (this) {
            case NONE -> expression;
            case PUSH -> "frame.push" + typeName + "(" + expression + ")";
            case STORE -> "frame.set" + typeName + "(code.getInt(0), " + expression + ")";
        };
    }
}
