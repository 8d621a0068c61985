package twinvm.regvm.dalvik.code;

import static twinvm.dispatch.isa.StandardSource.*;
import static twinvm.dispatch.operations.Operation.*;
import static twinvm.regvm.dalvik.code.DalvikFormat.*;

import java.io.InputStream;
import java.util.List;
import org.jf.dexlib2.Opcode;
import org.jspecify.annotations.Nullable;
import twinvm.dispatch.isa.FrameDisplay;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionFormat;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.isa.RegisterConvention;
import twinvm.regvm.flow.InvalidCodeException;

/**
 * The opcode table of Dalvik (dex 035 to 041), in opcode order. A row is the opcode's value, mnemonic and format, its
 * {@link OperandTypes}, its effect, and its handler. {@code store(ADD_INT, SLOT, LITERAL)} reads: apply the operation
 * {@code ADD_INT} to a register and a literal, and store the result in a register. The operation also determines the
 * opcode's category.
 *
 * <p>Slots are untyped and hold 64 bits, so a float is moved as an int. A long or double takes a register pair, and its
 * value is in the first register.
 */
public final class DalvikOpcodes extends InstructionSet {
    public static final DalvikOpcodes INSTANCE = new DalvikOpcodes();

    private final OperandTypes[] operandTypesByValue = new OperandTypes[1 << Byte.SIZE];
    private final @Nullable OpcodeDefinition[] rowsByOrdinal = new OpcodeDefinition[Opcode.values().length];

    private DalvikOpcodes() {
        super("Register", new RegisterConvention(), new FrameDisplay(List.of("registers"), "v"));
        defineMoves();
        defineReturns();
        defineConstants();
        defineObjects();
        defineControl();
        defineComparisons();
        defineArrayAccesses();
        defineFieldAccesses();
        defineCalls();
        defineUnaryOperations();
        defineThreeAddressOperations();
        defineTwoAddressOperations();
        defineLiteralOperations();
        defineMethodHandles();
        for (Opcode opcode : Opcode.values()) {
            rowsByOrdinal[opcode.ordinal()] = findOpcode(opcode.name);
        }
    }

    /** A call's result and a caught exception arrive in the slot after the frame link, so reading them is a move too. */
    private void defineMoves() {
        row(0x00, "nop", F10X, "-=", "no change", execute(NOP));
        row(0x01, "move", F12X, "N=N", "vA = vB", store(MOVE, SLOT));
        row(0x02, "move/from16", F22X, "N=N", "vA = vB", store(MOVE, SLOT));
        row(0x03, "move/16", F32X, "N=N", "vA = vB", store(MOVE, SLOT));
        row(0x04, "move-wide", F12X, "W=W", "vA = vB", store(MOVE_WIDE, SLOT));
        row(0x05, "move-wide/from16", F22X, "W=W", "vA = vB", store(MOVE_WIDE, SLOT));
        row(0x06, "move-wide/16", F32X, "W=W", "vA = vB", store(MOVE_WIDE, SLOT));
        row(0x07, "move-object", F12X, "L=L", "vA = vB", store(MOVE, SLOT));
        row(0x08, "move-object/from16", F22X, "L=L", "vA = vB", store(MOVE, SLOT));
        row(0x09, "move-object/16", F32X, "L=L", "vA = vB", store(MOVE, SLOT));
        row(0x0a, "move-result", F11X, "N=", "vA = result", store(MOVE, SLOT));
        row(0x0b, "move-result-wide", F11X, "W=", "vA = result", store(MOVE_WIDE, SLOT));
        row(0x0c, "move-result-object", F11X, "L=", "vA = result", store(MOVE, SLOT));
        row(0x0d, "move-exception", F11X, "L=", "vA = exception", store(MOVE, SLOT));
    }

    private void defineReturns() {
        row(0x0e, "return-void", F10X, "-=", "return", returnResult(RETURN_VOID));
        row(0x0f, "return", F11X, "-=N", "return vA", returnResult(RETURN_VALUE, SLOT));
        row(0x10, "return-wide", F11X, "-=W", "return vA", returnResult(RETURN_WIDE, SLOT));
        row(0x11, "return-object", F11X, "-=L", "return vA", returnResult(RETURN_VALUE, SLOT));
    }

    private void defineConstants() {
        row(0x12, "const/4", F11N, "N=", "vA = literal", store(LOAD_CONSTANT, LITERAL));
        row(0x13, "const/16", F21S, "N=", "vA = literal", store(LOAD_CONSTANT, LITERAL));
        row(0x14, "const", F31I, "N=", "vA = literal", store(LOAD_CONSTANT, LITERAL));
        row(0x15, "const/high16", F21H, "N=", "vA = literal << 16", store(LOAD_CONSTANT, LITERAL));
        row(0x16, "const-wide/16", F21S, "W=", "vA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row(0x17, "const-wide/32", F31I, "W=", "vA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row(0x18, "const-wide", F51L, "W=", "vA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row(0x19, "const-wide/high16", F21H, "W=", "vA = literal << 48", store(LOAD_CONSTANT_WIDE, LITERAL));
        row(0x1a, "const-string", F21C, "L=", "vA = string", store(LOAD_CONSTANT_OBJECT));
        row(0x1b, "const-string/jumbo", F31C, "L=", "vA = string", store(LOAD_CONSTANT_OBJECT));
        row(0x1c, "const-class", F21C, "L=", "vA = Type.class", store(LOAD_CONSTANT_OBJECT));
    }

    private void defineObjects() {
        row(0x1d, "monitor-enter", F11X, "-=L", "lock vA", execute(ENTER_MONITOR, SLOT));
        row(0x1e, "monitor-exit", F11X, "-=L", "unlock vA", execute(EXIT_MONITOR, SLOT));
        row(0x1f, "check-cast", F21C, "-=L", "(Type) vA", execute(CHECK_CAST, SLOT));
        row(0x20, "instance-of", F22C, "I=L", "vA = vB instanceof Type", store(IS_INSTANCE, SLOT));
        row(0x21, "array-length", F12X, "I=L", "vA = vB.length", store(GET_ARRAY_LENGTH, SLOT));
        row(0x22, "new-instance", F21C, "L=", "vA = new Type", store(NEW_INSTANCE));
        row(0x23, "new-array", F22C, "L=I", "vA = new Type[vB]", store(NEW_ARRAY, SLOT));
        row(0x24, "filled-new-array", F35C, "-=", "result = new Type[] {vC, vD, ...}", store(NEW_FILLED_ARRAY));
        row(0x25, "filled-new-array/range", F3RC, "-=", "result = new Type[] {vC .. vN}", store(NEW_FILLED_ARRAY));
        row(0x26, "fill-array-data", F31T, "-=L", "vA[0 ..] = payload", execute(FILL_ARRAY, SLOT));
    }

    private void defineControl() {
        row(0x27, "throw", F11X, "-=L", "throw vA", throwResult(THROW_EXCEPTION, SLOT));
        row(0x28, "goto", F10T, "-=", "goto target", jump(JUMP_ALWAYS));
        row(0x29, "goto/16", F20T, "-=", "goto target", jump(JUMP_ALWAYS));
        row(0x2a, "goto/32", F30T, "-=", "goto target", jump(JUMP_ALWAYS));
        row(0x2b, "packed-switch", F31T, "-=I", "goto payload[vA]", jumpToCase(SELECT_CASE, SLOT));
        row(0x2c, "sparse-switch", F31T, "-=I", "goto payload[vA]", jumpToCase(SELECT_CASE, SLOT));
    }

    private void defineComparisons() {
        row(0x2d, "cmpl-float", F23X, "I=FF", "vA = -1|0|1; NaN: -1", store(COMPARE_FLOAT_NAN_LESS, SLOT, SLOT));
        row(0x2e, "cmpg-float", F23X, "I=FF", "vA = -1|0|1; NaN: 1", store(COMPARE_FLOAT_NAN_GREATER, SLOT, SLOT));
        row(0x2f, "cmpl-double", F23X, "I=DD", "vA = -1|0|1; NaN: -1", store(COMPARE_DOUBLE_NAN_LESS, SLOT, SLOT));
        row(0x30, "cmpg-double", F23X, "I=DD", "vA = -1|0|1; NaN: 1", store(COMPARE_DOUBLE_NAN_GREATER, SLOT, SLOT));
        row(0x31, "cmp-long", F23X, "I=JJ", "vA = compare(vB, vC)", store(COMPARE_LONG, SLOT, SLOT));
        row(0x32, "if-eq", F22T, "-=EE", "if (vA == vB) goto target", jump(IS_EQUAL, SLOT, SLOT));
        row(0x33, "if-ne", F22T, "-=EE", "if (vA != vB) goto target", jump(IS_NOT_EQUAL, SLOT, SLOT));
        row(0x34, "if-lt", F22T, "-=II", "if (vA < vB) goto target", jump(IS_LESS, SLOT, SLOT));
        row(0x35, "if-ge", F22T, "-=II", "if (vA >= vB) goto target", jump(IS_GREATER_OR_EQUAL, SLOT, SLOT));
        row(0x36, "if-gt", F22T, "-=II", "if (vA > vB) goto target", jump(IS_GREATER, SLOT, SLOT));
        row(0x37, "if-le", F22T, "-=II", "if (vA <= vB) goto target", jump(IS_LESS_OR_EQUAL, SLOT, SLOT));
        row(0x38, "if-eqz", F21T, "-=E", "if (vA == 0) goto target", jump(IS_ZERO, SLOT));
        row(0x39, "if-nez", F21T, "-=E", "if (vA != 0) goto target", jump(IS_NOT_ZERO, SLOT));
        row(0x3a, "if-ltz", F21T, "-=I", "if (vA < 0) goto target", jump(IS_NEGATIVE, SLOT));
        row(0x3b, "if-gez", F21T, "-=I", "if (vA >= 0) goto target", jump(IS_NOT_NEGATIVE, SLOT));
        row(0x3c, "if-gtz", F21T, "-=I", "if (vA > 0) goto target", jump(IS_POSITIVE, SLOT));
        row(0x3d, "if-lez", F21T, "-=I", "if (vA <= 0) goto target", jump(IS_NOT_POSITIVE, SLOT));
    }

    /** A store encodes its value first. The decoder moves it to the end, where the operation takes it. */
    private void defineArrayAccesses() {
        row(0x44, "aget", F23X, "N=LI", "vA = vB[vC]", store(GET_ELEMENT, SLOT, SLOT));
        row(0x45, "aget-wide", F23X, "W=LI", "vA = vB[vC]", store(GET_ELEMENT_WIDE, SLOT, SLOT));
        row(0x46, "aget-object", F23X, "L=LI", "vA = vB[vC]", store(GET_ELEMENT, SLOT, SLOT));
        row(0x47, "aget-boolean", F23X, "I=LI", "vA = vB[vC]", store(GET_ELEMENT_BYTE, SLOT, SLOT));
        row(0x48, "aget-byte", F23X, "I=LI", "vA = vB[vC]", store(GET_ELEMENT_BYTE, SLOT, SLOT));
        row(0x49, "aget-char", F23X, "I=LI", "vA = vB[vC]", store(GET_ELEMENT_CHAR, SLOT, SLOT));
        row(0x4a, "aget-short", F23X, "I=LI", "vA = vB[vC]", store(GET_ELEMENT_SHORT, SLOT, SLOT));
        row(0x4b, "aput", F23X, "-=NLI", "vB[vC] = vA", execute(PUT_ELEMENT, SLOT, SLOT, SLOT));
        row(0x4c, "aput-wide", F23X, "-=WLI", "vB[vC] = vA", execute(PUT_ELEMENT_WIDE, SLOT, SLOT, SLOT));
        row(0x4d, "aput-object", F23X, "-=LLI", "vB[vC] = vA", execute(PUT_ELEMENT_REFERENCE, SLOT, SLOT, SLOT));
        row(0x4e, "aput-boolean", F23X, "-=ILI", "vB[vC] = vA", execute(PUT_ELEMENT_BYTE, SLOT, SLOT, SLOT));
        row(0x4f, "aput-byte", F23X, "-=ILI", "vB[vC] = vA", execute(PUT_ELEMENT_BYTE, SLOT, SLOT, SLOT));
        row(0x50, "aput-char", F23X, "-=ILI", "vB[vC] = vA", execute(PUT_ELEMENT_CHAR, SLOT, SLOT, SLOT));
        row(0x51, "aput-short", F23X, "-=ILI", "vB[vC] = vA", execute(PUT_ELEMENT_CHAR, SLOT, SLOT, SLOT));
    }

    /** The literal is the field's offset, which the linker fills in. A field narrower than an int fills a word. */
    private void defineFieldAccesses() {
        row(0x52, "iget", F22C, "N=L", "vA = vB.field", store(GET_FIELD, SLOT, LITERAL));
        row(0x53, "iget-wide", F22C, "W=L", "vA = vB.field", store(GET_FIELD_WIDE, SLOT, LITERAL));
        row(0x54, "iget-object", F22C, "L=L", "vA = vB.field", store(GET_FIELD, SLOT, LITERAL));
        row(0x55, "iget-boolean", F22C, "I=L", "vA = vB.field", store(GET_FIELD, SLOT, LITERAL));
        row(0x56, "iget-byte", F22C, "I=L", "vA = vB.field", store(GET_FIELD, SLOT, LITERAL));
        row(0x57, "iget-char", F22C, "I=L", "vA = vB.field", store(GET_FIELD, SLOT, LITERAL));
        row(0x58, "iget-short", F22C, "I=L", "vA = vB.field", store(GET_FIELD, SLOT, LITERAL));
        row(0x59, "iput", F22C, "-=NL", "vB.field = vA", execute(PUT_FIELD, SLOT, SLOT, LITERAL));
        row(0x5a, "iput-wide", F22C, "-=WL", "vB.field = vA", execute(PUT_FIELD_WIDE, SLOT, SLOT, LITERAL));
        row(0x5b, "iput-object", F22C, "-=LL", "vB.field = vA", execute(PUT_FIELD_REFERENCE, SLOT, SLOT, LITERAL));
        row(0x5c, "iput-boolean", F22C, "-=IL", "vB.field = vA", execute(PUT_FIELD, SLOT, SLOT, LITERAL));
        row(0x5d, "iput-byte", F22C, "-=IL", "vB.field = vA", execute(PUT_FIELD, SLOT, SLOT, LITERAL));
        row(0x5e, "iput-char", F22C, "-=IL", "vB.field = vA", execute(PUT_FIELD, SLOT, SLOT, LITERAL));
        row(0x5f, "iput-short", F22C, "-=IL", "vB.field = vA", execute(PUT_FIELD, SLOT, SLOT, LITERAL));
        row(0x60, "sget", F21C, "N=", "vA = field", store(GET_STATIC, LITERAL));
        row(0x61, "sget-wide", F21C, "W=", "vA = field", store(GET_STATIC_WIDE, LITERAL));
        row(0x62, "sget-object", F21C, "L=", "vA = field", store(GET_STATIC, LITERAL));
        row(0x63, "sget-boolean", F21C, "I=", "vA = field", store(GET_STATIC, LITERAL));
        row(0x64, "sget-byte", F21C, "I=", "vA = field", store(GET_STATIC, LITERAL));
        row(0x65, "sget-char", F21C, "I=", "vA = field", store(GET_STATIC, LITERAL));
        row(0x66, "sget-short", F21C, "I=", "vA = field", store(GET_STATIC, LITERAL));
        row(0x67, "sput", F21C, "-=N", "field = vA", execute(PUT_STATIC, SLOT, LITERAL));
        row(0x68, "sput-wide", F21C, "-=W", "field = vA", execute(PUT_STATIC_WIDE, SLOT, LITERAL));
        row(0x69, "sput-object", F21C, "-=L", "field = vA", execute(PUT_STATIC_REFERENCE, SLOT, LITERAL));
        row(0x6a, "sput-boolean", F21C, "-=I", "field = vA", execute(PUT_STATIC, SLOT, LITERAL));
        row(0x6b, "sput-byte", F21C, "-=I", "field = vA", execute(PUT_STATIC, SLOT, LITERAL));
        row(0x6c, "sput-char", F21C, "-=I", "field = vA", execute(PUT_STATIC, SLOT, LITERAL));
        row(0x6d, "sput-short", F21C, "-=I", "field = vA", execute(PUT_STATIC, SLOT, LITERAL));
    }

    private void defineCalls() {
        row(0x6e, "invoke-virtual", F35C, "-=", "result = vC.method(vD, ...)", call(CALL_VIRTUAL));
        row(0x6f, "invoke-super", F35C, "-=", "result = vC.super.method(vD, ...)", call(CALL_DIRECT));
        row(0x70, "invoke-direct", F35C, "-=", "result = vC.method(vD, ...)", call(CALL_DIRECT));
        row(0x71, "invoke-static", F35C, "-=", "result = method(vC, vD, ...)", call(CALL_STATIC));
        row(0x72, "invoke-interface", F35C, "-=", "result = vC.method(vD, ...)", call(CALL_INTERFACE));
        row(0x74, "invoke-virtual/range", F3RC, "-=", "result = vC.method(vC+1 .. vN)", call(CALL_VIRTUAL));
        row(0x75, "invoke-super/range", F3RC, "-=", "result = vC.super.method(vC+1 .. vN)", call(CALL_DIRECT));
        row(0x76, "invoke-direct/range", F3RC, "-=", "result = vC.method(vC+1 .. vN)", call(CALL_DIRECT));
        row(0x77, "invoke-static/range", F3RC, "-=", "result = method(vC .. vN)", call(CALL_STATIC));
        row(0x78, "invoke-interface/range", F3RC, "-=", "result = vC.method(vC+1 .. vN)", call(CALL_INTERFACE));
    }

    private void defineUnaryOperations() {
        row(0x7b, "neg-int", F12X, "I=I", "vA = -vB", store(NEGATE_INT, SLOT));
        row(0x7c, "not-int", F12X, "I=I", "vA = ~vB", store(NOT_INT, SLOT));
        row(0x7d, "neg-long", F12X, "J=J", "vA = -vB", store(NEGATE_LONG, SLOT));
        row(0x7e, "not-long", F12X, "J=J", "vA = ~vB", store(NOT_LONG, SLOT));
        row(0x7f, "neg-float", F12X, "F=F", "vA = -vB", store(NEGATE_FLOAT, SLOT));
        row(0x80, "neg-double", F12X, "D=D", "vA = -vB", store(NEGATE_DOUBLE, SLOT));
        row(0x81, "int-to-long", F12X, "J=I", "vA = (long) vB", store(INT_TO_LONG, SLOT));
        row(0x82, "int-to-float", F12X, "F=I", "vA = (float) vB", store(INT_TO_FLOAT, SLOT));
        row(0x83, "int-to-double", F12X, "D=I", "vA = (double) vB", store(INT_TO_DOUBLE, SLOT));
        row(0x84, "long-to-int", F12X, "I=J", "vA = (int) vB", store(LONG_TO_INT, SLOT));
        row(0x85, "long-to-float", F12X, "F=J", "vA = (float) vB", store(LONG_TO_FLOAT, SLOT));
        row(0x86, "long-to-double", F12X, "D=J", "vA = (double) vB", store(LONG_TO_DOUBLE, SLOT));
        row(0x87, "float-to-int", F12X, "I=F", "vA = (int) vB", store(FLOAT_TO_INT, SLOT));
        row(0x88, "float-to-long", F12X, "J=F", "vA = (long) vB", store(FLOAT_TO_LONG, SLOT));
        row(0x89, "float-to-double", F12X, "D=F", "vA = (double) vB", store(FLOAT_TO_DOUBLE, SLOT));
        row(0x8a, "double-to-int", F12X, "I=D", "vA = (int) vB", store(DOUBLE_TO_INT, SLOT));
        row(0x8b, "double-to-long", F12X, "J=D", "vA = (long) vB", store(DOUBLE_TO_LONG, SLOT));
        row(0x8c, "double-to-float", F12X, "F=D", "vA = (float) vB", store(DOUBLE_TO_FLOAT, SLOT));
        row(0x8d, "int-to-byte", F12X, "I=I", "vA = (byte) vB", store(INT_TO_BYTE, SLOT));
        row(0x8e, "int-to-char", F12X, "I=I", "vA = (char) vB", store(INT_TO_CHAR, SLOT));
        row(0x8f, "int-to-short", F12X, "I=I", "vA = (short) vB", store(INT_TO_SHORT, SLOT));
    }

    private void defineThreeAddressOperations() {
        row(0x90, "add-int", F23X, "I=II", "vA = vB + vC", store(ADD_INT, SLOT, SLOT));
        row(0x91, "sub-int", F23X, "I=II", "vA = vB - vC", store(SUBTRACT_INT, SLOT, SLOT));
        row(0x92, "mul-int", F23X, "I=II", "vA = vB * vC", store(MULTIPLY_INT, SLOT, SLOT));
        row(0x93, "div-int", F23X, "I=II", "vA = vB / vC", store(DIVIDE_INT, SLOT, SLOT));
        row(0x94, "rem-int", F23X, "I=II", "vA = vB % vC", store(REMAINDER_INT, SLOT, SLOT));
        row(0x95, "and-int", F23X, "I=II", "vA = vB & vC", store(AND_INT, SLOT, SLOT));
        row(0x96, "or-int", F23X, "I=II", "vA = vB | vC", store(OR_INT, SLOT, SLOT));
        row(0x97, "xor-int", F23X, "I=II", "vA = vB ^ vC", store(XOR_INT, SLOT, SLOT));
        row(0x98, "shl-int", F23X, "I=II", "vA = vB << vC", store(SHIFT_LEFT_INT, SLOT, SLOT));
        row(0x99, "shr-int", F23X, "I=II", "vA = vB >> vC", store(SHIFT_RIGHT_INT, SLOT, SLOT));
        row(0x9a, "ushr-int", F23X, "I=II", "vA = vB >>> vC", store(SHIFT_RIGHT_UNSIGNED_INT, SLOT, SLOT));
        row(0x9b, "add-long", F23X, "J=JJ", "vA = vB + vC", store(ADD_LONG, SLOT, SLOT));
        row(0x9c, "sub-long", F23X, "J=JJ", "vA = vB - vC", store(SUBTRACT_LONG, SLOT, SLOT));
        row(0x9d, "mul-long", F23X, "J=JJ", "vA = vB * vC", store(MULTIPLY_LONG, SLOT, SLOT));
        row(0x9e, "div-long", F23X, "J=JJ", "vA = vB / vC", store(DIVIDE_LONG, SLOT, SLOT));
        row(0x9f, "rem-long", F23X, "J=JJ", "vA = vB % vC", store(REMAINDER_LONG, SLOT, SLOT));
        row(0xa0, "and-long", F23X, "J=JJ", "vA = vB & vC", store(AND_LONG, SLOT, SLOT));
        row(0xa1, "or-long", F23X, "J=JJ", "vA = vB | vC", store(OR_LONG, SLOT, SLOT));
        row(0xa2, "xor-long", F23X, "J=JJ", "vA = vB ^ vC", store(XOR_LONG, SLOT, SLOT));
        row(0xa3, "shl-long", F23X, "J=JI", "vA = vB << vC", store(SHIFT_LEFT_LONG, SLOT, SLOT));
        row(0xa4, "shr-long", F23X, "J=JI", "vA = vB >> vC", store(SHIFT_RIGHT_LONG, SLOT, SLOT));
        row(0xa5, "ushr-long", F23X, "J=JI", "vA = vB >>> vC", store(SHIFT_RIGHT_UNSIGNED_LONG, SLOT, SLOT));
        row(0xa6, "add-float", F23X, "F=FF", "vA = vB + vC", store(ADD_FLOAT, SLOT, SLOT));
        row(0xa7, "sub-float", F23X, "F=FF", "vA = vB - vC", store(SUBTRACT_FLOAT, SLOT, SLOT));
        row(0xa8, "mul-float", F23X, "F=FF", "vA = vB * vC", store(MULTIPLY_FLOAT, SLOT, SLOT));
        row(0xa9, "div-float", F23X, "F=FF", "vA = vB / vC", store(DIVIDE_FLOAT, SLOT, SLOT));
        row(0xaa, "rem-float", F23X, "F=FF", "vA = vB % vC", store(REMAINDER_FLOAT, SLOT, SLOT));
        row(0xab, "add-double", F23X, "D=DD", "vA = vB + vC", store(ADD_DOUBLE, SLOT, SLOT));
        row(0xac, "sub-double", F23X, "D=DD", "vA = vB - vC", store(SUBTRACT_DOUBLE, SLOT, SLOT));
        row(0xad, "mul-double", F23X, "D=DD", "vA = vB * vC", store(MULTIPLY_DOUBLE, SLOT, SLOT));
        row(0xae, "div-double", F23X, "D=DD", "vA = vB / vC", store(DIVIDE_DOUBLE, SLOT, SLOT));
        row(0xaf, "rem-double", F23X, "D=DD", "vA = vB % vC", store(REMAINDER_DOUBLE, SLOT, SLOT));
    }

    private void defineTwoAddressOperations() {
        row(0xb0, "add-int/2addr", F12X, "I=II", "vA += vB", store(ADD_INT, SLOT, SLOT));
        row(0xb1, "sub-int/2addr", F12X, "I=II", "vA -= vB", store(SUBTRACT_INT, SLOT, SLOT));
        row(0xb2, "mul-int/2addr", F12X, "I=II", "vA *= vB", store(MULTIPLY_INT, SLOT, SLOT));
        row(0xb3, "div-int/2addr", F12X, "I=II", "vA /= vB", store(DIVIDE_INT, SLOT, SLOT));
        row(0xb4, "rem-int/2addr", F12X, "I=II", "vA %= vB", store(REMAINDER_INT, SLOT, SLOT));
        row(0xb5, "and-int/2addr", F12X, "I=II", "vA &= vB", store(AND_INT, SLOT, SLOT));
        row(0xb6, "or-int/2addr", F12X, "I=II", "vA |= vB", store(OR_INT, SLOT, SLOT));
        row(0xb7, "xor-int/2addr", F12X, "I=II", "vA ^= vB", store(XOR_INT, SLOT, SLOT));
        row(0xb8, "shl-int/2addr", F12X, "I=II", "vA <<= vB", store(SHIFT_LEFT_INT, SLOT, SLOT));
        row(0xb9, "shr-int/2addr", F12X, "I=II", "vA >>= vB", store(SHIFT_RIGHT_INT, SLOT, SLOT));
        row(0xba, "ushr-int/2addr", F12X, "I=II", "vA >>>= vB", store(SHIFT_RIGHT_UNSIGNED_INT, SLOT, SLOT));
        row(0xbb, "add-long/2addr", F12X, "J=JJ", "vA += vB", store(ADD_LONG, SLOT, SLOT));
        row(0xbc, "sub-long/2addr", F12X, "J=JJ", "vA -= vB", store(SUBTRACT_LONG, SLOT, SLOT));
        row(0xbd, "mul-long/2addr", F12X, "J=JJ", "vA *= vB", store(MULTIPLY_LONG, SLOT, SLOT));
        row(0xbe, "div-long/2addr", F12X, "J=JJ", "vA /= vB", store(DIVIDE_LONG, SLOT, SLOT));
        row(0xbf, "rem-long/2addr", F12X, "J=JJ", "vA %= vB", store(REMAINDER_LONG, SLOT, SLOT));
        row(0xc0, "and-long/2addr", F12X, "J=JJ", "vA &= vB", store(AND_LONG, SLOT, SLOT));
        row(0xc1, "or-long/2addr", F12X, "J=JJ", "vA |= vB", store(OR_LONG, SLOT, SLOT));
        row(0xc2, "xor-long/2addr", F12X, "J=JJ", "vA ^= vB", store(XOR_LONG, SLOT, SLOT));
        row(0xc3, "shl-long/2addr", F12X, "J=JI", "vA <<= vB", store(SHIFT_LEFT_LONG, SLOT, SLOT));
        row(0xc4, "shr-long/2addr", F12X, "J=JI", "vA >>= vB", store(SHIFT_RIGHT_LONG, SLOT, SLOT));
        row(0xc5, "ushr-long/2addr", F12X, "J=JI", "vA >>>= vB", store(SHIFT_RIGHT_UNSIGNED_LONG, SLOT, SLOT));
        row(0xc6, "add-float/2addr", F12X, "F=FF", "vA += vB", store(ADD_FLOAT, SLOT, SLOT));
        row(0xc7, "sub-float/2addr", F12X, "F=FF", "vA -= vB", store(SUBTRACT_FLOAT, SLOT, SLOT));
        row(0xc8, "mul-float/2addr", F12X, "F=FF", "vA *= vB", store(MULTIPLY_FLOAT, SLOT, SLOT));
        row(0xc9, "div-float/2addr", F12X, "F=FF", "vA /= vB", store(DIVIDE_FLOAT, SLOT, SLOT));
        row(0xca, "rem-float/2addr", F12X, "F=FF", "vA %= vB", store(REMAINDER_FLOAT, SLOT, SLOT));
        row(0xcb, "add-double/2addr", F12X, "D=DD", "vA += vB", store(ADD_DOUBLE, SLOT, SLOT));
        row(0xcc, "sub-double/2addr", F12X, "D=DD", "vA -= vB", store(SUBTRACT_DOUBLE, SLOT, SLOT));
        row(0xcd, "mul-double/2addr", F12X, "D=DD", "vA *= vB", store(MULTIPLY_DOUBLE, SLOT, SLOT));
        row(0xce, "div-double/2addr", F12X, "D=DD", "vA /= vB", store(DIVIDE_DOUBLE, SLOT, SLOT));
        row(0xcf, "rem-double/2addr", F12X, "D=DD", "vA %= vB", store(REMAINDER_DOUBLE, SLOT, SLOT));
    }

    /** There is no sub-int/lit, because add-int/lit can add a negated literal. rsub-int computes literal - vB. */
    private void defineLiteralOperations() {
        row(0xd0, "add-int/lit16", F22S, "I=I", "vA = vB + literal", store(ADD_INT, SLOT, LITERAL));
        row(0xd1, "rsub-int", F22S, "I=I", "vA = literal - vB", store(SUBTRACT_FROM_INT, SLOT, LITERAL));
        row(0xd2, "mul-int/lit16", F22S, "I=I", "vA = vB * literal", store(MULTIPLY_INT, SLOT, LITERAL));
        row(0xd3, "div-int/lit16", F22S, "I=I", "vA = vB / literal", store(DIVIDE_INT, SLOT, LITERAL));
        row(0xd4, "rem-int/lit16", F22S, "I=I", "vA = vB % literal", store(REMAINDER_INT, SLOT, LITERAL));
        row(0xd5, "and-int/lit16", F22S, "I=I", "vA = vB & literal", store(AND_INT, SLOT, LITERAL));
        row(0xd6, "or-int/lit16", F22S, "I=I", "vA = vB | literal", store(OR_INT, SLOT, LITERAL));
        row(0xd7, "xor-int/lit16", F22S, "I=I", "vA = vB ^ literal", store(XOR_INT, SLOT, LITERAL));
        row(0xd8, "add-int/lit8", F22B, "I=I", "vA = vB + literal", store(ADD_INT, SLOT, LITERAL));
        row(0xd9, "rsub-int/lit8", F22B, "I=I", "vA = literal - vB", store(SUBTRACT_FROM_INT, SLOT, LITERAL));
        row(0xda, "mul-int/lit8", F22B, "I=I", "vA = vB * literal", store(MULTIPLY_INT, SLOT, LITERAL));
        row(0xdb, "div-int/lit8", F22B, "I=I", "vA = vB / literal", store(DIVIDE_INT, SLOT, LITERAL));
        row(0xdc, "rem-int/lit8", F22B, "I=I", "vA = vB % literal", store(REMAINDER_INT, SLOT, LITERAL));
        row(0xdd, "and-int/lit8", F22B, "I=I", "vA = vB & literal", store(AND_INT, SLOT, LITERAL));
        row(0xde, "or-int/lit8", F22B, "I=I", "vA = vB | literal", store(OR_INT, SLOT, LITERAL));
        row(0xdf, "xor-int/lit8", F22B, "I=I", "vA = vB ^ literal", store(XOR_INT, SLOT, LITERAL));
        row(0xe0, "shl-int/lit8", F22B, "I=I", "vA = vB << literal", store(SHIFT_LEFT_INT, SLOT, LITERAL));
        row(0xe1, "shr-int/lit8", F22B, "I=I", "vA = vB >> literal", store(SHIFT_RIGHT_INT, SLOT, LITERAL));
        row(0xe2, "ushr-int/lit8", F22B, "I=I", "vA = vB >>> literal", store(SHIFT_RIGHT_UNSIGNED_INT, SLOT, LITERAL));
    }

    /** A method handle or method type is linked as a call without arguments, whose result the decoder then moves. */
    private void defineMethodHandles() {
        row(0xfa, "invoke-polymorphic", F45CC, "-=", "result = vC.invoke(vD, ...)", call(CALL_COMPUTED));
        row(0xfb, "invoke-polymorphic/range", F4RCC, "-=", "result = vC.invoke(vC+1 .. vN)", call(CALL_COMPUTED));
        row(0xfc, "invoke-custom", F35C, "-=", "result = callSite(vC, vD, ...)", call(CALL_STATIC));
        row(0xfd, "invoke-custom/range", F3RC, "-=", "result = callSite(vC .. vN)", call(CALL_STATIC));
        row(0xfe, "const-method-handle", F21C, "L=", "vA = methodHandle", call(CALL_STATIC));
        row(0xff, "const-method-type", F21C, "L=", "vA = methodType", call(CALL_STATIC));
    }

    private void row(
            int value, String mnemonic, InstructionFormat format, String types, String effect, Handler handler) {
        row(value, mnemonic, format, effect, handler);
        operandTypesByValue[value] = new OperandTypes(types.charAt(0), types.substring(2));
    }

    /**
     * The row of one of dexlib2's opcodes.
     *
     * @throws InvalidCodeException for an opcode that only a device's own optimizer writes
     */
    public OpcodeDefinition getOpcode(Opcode opcode) {
        OpcodeDefinition row = rowsByOrdinal[opcode.ordinal()];
        if (row == null) {
            throw new InvalidCodeException(opcode.name + " is not an instruction of dex 035 to 041");
        }
        return row;
    }

    OperandTypes getOperandTypes(Opcode opcode) {
        return operandTypesByValue[getOpcode(opcode).value()];
    }

    @Override
    public InputStream openCaseProfile() {
        return DalvikOpcodes.class.getResourceAsStream("cases.txt");
    }
}
