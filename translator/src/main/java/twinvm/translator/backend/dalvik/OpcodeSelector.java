package twinvm.translator.backend.dalvik;

import static java.util.Objects.requireNonNull;
import static org.jf.dexlib2.Opcode.*;

import org.jf.dexlib2.Opcode;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.CallKind;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.Symbol;

/**
 * Maps machine instructions to Dalvik opcodes. It selects the basic form: once registers are final, {@link
 * InstructionEncoder} may replace that by its {@code /2addr} or {@code /range} variant.
 */
final class OpcodeSelector {
    private static final Opcode[] OPCODES = Opcode.values();

    private OpcodeSelector() {}

    static Opcode selectOpcode(MachineInstruction instruction) {
        Kind kind = instruction.resultKind();
        return switch (instruction.role()) {
            case OPERATION -> selectOperation(instruction.source());
            case MOVE -> selectByWidth(kind, Opcode.MOVE, Opcode.MOVE_WIDE, Opcode.MOVE_OBJECT);
            case CONSTANT -> kind.width == 2 ? Opcode.CONST_WIDE : Opcode.CONST;
            case RESULT ->
                instruction.source().op == Op.CATCH
                        ? MOVE_EXCEPTION
                        : selectByWidth(kind, Opcode.MOVE_RESULT, Opcode.MOVE_RESULT_WIDE, Opcode.MOVE_RESULT_OBJECT);
            case GOTO -> Opcode.GOTO;
            case BINDING -> Opcode.NOP;
        };
    }

    /** The size in bytes of the instruction's most common encoding. */
    static int estimateSize(MachineInstruction instruction) {
        return (instruction.role() == MachineInstruction.Role.CONSTANT ? Opcode.CONST_4 : selectOpcode(instruction))
                .format
                .size;
    }

    private static Opcode selectOperation(SsaInstruction instruction) {
        return switch (instruction.op) {
            case UNARY -> selectUnary(instruction.operator, instruction.operandKind);
            case BINARY -> selectBinary(instruction.operator, instruction.operandKind);
            case LITERAL -> selectLiteralForm(instruction.operator, instruction.literal == (byte) instruction.literal);
            case POOL_CONSTANT -> selectPoolConstant(requireNonNull(instruction.symbol));
            case CAST -> CHECK_CAST;
            case INSTANCE_OF -> INSTANCE_OF;
            case NEW -> NEW_INSTANCE;
            case NEW_ARRAY -> NEW_ARRAY;
            case FILLED_ARRAY -> FILLED_NEW_ARRAY;
            case FILL_ARRAY -> FILL_ARRAY_DATA;
            case ARRAY_LENGTH -> ARRAY_LENGTH;
            case ARRAY_LOAD -> selectAccess(AGET, instruction.operandKind);
            case ARRAY_STORE -> selectAccess(APUT, instruction.operandKind);
            case FIELD_LOAD -> selectAccess(instruction.getField().isStatic() ? SGET : IGET, instruction.operandKind);
            case FIELD_STORE -> selectAccess(instruction.getField().isStatic() ? SPUT : IPUT, instruction.operandKind);
            case INVOKE -> selectInvoke(instruction.getCallKind());
            case MONITOR_ENTER -> MONITOR_ENTER;
            case MONITOR_EXIT -> MONITOR_EXIT;
            case IF -> selectIf(instruction.getCondition(), instruction.getOperandCount() == 1);
            case SWITCH -> instruction.getSwitchCases().isDense() ? PACKED_SWITCH : SPARSE_SWITCH;
            case RETURN ->
                instruction.operandKind == Kind.VOID
                        ? RETURN_VOID
                        : selectByWidth(instruction.operandKind, RETURN, RETURN_WIDE, RETURN_OBJECT);
            case THROW -> THROW;
            case PARAMETER, CONSTANT, COPY, PHI, BIND, KEEP_ALIVE, CATCH, NEW_MULTI_ARRAY, GOTO, TRY ->
                throw new IllegalStateException(instruction.op + " has no single Dalvik opcode");
        };
    }

    static Opcode selectIf(BranchCondition condition, boolean comparesWithZero) {
        return switch (condition) {
            case EQ -> comparesWithZero ? IF_EQZ : IF_EQ;
            case NE -> comparesWithZero ? IF_NEZ : IF_NE;
            case LT -> comparesWithZero ? IF_LTZ : IF_LT;
            case GE -> comparesWithZero ? IF_GEZ : IF_GE;
            case GT -> comparesWithZero ? IF_GTZ : IF_GT;
            case LE -> comparesWithZero ? IF_LEZ : IF_LE;
        };
    }

    /** Moves and returns distinguish only 32-bit values, 64-bit values and references. */
    private static Opcode selectByWidth(Kind kind, Opcode narrow, Opcode wide, Opcode object) {
        return kind == Kind.REFERENCE ? object : kind.width == 2 ? wide : narrow;
    }

    /** The {@code /2addr} opcodes are in the same order as the three-address ones. */
    static Opcode toTwoAddressForm(Opcode opcode) {
        return addOffset(ADD_INT_2ADDR, opcode.ordinal() - ADD_INT.ordinal());
    }

    static Opcode toRangeForm(Opcode opcode) {
        return switch (opcode) {
            case INVOKE_VIRTUAL -> INVOKE_VIRTUAL_RANGE;
            case INVOKE_SUPER -> INVOKE_SUPER_RANGE;
            case INVOKE_DIRECT -> INVOKE_DIRECT_RANGE;
            case INVOKE_STATIC -> INVOKE_STATIC_RANGE;
            case INVOKE_INTERFACE -> INVOKE_INTERFACE_RANGE;
            case INVOKE_POLYMORPHIC -> INVOKE_POLYMORPHIC_RANGE;
            case INVOKE_CUSTOM -> INVOKE_CUSTOM_RANGE;
            case FILLED_NEW_ARRAY -> FILLED_NEW_ARRAY_RANGE;
            default -> throw new IllegalStateException(opcode.name + " has no range form");
        };
    }

    /** Each of the six families of array and field accesses has the same seven variants, starting at {@code first}. */
    private static Opcode selectAccess(Opcode first, Kind kind) {
        Opcode arrayLoad = switch (kind) {
            case BOOLEAN -> AGET_BOOLEAN;
            case BYTE -> AGET_BYTE;
            case CHAR -> AGET_CHAR;
            case SHORT -> AGET_SHORT;
            default -> selectByWidth(kind, AGET, AGET_WIDE, AGET_OBJECT);
        };
        return addOffset(first, arrayLoad.ordinal() - AGET.ordinal());
    }

    private static Opcode addOffset(Opcode first, int offset) {
        return OPCODES[first.ordinal() + offset];
    }

    private static Opcode selectBinary(Operator operator, Kind kind) {
        return switch (operator) {
            case ADD -> selectByKind(kind, ADD_INT, ADD_LONG, ADD_FLOAT, ADD_DOUBLE);
            case SUB -> selectByKind(kind, SUB_INT, SUB_LONG, SUB_FLOAT, SUB_DOUBLE);
            case MUL -> selectByKind(kind, MUL_INT, MUL_LONG, MUL_FLOAT, MUL_DOUBLE);
            case DIV -> selectByKind(kind, DIV_INT, DIV_LONG, DIV_FLOAT, DIV_DOUBLE);
            case REM -> selectByKind(kind, REM_INT, REM_LONG, REM_FLOAT, REM_DOUBLE);
            case AND -> kind == Kind.INT ? AND_INT : AND_LONG;
            case OR -> kind == Kind.INT ? OR_INT : OR_LONG;
            case XOR -> kind == Kind.INT ? XOR_INT : XOR_LONG;
            case SHL -> kind == Kind.INT ? SHL_INT : SHL_LONG;
            case SHR -> kind == Kind.INT ? SHR_INT : SHR_LONG;
            case USHR -> kind == Kind.INT ? USHR_INT : USHR_LONG;
            case CMP -> CMP_LONG;
            case CMPL -> kind == Kind.FLOAT ? CMPL_FLOAT : CMPL_DOUBLE;
            case CMPG -> kind == Kind.FLOAT ? CMPG_FLOAT : CMPG_DOUBLE;
            default -> throw new IllegalStateException(operator + " is not a binary operator");
        };
    }

    private static Opcode selectUnary(Operator operator, Kind kind) {
        return switch (operator) {
            case NEG -> selectByKind(kind, NEG_INT, NEG_LONG, NEG_FLOAT, NEG_DOUBLE);
            case NOT -> kind == Kind.INT ? NOT_INT : NOT_LONG;
            case TO_INT -> kind == Kind.LONG ? LONG_TO_INT : kind == Kind.FLOAT ? FLOAT_TO_INT : DOUBLE_TO_INT;
            case TO_LONG -> kind == Kind.INT ? INT_TO_LONG : kind == Kind.FLOAT ? FLOAT_TO_LONG : DOUBLE_TO_LONG;
            case TO_FLOAT -> kind == Kind.INT ? INT_TO_FLOAT : kind == Kind.LONG ? LONG_TO_FLOAT : DOUBLE_TO_FLOAT;
            case TO_DOUBLE -> kind == Kind.INT ? INT_TO_DOUBLE : kind == Kind.LONG ? LONG_TO_DOUBLE : FLOAT_TO_DOUBLE;
            case TO_BYTE -> INT_TO_BYTE;
            case TO_CHAR -> INT_TO_CHAR;
            case TO_SHORT -> INT_TO_SHORT;
            default -> throw new IllegalStateException(operator + " is not a unary operator");
        };
    }

    private static Opcode selectByKind(Kind kind, Opcode forInt, Opcode forLong, Opcode forFloat, Opcode forDouble) {
        return switch (kind) {
            case LONG -> forLong;
            case FLOAT -> forFloat;
            case DOUBLE -> forDouble;
            default -> forInt;
        };
    }

    private static Opcode selectLiteralForm(Operator operator, boolean fitsByte) {
        return switch (operator) {
            case REVERSE_SUB -> fitsByte ? RSUB_INT_LIT8 : RSUB_INT;
            case ADD -> fitsByte ? ADD_INT_LIT8 : ADD_INT_LIT16;
            case MUL -> fitsByte ? MUL_INT_LIT8 : MUL_INT_LIT16;
            case DIV -> fitsByte ? DIV_INT_LIT8 : DIV_INT_LIT16;
            case REM -> fitsByte ? REM_INT_LIT8 : REM_INT_LIT16;
            case AND -> fitsByte ? AND_INT_LIT8 : AND_INT_LIT16;
            case OR -> fitsByte ? OR_INT_LIT8 : OR_INT_LIT16;
            case XOR -> fitsByte ? XOR_INT_LIT8 : XOR_INT_LIT16;
            case SHL -> SHL_INT_LIT8;
            case SHR -> SHR_INT_LIT8;
            case USHR -> USHR_INT_LIT8;
            default -> throw new IllegalStateException(operator + " has no literal form");
        };
    }

    private static Opcode selectPoolConstant(Symbol symbol) {
        return switch (symbol) {
            case Symbol.StringConstant _ -> CONST_STRING;
            case Symbol.TypeRef _ -> CONST_CLASS;
            case Symbol.MethodTypeConstant _ -> CONST_METHOD_TYPE;
            case Symbol.MethodHandleConstant _ -> CONST_METHOD_HANDLE;
            default -> throw new IllegalStateException(symbol + " is not a loadable constant");
        };
    }

    private static Opcode selectInvoke(CallKind callKind) {
        return switch (callKind) {
            case STATIC -> INVOKE_STATIC;
            case DIRECT -> INVOKE_DIRECT;
            case SUPER -> INVOKE_SUPER;
            case VIRTUAL -> INVOKE_VIRTUAL;
            case INTERFACE -> INVOKE_INTERFACE;
            case POLYMORPHIC -> INVOKE_POLYMORPHIC;
            case DYNAMIC -> INVOKE_CUSTOM;
        };
    }
}
