package twinvm.workbench.trace.recorder;

import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.operations.Operation;
import twinvm.workbench.machines.view.InstructionView;

/** The classification of an instruction by which {@link TraceAligner} matches steps. It derives from the opcode table. */
enum AlignmentRole {
    CALL,
    /** A conditional branch or a switch. */
    BRANCH,
    RETURN,
    /** A heap store or a throw. */
    SIDE_EFFECT,
    /** Pops the preceding instruction's result, which a register instruction writes to its destination itself. */
    STORE,
    /** Copies the result of a call, or a caught exception, to a register. */
    RESULT,
    GOTO,
    /** A copy or a constant. The translator places these freely, so they are the least reliable matches. */
    MOVE,
    COMPUTE;

    /** Whether the instruction transfers control or changes the heap, so that only one of the same role does its work. */
    boolean isEffect() {
        return this == CALL || this == BRANCH || this == RETURN || this == SIDE_EFFECT;
    }

    static AlignmentRole of(InstructionView instruction) {
        Handler handler = instruction.opcode().getHandler();
        return switch (handler.getControlFlow()) {
            case NEXT -> classifyOperation(instruction, handler);
            case JUMP -> handler.getOperation() == Operation.JUMP_ALWAYS ? GOTO : BRANCH;
            case SWITCH -> BRANCH;
            case CALL -> CALL;
            case RETURN -> RETURN;
            case THROW -> SIDE_EFFECT;
        };
    }

    private static AlignmentRole classifyOperation(InstructionView instruction, Handler handler) {
        return switch (handler.getOperation()) {
            case MOVE, MOVE_WIDE -> classifyMove(instruction, handler);
            case SHUFFLE -> handler.getPushCount() == 0 ? STORE : MOVE;
            case LOAD_CONSTANT, LOAD_CONSTANT_WIDE, LOAD_CONSTANT_OBJECT, NOP -> MOVE;
            case PUT_FIELD, PUT_FIELD_WIDE, PUT_FIELD_REFERENCE, PUT_STATIC, PUT_STATIC_WIDE, PUT_STATIC_REFERENCE ->
                SIDE_EFFECT;
            case PUT_ELEMENT, PUT_ELEMENT_WIDE, PUT_ELEMENT_BYTE, PUT_ELEMENT_CHAR, PUT_ELEMENT_REFERENCE ->
                SIDE_EFFECT;
            default -> COMPUTE;
        };
    }

    private static AlignmentRole classifyMove(InstructionView instruction, Handler handler) {
        if (handler.getPopCount() > 0) {
            return STORE;
        }
        return instruction.reads().length == 0 ? RESULT : MOVE;
    }
}
