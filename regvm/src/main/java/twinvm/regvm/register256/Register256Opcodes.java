package twinvm.regvm.register256;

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
 * The opcode table of the three-address machine of Shi, Gregg, Beatty and Ertl, in opcode order. A row is the mnemonic,
 * the layout and the types that {@link ByteCodedInstructionSet} explains, the effect, and the handler. The table has the
 * forms of every setting of the machine's parameters, so that all settings run in the same loop.
 */
public final class Register256Opcodes extends ByteCodedInstructionSet {
    public static final Register256Opcodes INSTANCE = new Register256Opcodes();

    private Register256Opcodes() {
        super("Register256", new NamedResultConvention(), new FrameDisplay(List.of("registers"), "r"));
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
        defineFusedOperations();
    }

    private void defineMoves() {
        row("move", "ds", "N=N", "rA = rB", store(MOVE, SLOT));
        row("move-wide", "ds", "W=W", "rA = rB", store(MOVE_WIDE, SLOT));
        row("move-object", "ds", "L=L", "rA = rB", store(MOVE, SLOT));
        row("move-result", "dS", "N=N", "rA = result", store(MOVE, SLOT));
        row("move-result-wide", "dS", "W=W", "rA = result", store(MOVE_WIDE, SLOT));
        row("move-result-object", "dS", "L=L", "rA = result", store(MOVE, SLOT));
        row("move-exception", "dS", "L=L", "rA = exception", store(MOVE, SLOT));
    }

    private void defineConstants() {
        row("const", "dl", "N=", "rA = literal", store(LOAD_CONSTANT, LITERAL));
        row("const/16", "dh", "N=", "rA = literal", store(LOAD_CONSTANT, LITERAL));
        row("const/32", "di", "N=", "rA = literal", store(LOAD_CONSTANT, LITERAL));
        row("const-wide", "dl", "W=", "rA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("const-wide/32", "di", "W=", "rA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("const-wide/64", "dj", "W=", "rA = literal", store(LOAD_CONSTANT_WIDE, LITERAL));
        row("ldc", "dp", "L=", "rA = string or class", store(LOAD_CONSTANT_OBJECT));
    }

    private void defineBinaryOperations() {
        addBinaryRows("iadd", "I=II", "+", ADD_INT);
        addBinaryRows("isub", "I=II", "-", SUBTRACT_INT);
        addBinaryRows("imul", "I=II", "*", MULTIPLY_INT);
        addBinaryRows("idiv", "I=II", "/", DIVIDE_INT);
        addBinaryRows("irem", "I=II", "%", REMAINDER_INT);
        addBinaryRows("iand", "I=II", "&", AND_INT);
        addBinaryRows("ior", "I=II", "|", OR_INT);
        addBinaryRows("ixor", "I=II", "^", XOR_INT);
        addBinaryRows("ishl", "I=II", "<<", SHIFT_LEFT_INT);
        addBinaryRows("ishr", "I=II", ">>", SHIFT_RIGHT_INT);
        addBinaryRows("iushr", "I=II", ">>>", SHIFT_RIGHT_UNSIGNED_INT);
        addBinaryRows("ladd", "J=JJ", "+", ADD_LONG);
        addBinaryRows("lsub", "J=JJ", "-", SUBTRACT_LONG);
        addBinaryRows("lmul", "J=JJ", "*", MULTIPLY_LONG);
        addBinaryRows("ldiv", "J=JJ", "/", DIVIDE_LONG);
        addBinaryRows("lrem", "J=JJ", "%", REMAINDER_LONG);
        addBinaryRows("land", "J=JJ", "&", AND_LONG);
        addBinaryRows("lor", "J=JJ", "|", OR_LONG);
        addBinaryRows("lxor", "J=JJ", "^", XOR_LONG);
        addBinaryRows("lshl", "J=JI", "<<", SHIFT_LEFT_LONG);
        addBinaryRows("lshr", "J=JI", ">>", SHIFT_RIGHT_LONG);
        addBinaryRows("lushr", "J=JI", ">>>", SHIFT_RIGHT_UNSIGNED_LONG);
        addBinaryRows("fadd", "F=FF", "+", ADD_FLOAT);
        addBinaryRows("fsub", "F=FF", "-", SUBTRACT_FLOAT);
        addBinaryRows("fmul", "F=FF", "*", MULTIPLY_FLOAT);
        addBinaryRows("fdiv", "F=FF", "/", DIVIDE_FLOAT);
        addBinaryRows("frem", "F=FF", "%", REMAINDER_FLOAT);
        addBinaryRows("dadd", "D=DD", "+", ADD_DOUBLE);
        addBinaryRows("dsub", "D=DD", "-", SUBTRACT_DOUBLE);
        addBinaryRows("dmul", "D=DD", "*", MULTIPLY_DOUBLE);
        addBinaryRows("ddiv", "D=DD", "/", DIVIDE_DOUBLE);
        addBinaryRows("drem", "D=DD", "%", REMAINDER_DOUBLE);
    }

    /** There is no isub/lit, because iadd/lit can add a negated literal. */
    private void defineLiteralOperations() {
        row("iadd/lit", "dsl", "I=I", "rA = rB + literal", store(ADD_INT, SLOT, LITERAL));
        row("irsub/lit", "dsl", "I=I", "rA = literal - rB", store(SUBTRACT_FROM_INT, SLOT, LITERAL));
        row("imul/lit", "dsl", "I=I", "rA = rB * literal", store(MULTIPLY_INT, SLOT, LITERAL));
        row("idiv/lit", "dsl", "I=I", "rA = rB / literal", store(DIVIDE_INT, SLOT, LITERAL));
        row("irem/lit", "dsl", "I=I", "rA = rB % literal", store(REMAINDER_INT, SLOT, LITERAL));
        row("iand/lit", "dsl", "I=I", "rA = rB & literal", store(AND_INT, SLOT, LITERAL));
        row("ior/lit", "dsl", "I=I", "rA = rB | literal", store(OR_INT, SLOT, LITERAL));
        row("ixor/lit", "dsl", "I=I", "rA = rB ^ literal", store(XOR_INT, SLOT, LITERAL));
        row("ishl/lit", "dsl", "I=I", "rA = rB << literal", store(SHIFT_LEFT_INT, SLOT, LITERAL));
        row("ishr/lit", "dsl", "I=I", "rA = rB >> literal", store(SHIFT_RIGHT_INT, SLOT, LITERAL));
        row("iushr/lit", "dsl", "I=I", "rA = rB >>> literal", store(SHIFT_RIGHT_UNSIGNED_INT, SLOT, LITERAL));
    }

    private void defineUnaryOperations() {
        row("ineg", "ds", "I=I", "rA = -rB", store(NEGATE_INT, SLOT));
        row("lneg", "ds", "J=J", "rA = -rB", store(NEGATE_LONG, SLOT));
        row("fneg", "ds", "F=F", "rA = -rB", store(NEGATE_FLOAT, SLOT));
        row("dneg", "ds", "D=D", "rA = -rB", store(NEGATE_DOUBLE, SLOT));
        row("inot", "ds", "I=I", "rA = ~rB", store(NOT_INT, SLOT));
        row("lnot", "ds", "J=J", "rA = ~rB", store(NOT_LONG, SLOT));
        row("i2l", "ds", "J=I", "rA = (long) rB", store(INT_TO_LONG, SLOT));
        row("i2f", "ds", "F=I", "rA = (float) rB", store(INT_TO_FLOAT, SLOT));
        row("i2d", "ds", "D=I", "rA = (double) rB", store(INT_TO_DOUBLE, SLOT));
        row("l2i", "ds", "I=J", "rA = (int) rB", store(LONG_TO_INT, SLOT));
        row("l2f", "ds", "F=J", "rA = (float) rB", store(LONG_TO_FLOAT, SLOT));
        row("l2d", "ds", "D=J", "rA = (double) rB", store(LONG_TO_DOUBLE, SLOT));
        row("f2i", "ds", "I=F", "rA = (int) rB", store(FLOAT_TO_INT, SLOT));
        row("f2l", "ds", "J=F", "rA = (long) rB", store(FLOAT_TO_LONG, SLOT));
        row("f2d", "ds", "D=F", "rA = (double) rB", store(FLOAT_TO_DOUBLE, SLOT));
        row("d2i", "ds", "I=D", "rA = (int) rB", store(DOUBLE_TO_INT, SLOT));
        row("d2l", "ds", "J=D", "rA = (long) rB", store(DOUBLE_TO_LONG, SLOT));
        row("d2f", "ds", "F=D", "rA = (float) rB", store(DOUBLE_TO_FLOAT, SLOT));
        row("i2b", "ds", "I=I", "rA = (byte) rB", store(INT_TO_BYTE, SLOT));
        row("i2c", "ds", "I=I", "rA = (char) rB", store(INT_TO_CHAR, SLOT));
        row("i2s", "ds", "I=I", "rA = (short) rB", store(INT_TO_SHORT, SLOT));
    }

    private void defineComparisons() {
        row("lcmp", "dss", "I=JJ", "rA = compare(rB, rC)", store(COMPARE_LONG, SLOT, SLOT));
        row("fcmpl", "dss", "I=FF", "rA = -1|0|1; NaN: -1", store(COMPARE_FLOAT_NAN_LESS, SLOT, SLOT));
        row("fcmpg", "dss", "I=FF", "rA = -1|0|1; NaN: 1", store(COMPARE_FLOAT_NAN_GREATER, SLOT, SLOT));
        row("dcmpl", "dss", "I=DD", "rA = -1|0|1; NaN: -1", store(COMPARE_DOUBLE_NAN_LESS, SLOT, SLOT));
        row("dcmpg", "dss", "I=DD", "rA = -1|0|1; NaN: 1", store(COMPARE_DOUBLE_NAN_GREATER, SLOT, SLOT));
    }

    private void defineBranches() {
        row("if-eq", "sst", "-=EE", "if (rA == rB) goto target", jump(IS_EQUAL, SLOT, SLOT));
        row("if-ne", "sst", "-=EE", "if (rA != rB) goto target", jump(IS_NOT_EQUAL, SLOT, SLOT));
        row("if-lt", "sst", "-=II", "if (rA < rB) goto target", jump(IS_LESS, SLOT, SLOT));
        row("if-ge", "sst", "-=II", "if (rA >= rB) goto target", jump(IS_GREATER_OR_EQUAL, SLOT, SLOT));
        row("if-gt", "sst", "-=II", "if (rA > rB) goto target", jump(IS_GREATER, SLOT, SLOT));
        row("if-le", "sst", "-=II", "if (rA <= rB) goto target", jump(IS_LESS_OR_EQUAL, SLOT, SLOT));
        row("if-eqz", "st", "-=E", "if (rA == 0) goto target", jump(IS_ZERO, SLOT));
        row("if-nez", "st", "-=E", "if (rA != 0) goto target", jump(IS_NOT_ZERO, SLOT));
        row("if-ltz", "st", "-=I", "if (rA < 0) goto target", jump(IS_NEGATIVE, SLOT));
        row("if-gez", "st", "-=I", "if (rA >= 0) goto target", jump(IS_NOT_NEGATIVE, SLOT));
        row("if-gtz", "st", "-=I", "if (rA > 0) goto target", jump(IS_POSITIVE, SLOT));
        row("if-lez", "st", "-=I", "if (rA <= 0) goto target", jump(IS_NOT_POSITIVE, SLOT));
        row("if-eq/lit", "slt", "-=I", "if (rA == literal) goto target", jump(IS_EQUAL, SLOT, LITERAL));
        row("if-ne/lit", "slt", "-=I", "if (rA != literal) goto target", jump(IS_NOT_EQUAL, SLOT, LITERAL));
        row("if-lt/lit", "slt", "-=I", "if (rA < literal) goto target", jump(IS_LESS, SLOT, LITERAL));
        row("if-ge/lit", "slt", "-=I", "if (rA >= literal) goto target", jump(IS_GREATER_OR_EQUAL, SLOT, LITERAL));
        row("if-gt/lit", "slt", "-=I", "if (rA > literal) goto target", jump(IS_GREATER, SLOT, LITERAL));
        row("if-le/lit", "slt", "-=I", "if (rA <= literal) goto target", jump(IS_LESS_OR_EQUAL, SLOT, LITERAL));
        row("goto", "t", "-=", "goto target", jump(JUMP_ALWAYS));
        row("tableswitch", "sx", "-=I", "goto table[rA]", jumpToCase(SELECT_CASE, SLOT));
        row("lookupswitch", "sy", "-=I", "goto table[rA]", jumpToCase(SELECT_CASE, SLOT));
    }

    private void defineArrayAccesses() {
        row("iaload", "dss", "I=LI", "rA = rB[rC]", store(GET_ELEMENT, SLOT, SLOT));
        row("laload", "dss", "J=LI", "rA = rB[rC]", store(GET_ELEMENT_WIDE, SLOT, SLOT));
        row("faload", "dss", "F=LI", "rA = rB[rC]", store(GET_ELEMENT, SLOT, SLOT));
        row("daload", "dss", "D=LI", "rA = rB[rC]", store(GET_ELEMENT_WIDE, SLOT, SLOT));
        row("aaload", "dss", "L=LI", "rA = rB[rC]", store(GET_ELEMENT, SLOT, SLOT));
        row("baload", "dss", "I=LI", "rA = rB[rC]", store(GET_ELEMENT_BYTE, SLOT, SLOT));
        row("caload", "dss", "I=LI", "rA = rB[rC]", store(GET_ELEMENT_CHAR, SLOT, SLOT));
        row("saload", "dss", "I=LI", "rA = rB[rC]", store(GET_ELEMENT_SHORT, SLOT, SLOT));
        row("iastore", "sss", "-=LII", "rA[rB] = rC", execute(PUT_ELEMENT, SLOT, SLOT, SLOT));
        row("lastore", "sss", "-=LIJ", "rA[rB] = rC", execute(PUT_ELEMENT_WIDE, SLOT, SLOT, SLOT));
        row("fastore", "sss", "-=LIF", "rA[rB] = rC", execute(PUT_ELEMENT, SLOT, SLOT, SLOT));
        row("dastore", "sss", "-=LID", "rA[rB] = rC", execute(PUT_ELEMENT_WIDE, SLOT, SLOT, SLOT));
        row("aastore", "sss", "-=LIL", "rA[rB] = rC", execute(PUT_ELEMENT_REFERENCE, SLOT, SLOT, SLOT));
        row("bastore", "sss", "-=LII", "rA[rB] = rC", execute(PUT_ELEMENT_BYTE, SLOT, SLOT, SLOT));
        row("castore", "sss", "-=LII", "rA[rB] = rC", execute(PUT_ELEMENT_CHAR, SLOT, SLOT, SLOT));
        row("sastore", "sss", "-=LII", "rA[rB] = rC", execute(PUT_ELEMENT_CHAR, SLOT, SLOT, SLOT));
        row("arraylength", "ds", "I=L", "rA = rB.length", store(GET_ARRAY_LENGTH, SLOT));
        row("fill-array", "sz", "-=L", "rA[0 ..] = table", execute(FILL_ARRAY, SLOT));
    }

    /** The literal is the field's offset, which the linker fills in. */
    private void defineFieldAccesses() {
        row("getfield", "dsp", "N=L", "rA = rB.field", store(GET_FIELD, SLOT, LITERAL));
        row("getfield-wide", "dsp", "W=L", "rA = rB.field", store(GET_FIELD_WIDE, SLOT, LITERAL));
        row("getfield-object", "dsp", "L=L", "rA = rB.field", store(GET_FIELD, SLOT, LITERAL));
        row("putfield", "ssp", "-=LN", "rA.field = rB", execute(PUT_FIELD, SLOT, SLOT, LITERAL));
        row("putfield-wide", "ssp", "-=LW", "rA.field = rB", execute(PUT_FIELD_WIDE, SLOT, SLOT, LITERAL));
        row("putfield-object", "ssp", "-=LL", "rA.field = rB", execute(PUT_FIELD_REFERENCE, SLOT, SLOT, LITERAL));
        row("getstatic", "dp", "N=", "rA = field", store(GET_STATIC, LITERAL));
        row("getstatic-wide", "dp", "W=", "rA = field", store(GET_STATIC_WIDE, LITERAL));
        row("getstatic-object", "dp", "L=", "rA = field", store(GET_STATIC, LITERAL));
        row("putstatic", "sp", "-=N", "field = rA", execute(PUT_STATIC, SLOT, LITERAL));
        row("putstatic-wide", "sp", "-=W", "field = rA", execute(PUT_STATIC_WIDE, SLOT, LITERAL));
        row("putstatic-object", "sp", "-=L", "field = rA", execute(PUT_STATIC_REFERENCE, SLOT, LITERAL));
    }

    private void defineObjects() {
        row("new", "dp", "L=", "rA = new Type", store(NEW_INSTANCE));
        row("newarray", "dsp", "L=I", "rA = new Type[rB]", store(NEW_ARRAY, SLOT));
        row("multianewarray", "dpn", "L=", "rA = new Type[rB][rC]...", store(NEW_MULTI_ARRAY));
        row("filled-new-array", "dpn", "L=", "rA = new Type[] {rB, ...}", store(NEW_FILLED_ARRAY));
        row("filled-new-array/void", "Dpn", "L=", "result = new Type[] {rA, ...}", store(NEW_FILLED_ARRAY));
        row("checkcast", "sp", "-=L", "(Type) rA", execute(CHECK_CAST, SLOT));
        row("instanceof", "dsp", "I=L", "rA = rB instanceof Type", store(IS_INSTANCE, SLOT));
        row("monitorenter", "s", "-=L", "lock rA", execute(ENTER_MONITOR, SLOT));
        row("monitorexit", "s", "-=L", "unlock rA", execute(EXIT_MONITOR, SLOT));
        row("athrow", "s", "-=L", "throw rA", throwResult(THROW_EXCEPTION, SLOT));
    }

    /** A {@code /void} form has no destination. {@code invokedynamic} also loads the constants that guest code computes. */
    private void defineCalls() {
        row("invokevirtual", "dpa", "*=", "rA = rB.method(...)", call(CALL_VIRTUAL));
        row("invokespecial", "dpa", "*=", "rA = rB.method(...)", call(CALL_DIRECT));
        row("invokeinterface", "dpa", "*=", "rA = rB.method(...)", call(CALL_INTERFACE));
        row("invokestatic", "dpa", "*=", "rA = method(rB, ...)", call(CALL_STATIC));
        row("invokedynamic", "dpa", "*=", "rA = callSite(rB, ...)", call(CALL_STATIC));
        row("invokevirtual/void", "Dpa", "*=", "result = rA.method(...)", call(CALL_VIRTUAL));
        row("invokespecial/void", "Dpa", "*=", "result = rA.method(...)", call(CALL_DIRECT));
        row("invokeinterface/void", "Dpa", "*=", "result = rA.method(...)", call(CALL_INTERFACE));
        row("invokestatic/void", "Dpa", "*=", "result = method(rA, ...)", call(CALL_STATIC));
        row("invokedynamic/void", "Dpa", "*=", "result = callSite(rA, ...)", call(CALL_STATIC));
        row("ireturn", "s", "-=I", "return rA", returnResult(RETURN_VALUE, SLOT));
        row("lreturn", "s", "-=J", "return rA", returnResult(RETURN_WIDE, SLOT));
        row("freturn", "s", "-=F", "return rA", returnResult(RETURN_VALUE, SLOT));
        row("dreturn", "s", "-=D", "return rA", returnResult(RETURN_WIDE, SLOT));
        row("areturn", "s", "-=L", "return rA", returnResult(RETURN_VALUE, SLOT));
        row("return", "", "-=", "return", returnResult(RETURN_VOID));
    }

    private void defineFusedOperations() {
        row("imuladd", "dsss", "I=III", "rA = rB * rC + rD", store(MULTIPLY_ADD_INT, SLOT, SLOT, SLOT));
    }

    /** Adds the three-address and the two-address form of an operation. */
    private void addBinaryRows(String mnemonic, String types, String operator, Operation operation) {
        Handler handler = store(operation, SLOT, SLOT);
        row(mnemonic, "dss", types, "rA = rB " + operator + " rC", handler);
        row(mnemonic + "/2addr", "us", types, "rA " + operator + "= rB", handler);
    }
}
