package twinvm.regvm.accumulator;

import static twinvm.dispatch.isa.StandardSource.LITERAL;
import static twinvm.dispatch.isa.StandardSource.SLOT;
import static twinvm.dispatch.operations.Operation.*;

import java.util.List;
import twinvm.dispatch.isa.FrameDisplay;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.NamedResultConvention;
import twinvm.dispatch.operations.Operation;
import twinvm.regvm.bytecoded.ByteCodedInstructionSet;

/**
 * The opcode table of the accumulator machine, in opcode order. In a layout, {@code A} writes the accumulator and {@code
 * B} reads it. An {@code /acc} form takes its object, array or first argument from the accumulator, a {@code /2reg} form
 * takes both operands from registers, and a {@code /reg} form does not use the accumulator.
 *
 * <p>The decoder gives the accumulator a slot. The forms of an operation therefore share one handler, without which the
 * loop would exceed the size that the host JIT compiles.
 */
public final class AccumulatorOpcodes extends ByteCodedInstructionSet {
    public static final AccumulatorOpcodes INSTANCE = new AccumulatorOpcodes();

    /** The registers that have one-byte loads and stores. */
    public static final int SHORT_REGISTER_COUNT = 8;

    private AccumulatorOpcodes() {
        super("Accumulator", new NamedResultConvention(), new FrameDisplay(List.of("registers"), "r", true));
        defineMoves();
        defineConstants();
        defineBinaryOperations();
        defineLiteralOperations();
        defineUnaryOperations();
        defineComparisons();
        defineBranches();
        defineArrayAccesses();
        defineFieldAccesses();
        defineObjects();
        defineCalls();
    }

    private void defineMoves() {
        addMoveRows("", "N=N", MOVE, SHORT_REGISTER_COUNT);
        addMoveRows("-wide", "W=W", MOVE_WIDE, 0);
        addMoveRows("-object", "L=L", MOVE, SHORT_REGISTER_COUNT);
        row("move-exception", "dS", "L=L", "rA = exception", store(MOVE, SLOT));
    }

    private void defineConstants() {
        row("const", "Al", "N=", "acc = literal", store(LOAD_CONSTANT, LITERAL));
        row("const/reg", "dl", "N=", "rA = literal", store(LOAD_CONSTANT, LITERAL));
        row("const/16", "Ah", "N=", "acc = literal", store(LOAD_CONSTANT, LITERAL));
        row("const/16/reg", "dh", "N=", "rA = literal", store(LOAD_CONSTANT, LITERAL));
        row("const/32", "Ai", "N=", "acc = literal", store(LOAD_CONSTANT, LITERAL));
        row("const/32/reg", "di", "N=", "rA = literal", store(LOAD_CONSTANT, LITERAL));
        row("const-wide", "Al", "W=", "acc = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("const-wide/reg", "dl", "W=", "rA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("const-wide/32", "Ai", "W=", "acc = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("const-wide/32/reg", "di", "W=", "rA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("const-wide/64", "Aj", "W=", "acc = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("const-wide/64/reg", "dj", "W=", "rA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("ldc", "Ap", "L=", "acc = string or class", store(LOAD_CONSTANT_OBJECT));
    }

    private void defineBinaryOperations() {
        addBinaryRow("iadd", "I=II", "+", ADD_INT);
        addBinaryRow("isub", "I=II", "-", SUBTRACT_INT);
        addBinaryRow("imul", "I=II", "*", MULTIPLY_INT);
        addBinaryRow("idiv", "I=II", "/", DIVIDE_INT);
        addBinaryRow("irem", "I=II", "%", REMAINDER_INT);
        addBinaryRow("iand", "I=II", "&", AND_INT);
        addBinaryRow("ior", "I=II", "|", OR_INT);
        addBinaryRow("ixor", "I=II", "^", XOR_INT);
        addBinaryRow("ishl", "I=II", "<<", SHIFT_LEFT_INT);
        addBinaryRow("ishr", "I=II", ">>", SHIFT_RIGHT_INT);
        addBinaryRow("iushr", "I=II", ">>>", SHIFT_RIGHT_UNSIGNED_INT);
        addBinaryRow("ladd", "J=JJ", "+", ADD_LONG);
        addBinaryRow("lsub", "J=JJ", "-", SUBTRACT_LONG);
        addBinaryRow("lmul", "J=JJ", "*", MULTIPLY_LONG);
        addBinaryRow("ldiv", "J=JJ", "/", DIVIDE_LONG);
        addBinaryRow("lrem", "J=JJ", "%", REMAINDER_LONG);
        addBinaryRow("land", "J=JJ", "&", AND_LONG);
        addBinaryRow("lor", "J=JJ", "|", OR_LONG);
        addBinaryRow("lxor", "J=JJ", "^", XOR_LONG);
        addBinaryRow("lshl", "J=JI", "<<", SHIFT_LEFT_LONG);
        addBinaryRow("lshr", "J=JI", ">>", SHIFT_RIGHT_LONG);
        addBinaryRow("lushr", "J=JI", ">>>", SHIFT_RIGHT_UNSIGNED_LONG);
        addBinaryRow("fadd", "F=FF", "+", ADD_FLOAT);
        addBinaryRow("fsub", "F=FF", "-", SUBTRACT_FLOAT);
        addBinaryRow("fmul", "F=FF", "*", MULTIPLY_FLOAT);
        addBinaryRow("fdiv", "F=FF", "/", DIVIDE_FLOAT);
        addBinaryRow("frem", "F=FF", "%", REMAINDER_FLOAT);
        addBinaryRow("dadd", "D=DD", "+", ADD_DOUBLE);
        addBinaryRow("dsub", "D=DD", "-", SUBTRACT_DOUBLE);
        addBinaryRow("dmul", "D=DD", "*", MULTIPLY_DOUBLE);
        addBinaryRow("ddiv", "D=DD", "/", DIVIDE_DOUBLE);
        addBinaryRow("drem", "D=DD", "%", REMAINDER_DOUBLE);
        row("irsub", "AsB", "I=II", "acc = rA - acc", store(SUBTRACT_INT, SLOT, SLOT));
        row("iadd/2reg", "Ass", "I=II", "acc = rA + rB", store(ADD_INT, SLOT, SLOT));
        row("isub/2reg", "Ass", "I=II", "acc = rA - rB", store(SUBTRACT_INT, SLOT, SLOT));
    }

    private void defineLiteralOperations() {
        row("iadd/lit", "ABl", "I=I", "acc = acc + literal", store(ADD_INT, SLOT, LITERAL));
        row("iadd/lit/reg", "dsl", "I=I", "rA = rB + literal", store(ADD_INT, SLOT, LITERAL));
        row("irsub/lit", "ABl", "I=I", "acc = literal - acc", store(SUBTRACT_FROM_INT, SLOT, LITERAL));
        row("imul/lit", "ABl", "I=I", "acc = acc * literal", store(MULTIPLY_INT, SLOT, LITERAL));
        row("idiv/lit", "ABl", "I=I", "acc = acc / literal", store(DIVIDE_INT, SLOT, LITERAL));
        row("irem/lit", "ABl", "I=I", "acc = acc % literal", store(REMAINDER_INT, SLOT, LITERAL));
        row("iand/lit", "ABl", "I=I", "acc = acc & literal", store(AND_INT, SLOT, LITERAL));
        row("ior/lit", "ABl", "I=I", "acc = acc | literal", store(OR_INT, SLOT, LITERAL));
        row("ixor/lit", "ABl", "I=I", "acc = acc ^ literal", store(XOR_INT, SLOT, LITERAL));
        row("ishl/lit", "ABl", "I=I", "acc = acc << literal", store(SHIFT_LEFT_INT, SLOT, LITERAL));
        row("ishr/lit", "ABl", "I=I", "acc = acc >> literal", store(SHIFT_RIGHT_INT, SLOT, LITERAL));
        row("iushr/lit", "ABl", "I=I", "acc = acc >>> literal", store(SHIFT_RIGHT_UNSIGNED_INT, SLOT, LITERAL));
        row("iinc", "ul", "I=I", "rA += literal", store(ADD_INT, SLOT, LITERAL));
    }

    private void defineUnaryOperations() {
        row("ineg", "AB", "I=I", "acc = -acc", store(NEGATE_INT, SLOT));
        row("lneg", "AB", "J=J", "acc = -acc", store(NEGATE_LONG, SLOT));
        row("fneg", "AB", "F=F", "acc = -acc", store(NEGATE_FLOAT, SLOT));
        row("dneg", "AB", "D=D", "acc = -acc", store(NEGATE_DOUBLE, SLOT));
        row("inot", "AB", "I=I", "acc = ~acc", store(NOT_INT, SLOT));
        row("lnot", "AB", "J=J", "acc = ~acc", store(NOT_LONG, SLOT));
        row("i2l", "AB", "J=I", "acc = (long) acc", store(INT_TO_LONG, SLOT));
        row("i2f", "AB", "F=I", "acc = (float) acc", store(INT_TO_FLOAT, SLOT));
        row("i2d", "AB", "D=I", "acc = (double) acc", store(INT_TO_DOUBLE, SLOT));
        row("l2i", "AB", "I=J", "acc = (int) acc", store(LONG_TO_INT, SLOT));
        row("l2f", "AB", "F=J", "acc = (float) acc", store(LONG_TO_FLOAT, SLOT));
        row("l2d", "AB", "D=J", "acc = (double) acc", store(LONG_TO_DOUBLE, SLOT));
        row("f2i", "AB", "I=F", "acc = (int) acc", store(FLOAT_TO_INT, SLOT));
        row("f2l", "AB", "J=F", "acc = (long) acc", store(FLOAT_TO_LONG, SLOT));
        row("f2d", "AB", "D=F", "acc = (double) acc", store(FLOAT_TO_DOUBLE, SLOT));
        row("d2i", "AB", "I=D", "acc = (int) acc", store(DOUBLE_TO_INT, SLOT));
        row("d2l", "AB", "J=D", "acc = (long) acc", store(DOUBLE_TO_LONG, SLOT));
        row("d2f", "AB", "F=D", "acc = (float) acc", store(DOUBLE_TO_FLOAT, SLOT));
        row("i2b", "AB", "I=I", "acc = (byte) acc", store(INT_TO_BYTE, SLOT));
        row("i2c", "AB", "I=I", "acc = (char) acc", store(INT_TO_CHAR, SLOT));
        row("i2s", "AB", "I=I", "acc = (short) acc", store(INT_TO_SHORT, SLOT));
    }

    private void defineComparisons() {
        row("lcmp", "ABs", "I=JJ", "acc = compare(acc, rA)", store(COMPARE_LONG, SLOT, SLOT));
        row("fcmpl", "ABs", "I=FF", "acc = -1|0|1; NaN: -1", store(COMPARE_FLOAT_NAN_LESS, SLOT, SLOT));
        row("fcmpg", "ABs", "I=FF", "acc = -1|0|1; NaN: 1", store(COMPARE_FLOAT_NAN_GREATER, SLOT, SLOT));
        row("dcmpl", "ABs", "I=DD", "acc = -1|0|1; NaN: -1", store(COMPARE_DOUBLE_NAN_LESS, SLOT, SLOT));
        row("dcmpg", "ABs", "I=DD", "acc = -1|0|1; NaN: 1", store(COMPARE_DOUBLE_NAN_GREATER, SLOT, SLOT));
    }

    private void defineBranches() {
        row("if-eq", "Bst", "-=EE", "if (acc == rA) goto target", jump(IS_EQUAL, SLOT, SLOT));
        row("if-ne", "Bst", "-=EE", "if (acc != rA) goto target", jump(IS_NOT_EQUAL, SLOT, SLOT));
        row("if-lt", "Bst", "-=II", "if (acc < rA) goto target", jump(IS_LESS, SLOT, SLOT));
        row("if-ge", "Bst", "-=II", "if (acc >= rA) goto target", jump(IS_GREATER_OR_EQUAL, SLOT, SLOT));
        row("if-gt", "Bst", "-=II", "if (acc > rA) goto target", jump(IS_GREATER, SLOT, SLOT));
        row("if-le", "Bst", "-=II", "if (acc <= rA) goto target", jump(IS_LESS_OR_EQUAL, SLOT, SLOT));
        row("if-eqz", "Bt", "-=E", "if (acc == 0) goto target", jump(IS_ZERO, SLOT));
        row("if-nez", "Bt", "-=E", "if (acc != 0) goto target", jump(IS_NOT_ZERO, SLOT));
        row("if-ltz", "Bt", "-=I", "if (acc < 0) goto target", jump(IS_NEGATIVE, SLOT));
        row("if-gez", "Bt", "-=I", "if (acc >= 0) goto target", jump(IS_NOT_NEGATIVE, SLOT));
        row("if-gtz", "Bt", "-=I", "if (acc > 0) goto target", jump(IS_POSITIVE, SLOT));
        row("if-lez", "Bt", "-=I", "if (acc <= 0) goto target", jump(IS_NOT_POSITIVE, SLOT));
        row("if-eq/lit", "Blt", "-=I", "if (acc == literal) goto target", jump(IS_EQUAL, SLOT, LITERAL));
        row("if-ne/lit", "Blt", "-=I", "if (acc != literal) goto target", jump(IS_NOT_EQUAL, SLOT, LITERAL));
        row("if-lt/lit", "Blt", "-=I", "if (acc < literal) goto target", jump(IS_LESS, SLOT, LITERAL));
        row("if-ge/lit", "Blt", "-=I", "if (acc >= literal) goto target", jump(IS_GREATER_OR_EQUAL, SLOT, LITERAL));
        row("if-gt/lit", "Blt", "-=I", "if (acc > literal) goto target", jump(IS_GREATER, SLOT, LITERAL));
        row("if-le/lit", "Blt", "-=I", "if (acc <= literal) goto target", jump(IS_LESS_OR_EQUAL, SLOT, LITERAL));
        row("goto", "t", "-=", "goto target", jump(JUMP_ALWAYS));
        row("tableswitch", "Bx", "-=I", "goto table[acc]", jumpToCase(SELECT_CASE, SLOT));
        row("lookupswitch", "By", "-=I", "goto table[acc]", jumpToCase(SELECT_CASE, SLOT));
    }

    private void defineArrayAccesses() {
        row("iaload", "AsB", "I=LI", "acc = rA[acc]", store(GET_ELEMENT, SLOT, SLOT));
        row("iaload/acc", "ABs", "I=LI", "acc = acc[rA]", store(GET_ELEMENT, SLOT, SLOT));
        row("laload", "AsB", "J=LI", "acc = rA[acc]", store(GET_ELEMENT_WIDE, SLOT, SLOT));
        row("laload/acc", "ABs", "J=LI", "acc = acc[rA]", store(GET_ELEMENT_WIDE, SLOT, SLOT));
        row("faload", "AsB", "F=LI", "acc = rA[acc]", store(GET_ELEMENT, SLOT, SLOT));
        row("faload/acc", "ABs", "F=LI", "acc = acc[rA]", store(GET_ELEMENT, SLOT, SLOT));
        row("daload", "AsB", "D=LI", "acc = rA[acc]", store(GET_ELEMENT_WIDE, SLOT, SLOT));
        row("daload/acc", "ABs", "D=LI", "acc = acc[rA]", store(GET_ELEMENT_WIDE, SLOT, SLOT));
        row("aaload", "AsB", "L=LI", "acc = rA[acc]", store(GET_ELEMENT, SLOT, SLOT));
        row("aaload/acc", "ABs", "L=LI", "acc = acc[rA]", store(GET_ELEMENT, SLOT, SLOT));
        row("baload", "AsB", "I=LI", "acc = rA[acc]", store(GET_ELEMENT_BYTE, SLOT, SLOT));
        row("baload/acc", "ABs", "I=LI", "acc = acc[rA]", store(GET_ELEMENT_BYTE, SLOT, SLOT));
        row("caload", "AsB", "I=LI", "acc = rA[acc]", store(GET_ELEMENT_CHAR, SLOT, SLOT));
        row("caload/acc", "ABs", "I=LI", "acc = acc[rA]", store(GET_ELEMENT_CHAR, SLOT, SLOT));
        row("saload", "AsB", "I=LI", "acc = rA[acc]", store(GET_ELEMENT_SHORT, SLOT, SLOT));
        row("saload/acc", "ABs", "I=LI", "acc = acc[rA]", store(GET_ELEMENT_SHORT, SLOT, SLOT));
        row("iastore", "ssB", "-=LII", "rA[rB] = acc", execute(PUT_ELEMENT, SLOT, SLOT, SLOT));
        row("lastore", "ssB", "-=LIJ", "rA[rB] = acc", execute(PUT_ELEMENT_WIDE, SLOT, SLOT, SLOT));
        row("fastore", "ssB", "-=LIF", "rA[rB] = acc", execute(PUT_ELEMENT, SLOT, SLOT, SLOT));
        row("dastore", "ssB", "-=LID", "rA[rB] = acc", execute(PUT_ELEMENT_WIDE, SLOT, SLOT, SLOT));
        row("aastore", "ssB", "-=LIL", "rA[rB] = acc", execute(PUT_ELEMENT_REFERENCE, SLOT, SLOT, SLOT));
        row("bastore", "ssB", "-=LII", "rA[rB] = acc", execute(PUT_ELEMENT_BYTE, SLOT, SLOT, SLOT));
        row("castore", "ssB", "-=LII", "rA[rB] = acc", execute(PUT_ELEMENT_CHAR, SLOT, SLOT, SLOT));
        row("sastore", "ssB", "-=LII", "rA[rB] = acc", execute(PUT_ELEMENT_CHAR, SLOT, SLOT, SLOT));
        row("arraylength", "As", "I=L", "acc = rA.length", store(GET_ARRAY_LENGTH, SLOT));
        row("arraylength/acc", "AB", "I=L", "acc = acc.length", store(GET_ARRAY_LENGTH, SLOT));
        row("fill-array", "Bz", "-=L", "acc[0 ..] = table", execute(FILL_ARRAY, SLOT));
    }

    private void defineFieldAccesses() {
        row("getfield", "Asp", "N=L", "acc = rA.field", store(GET_FIELD, SLOT, LITERAL));
        row("getfield/acc", "ABp", "N=L", "acc = acc.field", store(GET_FIELD, SLOT, LITERAL));
        row("getfield/reg", "dsp", "N=L", "rA = rB.field", store(GET_FIELD, SLOT, LITERAL));
        row("getfield-wide", "Asp", "W=L", "acc = rA.field", store(GET_FIELD_WIDE, SLOT, LITERAL));
        row("getfield-wide/acc", "ABp", "W=L", "acc = acc.field", store(GET_FIELD_WIDE, SLOT, LITERAL));
        row("getfield-wide/reg", "dsp", "W=L", "rA = rB.field", store(GET_FIELD_WIDE, SLOT, LITERAL));
        row("getfield-object", "Asp", "L=L", "acc = rA.field", store(GET_FIELD, SLOT, LITERAL));
        row("getfield-object/acc", "ABp", "L=L", "acc = acc.field", store(GET_FIELD, SLOT, LITERAL));
        row("getfield-object/reg", "dsp", "L=L", "rA = rB.field", store(GET_FIELD, SLOT, LITERAL));
        row("putfield", "sBp", "-=LN", "rA.field = acc", execute(PUT_FIELD, SLOT, SLOT, LITERAL));
        row("putfield/reg", "ssp", "-=LN", "rA.field = rB", execute(PUT_FIELD, SLOT, SLOT, LITERAL));
        row("putfield-wide", "sBp", "-=LW", "rA.field = acc", execute(PUT_FIELD_WIDE, SLOT, SLOT, LITERAL));
        row("putfield-wide/reg", "ssp", "-=LW", "rA.field = rB", execute(PUT_FIELD_WIDE, SLOT, SLOT, LITERAL));
        row("putfield-object", "sBp", "-=LL", "rA.field = acc", execute(PUT_FIELD_REFERENCE, SLOT, SLOT, LITERAL));
        row("putfield-object/reg", "ssp", "-=LL", "rA.field = rB", execute(PUT_FIELD_REFERENCE, SLOT, SLOT, LITERAL));
        row("getstatic", "Ap", "N=", "acc = field", store(GET_STATIC, LITERAL));
        row("getstatic-wide", "Ap", "W=", "acc = field", store(GET_STATIC_WIDE, LITERAL));
        row("getstatic-object", "Ap", "L=", "acc = field", store(GET_STATIC, LITERAL));
        row("putstatic", "Bp", "-=N", "field = acc", execute(PUT_STATIC, SLOT, LITERAL));
        row("putstatic-wide", "Bp", "-=W", "field = acc", execute(PUT_STATIC_WIDE, SLOT, LITERAL));
        row("putstatic-object", "Bp", "-=L", "field = acc", execute(PUT_STATIC_REFERENCE, SLOT, LITERAL));
    }

    private void defineObjects() {
        row("new", "Ap", "L=", "acc = new Type", store(NEW_INSTANCE));
        row("newarray", "ABp", "L=I", "acc = new Type[acc]", store(NEW_ARRAY, SLOT));
        row("multianewarray", "Apn", "L=", "acc = new Type[rA][rB]...", store(NEW_MULTI_ARRAY));
        row("filled-new-array", "Apn", "L=", "acc = new Type[] {rA, ...}", store(NEW_FILLED_ARRAY));
        row("checkcast", "Bp", "-=L", "(Type) acc", execute(CHECK_CAST, SLOT));
        row("instanceof", "ABp", "I=L", "acc = acc instanceof Type", store(IS_INSTANCE, SLOT));
        row("monitorenter", "B", "-=L", "lock acc", execute(ENTER_MONITOR, SLOT));
        row("monitorexit", "B", "-=L", "unlock acc", execute(EXIT_MONITOR, SLOT));
        row("athrow", "B", "-=L", "throw acc", throwResult(THROW_EXCEPTION, SLOT));
    }

    /** An argument list can name the accumulator. {@code invokedynamic} also loads the constants that guest code computes. */
    private void defineCalls() {
        addCallRows("invokevirtual", CALL_VIRTUAL);
        addCallRows("invokespecial", CALL_DIRECT);
        addCallRows("invokeinterface", CALL_INTERFACE);
        addCallRows("invokestatic", CALL_STATIC);
        addCallRows("invokedynamic", CALL_STATIC);
        row("ireturn", "B", "-=I", "return acc", returnResult(RETURN_VALUE, SLOT));
        row("lreturn", "B", "-=J", "return acc", returnResult(RETURN_WIDE, SLOT));
        row("freturn", "B", "-=F", "return acc", returnResult(RETURN_VALUE, SLOT));
        row("dreturn", "B", "-=D", "return acc", returnResult(RETURN_WIDE, SLOT));
        row("areturn", "B", "-=L", "return acc", returnResult(RETURN_VALUE, SLOT));
        row("return", "", "-=", "return", returnResult(RETURN_VOID));
    }

    private void addMoveRows(String suffix, String types, Operation move, int shortFormCount) {
        Handler load = store(move, SLOT);
        Handler store = store(move, SLOT);
        row("move" + suffix, "ds", types, "rA = rB", store(move, SLOT));
        row("lda" + suffix, "As", types, "acc = rA", load);
        row("sta" + suffix, "dB", types, "rA = acc", store);
        for (int register = 0; register < shortFormCount; register++) {
            row("lda" + suffix + "_" + register, "Ar", types, "acc = r" + register, load);
            row("sta" + suffix + "_" + register, "wB", types, "r" + register + " = acc", store);
        }
    }

    private void addBinaryRow(String mnemonic, String types, String operator, Operation operation) {
        row(mnemonic, "ABs", types, "acc = acc " + operator + " rA", store(operation, SLOT, SLOT));
    }

    private void addCallRows(String mnemonic, Operation operation) {
        row(mnemonic, "Apa", "*=", "acc = method(rA, ...)", call(operation));
        row(mnemonic + "/acc", "ABpa", "*=", "acc = method(acc, rA, ...)", call(operation));
    }
}
