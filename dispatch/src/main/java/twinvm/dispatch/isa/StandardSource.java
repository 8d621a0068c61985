package twinvm.dispatch.isa;

import java.util.Locale;
import org.objectweb.asm.Type;
import twinvm.dispatch.codegen.LoopAssembler;

/** The operand locations of stack and register machines. */
public enum StandardSource implements OperandSource {
    /** On the operand stack, from which it is removed. The last such operand is on top. */
    POP,
    /** On top of the operand stack, where it stays. */
    PEEK,
    /** In a local variable or register, whose slot is an operand word. */
    SLOT,
    /** In the instruction: one operand word, or two for a long, low word first. */
    LITERAL,
    /** The first slot of the argument list, which is the receiver if there is one. */
    FIRST_ARGUMENT,
    /** The last slot of the argument list. */
    LAST_ARGUMENT,
    /** The frame pointer itself, through which a native method reads its arguments. */
    FRAME_POINTER;

    private final String name = name().toLowerCase(Locale.ROOT);

    @Override
    public String getName() {
        return name;
    }

    @Override
    public int countWords(Type type) {
        return switch (this) {
            case SLOT -> 1;
            case LITERAL -> type.getSize();
            default -> 0;
        };
    }

    @Override
    public int countPoppedSlots(Type type) {
        return this == POP ? type.getSize() : 0;
    }

    /** Arguments are counted with their list. */
    @Override
    public boolean isFrameRead() {
        return this == POP || this == PEEK || this == SLOT;
    }

    @Override
    public int findSlot(InstructionOperands instruction, int index) {
        return switch (this) {
            case POP -> instruction.getStackTop() - instruction.getHandler().getPopCount() + index;
            case PEEK -> instruction.getStackTop() - 1;
            case SLOT -> instruction.getOperand(index);
            case FIRST_ARGUMENT -> instruction.getArgumentSlot(0);
            case LAST_ARGUMENT -> instruction.getArgumentSlot(instruction.getArgumentCount() - 1);
            case LITERAL, FRAME_POINTER -> InstructionOperands.NO_SLOT;
        };
    }

    @Override
    public void emitLoad(CaseContext context, int index, Type type) {
        LoopAssembler code = context.code();
        switch (this) {
            case POP -> context.stackCache().loadPopped(index, type);
            case PEEK -> context.stackCache().loadPopped(-1, type);
            case SLOT -> {
                code.loadSlotAddress(context.operandDistance() + index);
                code.loadSlot(type);
            }
            case LITERAL -> code.loadLiteral(context.operandDistance() + index, type);
            case FIRST_ARGUMENT -> {
                context.convention().emitFirstArgumentAddress(code, context.listDistance());
                code.loadSlot(type);
            }
            case LAST_ARGUMENT -> {
                code.loadObject(LoopAssembler.STACK);
                context.convention().emitPassArguments(code, context.listDistance());
                code.loadWord(context.listDistance());
                code.add(Type.INT_TYPE);
                code.iconst(1);
                code.sub(Type.INT_TYPE);
                code.loadSlot(type);
            }
            case FRAME_POINTER -> code.loadInt(code.framePointer);
        }
    }

    @Override
    public String formatLoad(int index, String typeName) {
        return switch (this) {
            case POP -> "frame.pop" + typeName + "()";
            case PEEK -> "frame.peek" + typeName + "()";
            case SLOT -> "frame.get" + typeName + "(code.getInt(" + index + "))";
            case LITERAL -> "code.get" + typeName + "(" + index + ")";
            case FIRST_ARGUMENT -> "frame.getFirstArgument()";
            case LAST_ARGUMENT -> "frame.getLastArgument()";
            case FRAME_POINTER -> "frame.getFramePointer()";
        };
    }
}
