package twinvm.stackvm.opcodes;

import static twinvm.dispatch.isa.StandardSource.*;
import static twinvm.dispatch.operations.Operation.*;
import static twinvm.stackvm.opcodes.JvmFormat.*;

import java.io.InputStream;
import java.util.List;
import twinvm.dispatch.isa.FrameDisplay;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.InstructionSet;
import twinvm.dispatch.isa.StackConvention;

/**
 * The opcode table of the JVM (JVMS §6.5), in opcode order. A row is the opcode's value, mnemonic and format, its
 * effect on the operand stack, and its handler. {@code push(ADD_INT, POP, POP)} reads: pop both operands of the
 * operation {@code ADD_INT}, and push its result. The operation also determines the opcode's category.
 *
 * <p>Slots are untyped, so a float or a reference is moved as an int, and a double as a long.
 */
public final class JvmOpcodes extends InstructionSet {
    public static final JvmOpcodes INSTANCE = new JvmOpcodes("Stack", "cases.txt");

    /** The same table, with superinstructions for optimized bytecode. It is built on first use. */
    public static final class Optimized {
        public static final JvmOpcodes INSTANCE = new JvmOpcodes("StackOpt", "optimized-cases.txt");

        private Optimized() {}
    }

    // A synchronized method has no instructions for its monitor, so the decoder adds these.
    public final Handler lockReceiver = execute(ENTER_MONITOR, SLOT);
    public final Handler lockClass = execute(ENTER_CLASS_MONITOR);
    public final Handler unlockMethod = execute(EXIT_METHOD_MONITOR);

    private final String caseProfileName;

    private JvmOpcodes(String name, String caseProfileName) {
        super(name, new StackConvention(), new FrameDisplay(List.of("locals", "stack"), ""));
        this.caseProfileName = caseProfileName;
        defineConstants();
        defineLoads();
        defineStores();
        defineShuffles();
        defineArithmetic();
        defineConversions();
        defineComparisons();
        defineControl();
        defineReferences();
        defineExtended();
    }

    private void defineConstants() {
        row(0x00, "nop", NONE, "no change", execute(NOP));
        row(0x01, "aconst_null", NONE, "... -> ..., null", push(LOAD_CONSTANT, LITERAL));
        row(0x02, "iconst_m1", NONE, "... -> ..., -1", push(LOAD_CONSTANT, LITERAL));
        row(0x03, "iconst_0", NONE, "... -> ..., 0", push(LOAD_CONSTANT, LITERAL));
        row(0x04, "iconst_1", NONE, "... -> ..., 1", push(LOAD_CONSTANT, LITERAL));
        row(0x05, "iconst_2", NONE, "... -> ..., 2", push(LOAD_CONSTANT, LITERAL));
        row(0x06, "iconst_3", NONE, "... -> ..., 3", push(LOAD_CONSTANT, LITERAL));
        row(0x07, "iconst_4", NONE, "... -> ..., 4", push(LOAD_CONSTANT, LITERAL));
        row(0x08, "iconst_5", NONE, "... -> ..., 5", push(LOAD_CONSTANT, LITERAL));
        row(0x09, "lconst_0", NONE, "... -> ..., 0L", push(LOAD_CONSTANT_WIDE, LITERAL));
        row(0x0a, "lconst_1", NONE, "... -> ..., 1L", push(LOAD_CONSTANT_WIDE, LITERAL));
        row(0x0b, "fconst_0", NONE, "... -> ..., 0.0f", push(LOAD_CONSTANT, LITERAL));
        row(0x0c, "fconst_1", NONE, "... -> ..., 1.0f", push(LOAD_CONSTANT, LITERAL));
        row(0x0d, "fconst_2", NONE, "... -> ..., 2.0f", push(LOAD_CONSTANT, LITERAL));
        row(0x0e, "dconst_0", NONE, "... -> ..., 0.0", push(LOAD_CONSTANT_WIDE, LITERAL));
        row(0x0f, "dconst_1", NONE, "... -> ..., 1.0", push(LOAD_CONSTANT_WIDE, LITERAL));
        row(0x10, "bipush", BYTE, "... -> ..., literal", push(LOAD_CONSTANT, LITERAL));
        row(0x11, "sipush", SHORT, "... -> ..., literal", push(LOAD_CONSTANT, LITERAL));
        // A method type, a method handle or a dynamic constant is linked as a call without arguments.
        Handler[] loadConstant = {push(LOAD_CONSTANT, LITERAL), push(LOAD_CONSTANT_OBJECT), call(CALL_STATIC)};
        row(0x12, "ldc", SHORT_POOL, "... -> ..., constant", loadConstant);
        row(0x13, "ldc_w", POOL, "... -> ..., constant", loadConstant);
        row(0x14, "ldc2_w", POOL, "... -> ..., constant", push(LOAD_CONSTANT_WIDE, LITERAL), call(CALL_STATIC));
    }

    private void defineLoads() {
        row(0x15, "iload", LOCAL, "... -> ..., local[n]", push(MOVE, SLOT));
        row(0x16, "lload", LOCAL, "... -> ..., local[n]", push(MOVE_WIDE, SLOT));
        row(0x17, "fload", LOCAL, "... -> ..., local[n]", push(MOVE, SLOT));
        row(0x18, "dload", LOCAL, "... -> ..., local[n]", push(MOVE_WIDE, SLOT));
        row(0x19, "aload", LOCAL, "... -> ..., local[n]", push(MOVE, SLOT));
        row(0x1a, "iload_0", NONE, "... -> ..., local[0]", push(MOVE, SLOT));
        row(0x1b, "iload_1", NONE, "... -> ..., local[1]", push(MOVE, SLOT));
        row(0x1c, "iload_2", NONE, "... -> ..., local[2]", push(MOVE, SLOT));
        row(0x1d, "iload_3", NONE, "... -> ..., local[3]", push(MOVE, SLOT));
        row(0x1e, "lload_0", NONE, "... -> ..., local[0]", push(MOVE_WIDE, SLOT));
        row(0x1f, "lload_1", NONE, "... -> ..., local[1]", push(MOVE_WIDE, SLOT));
        row(0x20, "lload_2", NONE, "... -> ..., local[2]", push(MOVE_WIDE, SLOT));
        row(0x21, "lload_3", NONE, "... -> ..., local[3]", push(MOVE_WIDE, SLOT));
        row(0x22, "fload_0", NONE, "... -> ..., local[0]", push(MOVE, SLOT));
        row(0x23, "fload_1", NONE, "... -> ..., local[1]", push(MOVE, SLOT));
        row(0x24, "fload_2", NONE, "... -> ..., local[2]", push(MOVE, SLOT));
        row(0x25, "fload_3", NONE, "... -> ..., local[3]", push(MOVE, SLOT));
        row(0x26, "dload_0", NONE, "... -> ..., local[0]", push(MOVE_WIDE, SLOT));
        row(0x27, "dload_1", NONE, "... -> ..., local[1]", push(MOVE_WIDE, SLOT));
        row(0x28, "dload_2", NONE, "... -> ..., local[2]", push(MOVE_WIDE, SLOT));
        row(0x29, "dload_3", NONE, "... -> ..., local[3]", push(MOVE_WIDE, SLOT));
        row(0x2a, "aload_0", NONE, "... -> ..., local[0]", push(MOVE, SLOT));
        row(0x2b, "aload_1", NONE, "... -> ..., local[1]", push(MOVE, SLOT));
        row(0x2c, "aload_2", NONE, "... -> ..., local[2]", push(MOVE, SLOT));
        row(0x2d, "aload_3", NONE, "... -> ..., local[3]", push(MOVE, SLOT));
        row(0x2e, "iaload", NONE, "..., array, index -> ..., array[index]", push(GET_ELEMENT, POP, POP));
        row(0x2f, "laload", NONE, "..., array, index -> ..., array[index]", push(GET_ELEMENT_WIDE, POP, POP));
        row(0x30, "faload", NONE, "..., array, index -> ..., array[index]", push(GET_ELEMENT, POP, POP));
        row(0x31, "daload", NONE, "..., array, index -> ..., array[index]", push(GET_ELEMENT_WIDE, POP, POP));
        row(0x32, "aaload", NONE, "..., array, index -> ..., array[index]", push(GET_ELEMENT, POP, POP));
        row(0x33, "baload", NONE, "..., array, index -> ..., array[index]", push(GET_ELEMENT_BYTE, POP, POP));
        row(0x34, "caload", NONE, "..., array, index -> ..., array[index]", push(GET_ELEMENT_CHAR, POP, POP));
        row(0x35, "saload", NONE, "..., array, index -> ..., array[index]", push(GET_ELEMENT_SHORT, POP, POP));
    }

    private void defineStores() {
        row(0x36, "istore", LOCAL, "..., value -> ...; local[n] = value", store(MOVE, POP));
        row(0x37, "lstore", LOCAL, "..., value -> ...; local[n] = value", store(MOVE_WIDE, POP));
        row(0x38, "fstore", LOCAL, "..., value -> ...; local[n] = value", store(MOVE, POP));
        row(0x39, "dstore", LOCAL, "..., value -> ...; local[n] = value", store(MOVE_WIDE, POP));
        row(0x3a, "astore", LOCAL, "..., value -> ...; local[n] = value", store(MOVE, POP));
        row(0x3b, "istore_0", NONE, "..., value -> ...; local[0] = value", store(MOVE, POP));
        row(0x3c, "istore_1", NONE, "..., value -> ...; local[1] = value", store(MOVE, POP));
        row(0x3d, "istore_2", NONE, "..., value -> ...; local[2] = value", store(MOVE, POP));
        row(0x3e, "istore_3", NONE, "..., value -> ...; local[3] = value", store(MOVE, POP));
        row(0x3f, "lstore_0", NONE, "..., value -> ...; local[0] = value", store(MOVE_WIDE, POP));
        row(0x40, "lstore_1", NONE, "..., value -> ...; local[1] = value", store(MOVE_WIDE, POP));
        row(0x41, "lstore_2", NONE, "..., value -> ...; local[2] = value", store(MOVE_WIDE, POP));
        row(0x42, "lstore_3", NONE, "..., value -> ...; local[3] = value", store(MOVE_WIDE, POP));
        row(0x43, "fstore_0", NONE, "..., value -> ...; local[0] = value", store(MOVE, POP));
        row(0x44, "fstore_1", NONE, "..., value -> ...; local[1] = value", store(MOVE, POP));
        row(0x45, "fstore_2", NONE, "..., value -> ...; local[2] = value", store(MOVE, POP));
        row(0x46, "fstore_3", NONE, "..., value -> ...; local[3] = value", store(MOVE, POP));
        row(0x47, "dstore_0", NONE, "..., value -> ...; local[0] = value", store(MOVE_WIDE, POP));
        row(0x48, "dstore_1", NONE, "..., value -> ...; local[1] = value", store(MOVE_WIDE, POP));
        row(0x49, "dstore_2", NONE, "..., value -> ...; local[2] = value", store(MOVE_WIDE, POP));
        row(0x4a, "dstore_3", NONE, "..., value -> ...; local[3] = value", store(MOVE_WIDE, POP));
        row(0x4b, "astore_0", NONE, "..., value -> ...; local[0] = value", store(MOVE, POP));
        row(0x4c, "astore_1", NONE, "..., value -> ...; local[1] = value", store(MOVE, POP));
        row(0x4d, "astore_2", NONE, "..., value -> ...; local[2] = value", store(MOVE, POP));
        row(0x4e, "astore_3", NONE, "..., value -> ...; local[3] = value", store(MOVE, POP));
        row(0x4f, "iastore", NONE, "..., array, index, value -> ...", execute(PUT_ELEMENT, POP, POP, POP));
        row(0x50, "lastore", NONE, "..., array, index, value -> ...", execute(PUT_ELEMENT_WIDE, POP, POP, POP));
        row(0x51, "fastore", NONE, "..., array, index, value -> ...", execute(PUT_ELEMENT, POP, POP, POP));
        row(0x52, "dastore", NONE, "..., array, index, value -> ...", execute(PUT_ELEMENT_WIDE, POP, POP, POP));
        row(0x53, "aastore", NONE, "..., array, index, value -> ...", execute(PUT_ELEMENT_REFERENCE, POP, POP, POP));
        row(0x54, "bastore", NONE, "..., array, index, value -> ...", execute(PUT_ELEMENT_BYTE, POP, POP, POP));
        row(0x55, "castore", NONE, "..., array, index, value -> ...", execute(PUT_ELEMENT_CHAR, POP, POP, POP));
        row(0x56, "sastore", NONE, "..., array, index, value -> ...", execute(PUT_ELEMENT_CHAR, POP, POP, POP));
    }

    /** Each letter is one slot, so a long or a double is two letters. */
    private void defineShuffles() {
        row(0x57, "pop", NONE, "..., a -> ...", shuffle("a", ""));
        row(0x58, "pop2", NONE, "..., a, b -> ...", shuffle("ab", ""));
        row(0x59, "dup", NONE, "..., a -> ..., a, a", shuffle("a", "aa"));
        row(0x5a, "dup_x1", NONE, "..., a, b -> ..., b, a, b", shuffle("ab", "bab"));
        row(0x5b, "dup_x2", NONE, "..., a, b, c -> ..., c, a, b, c", shuffle("abc", "cabc"));
        row(0x5c, "dup2", NONE, "..., a, b -> ..., a, b, a, b", shuffle("ab", "abab"));
        row(0x5d, "dup2_x1", NONE, "..., a, b, c -> ..., b, c, a, b, c", shuffle("abc", "bcabc"));
        row(0x5e, "dup2_x2", NONE, "..., a, b, c, d -> ..., c, d, a, b, c, d", shuffle("abcd", "cdabcd"));
        row(0x5f, "swap", NONE, "..., a, b -> ..., b, a", shuffle("ab", "ba"));
    }

    private void defineArithmetic() {
        row(0x60, "iadd", NONE, "..., a, b -> ..., a + b", push(ADD_INT, POP, POP));
        row(0x61, "ladd", NONE, "..., a, b -> ..., a + b", push(ADD_LONG, POP, POP));
        row(0x62, "fadd", NONE, "..., a, b -> ..., a + b", push(ADD_FLOAT, POP, POP));
        row(0x63, "dadd", NONE, "..., a, b -> ..., a + b", push(ADD_DOUBLE, POP, POP));
        row(0x64, "isub", NONE, "..., a, b -> ..., a - b", push(SUBTRACT_INT, POP, POP));
        row(0x65, "lsub", NONE, "..., a, b -> ..., a - b", push(SUBTRACT_LONG, POP, POP));
        row(0x66, "fsub", NONE, "..., a, b -> ..., a - b", push(SUBTRACT_FLOAT, POP, POP));
        row(0x67, "dsub", NONE, "..., a, b -> ..., a - b", push(SUBTRACT_DOUBLE, POP, POP));
        row(0x68, "imul", NONE, "..., a, b -> ..., a * b", push(MULTIPLY_INT, POP, POP));
        row(0x69, "lmul", NONE, "..., a, b -> ..., a * b", push(MULTIPLY_LONG, POP, POP));
        row(0x6a, "fmul", NONE, "..., a, b -> ..., a * b", push(MULTIPLY_FLOAT, POP, POP));
        row(0x6b, "dmul", NONE, "..., a, b -> ..., a * b", push(MULTIPLY_DOUBLE, POP, POP));
        row(0x6c, "idiv", NONE, "..., a, b -> ..., a / b", push(DIVIDE_INT, POP, POP));
        row(0x6d, "ldiv", NONE, "..., a, b -> ..., a / b", push(DIVIDE_LONG, POP, POP));
        row(0x6e, "fdiv", NONE, "..., a, b -> ..., a / b", push(DIVIDE_FLOAT, POP, POP));
        row(0x6f, "ddiv", NONE, "..., a, b -> ..., a / b", push(DIVIDE_DOUBLE, POP, POP));
        row(0x70, "irem", NONE, "..., a, b -> ..., a % b", push(REMAINDER_INT, POP, POP));
        row(0x71, "lrem", NONE, "..., a, b -> ..., a % b", push(REMAINDER_LONG, POP, POP));
        row(0x72, "frem", NONE, "..., a, b -> ..., a % b", push(REMAINDER_FLOAT, POP, POP));
        row(0x73, "drem", NONE, "..., a, b -> ..., a % b", push(REMAINDER_DOUBLE, POP, POP));
        row(0x74, "ineg", NONE, "..., a -> ..., -a", push(NEGATE_INT, POP));
        row(0x75, "lneg", NONE, "..., a -> ..., -a", push(NEGATE_LONG, POP));
        row(0x76, "fneg", NONE, "..., a -> ..., -a", push(NEGATE_FLOAT, POP));
        row(0x77, "dneg", NONE, "..., a -> ..., -a", push(NEGATE_DOUBLE, POP));
        row(0x78, "ishl", NONE, "..., a, b -> ..., a << b", push(SHIFT_LEFT_INT, POP, POP));
        row(0x79, "lshl", NONE, "..., a, b -> ..., a << b", push(SHIFT_LEFT_LONG, POP, POP));
        row(0x7a, "ishr", NONE, "..., a, b -> ..., a >> b", push(SHIFT_RIGHT_INT, POP, POP));
        row(0x7b, "lshr", NONE, "..., a, b -> ..., a >> b", push(SHIFT_RIGHT_LONG, POP, POP));
        row(0x7c, "iushr", NONE, "..., a, b -> ..., a >>> b", push(SHIFT_RIGHT_UNSIGNED_INT, POP, POP));
        row(0x7d, "lushr", NONE, "..., a, b -> ..., a >>> b", push(SHIFT_RIGHT_UNSIGNED_LONG, POP, POP));
        row(0x7e, "iand", NONE, "..., a, b -> ..., a & b", push(AND_INT, POP, POP));
        row(0x7f, "land", NONE, "..., a, b -> ..., a & b", push(AND_LONG, POP, POP));
        row(0x80, "ior", NONE, "..., a, b -> ..., a | b", push(OR_INT, POP, POP));
        row(0x81, "lor", NONE, "..., a, b -> ..., a | b", push(OR_LONG, POP, POP));
        row(0x82, "ixor", NONE, "..., a, b -> ..., a ^ b", push(XOR_INT, POP, POP));
        row(0x83, "lxor", NONE, "..., a, b -> ..., a ^ b", push(XOR_LONG, POP, POP));
        row(0x84, "iinc", INCREMENT, "local[n] += literal", store(ADD_INT, SLOT, LITERAL));
    }

    private void defineConversions() {
        row(0x85, "i2l", NONE, "..., a -> ..., (long) a", push(INT_TO_LONG, POP));
        row(0x86, "i2f", NONE, "..., a -> ..., (float) a", push(INT_TO_FLOAT, POP));
        row(0x87, "i2d", NONE, "..., a -> ..., (double) a", push(INT_TO_DOUBLE, POP));
        row(0x88, "l2i", NONE, "..., a -> ..., (int) a", push(LONG_TO_INT, POP));
        row(0x89, "l2f", NONE, "..., a -> ..., (float) a", push(LONG_TO_FLOAT, POP));
        row(0x8a, "l2d", NONE, "..., a -> ..., (double) a", push(LONG_TO_DOUBLE, POP));
        row(0x8b, "f2i", NONE, "..., a -> ..., (int) a", push(FLOAT_TO_INT, POP));
        row(0x8c, "f2l", NONE, "..., a -> ..., (long) a", push(FLOAT_TO_LONG, POP));
        row(0x8d, "f2d", NONE, "..., a -> ..., (double) a", push(FLOAT_TO_DOUBLE, POP));
        row(0x8e, "d2i", NONE, "..., a -> ..., (int) a", push(DOUBLE_TO_INT, POP));
        row(0x8f, "d2l", NONE, "..., a -> ..., (long) a", push(DOUBLE_TO_LONG, POP));
        row(0x90, "d2f", NONE, "..., a -> ..., (float) a", push(DOUBLE_TO_FLOAT, POP));
        row(0x91, "i2b", NONE, "..., a -> ..., (byte) a", push(INT_TO_BYTE, POP));
        row(0x92, "i2c", NONE, "..., a -> ..., (char) a", push(INT_TO_CHAR, POP));
        row(0x93, "i2s", NONE, "..., a -> ..., (short) a", push(INT_TO_SHORT, POP));
    }

    private void defineComparisons() {
        row(0x94, "lcmp", NONE, "..., a, b -> ..., compare(a, b)", push(COMPARE_LONG, POP, POP));
        row(0x95, "fcmpl", NONE, "..., a, b -> ..., -1|0|1; NaN: -1", push(COMPARE_FLOAT_NAN_LESS, POP, POP));
        row(0x96, "fcmpg", NONE, "..., a, b -> ..., -1|0|1; NaN: 1", push(COMPARE_FLOAT_NAN_GREATER, POP, POP));
        row(0x97, "dcmpl", NONE, "..., a, b -> ..., -1|0|1; NaN: -1", push(COMPARE_DOUBLE_NAN_LESS, POP, POP));
        row(0x98, "dcmpg", NONE, "..., a, b -> ..., -1|0|1; NaN: 1", push(COMPARE_DOUBLE_NAN_GREATER, POP, POP));
        row(0x99, "ifeq", BRANCH, "..., a -> ...; if (a == 0) goto target", jump(IS_ZERO, POP));
        row(0x9a, "ifne", BRANCH, "..., a -> ...; if (a != 0) goto target", jump(IS_NOT_ZERO, POP));
        row(0x9b, "iflt", BRANCH, "..., a -> ...; if (a < 0) goto target", jump(IS_NEGATIVE, POP));
        row(0x9c, "ifge", BRANCH, "..., a -> ...; if (a >= 0) goto target", jump(IS_NOT_NEGATIVE, POP));
        row(0x9d, "ifgt", BRANCH, "..., a -> ...; if (a > 0) goto target", jump(IS_POSITIVE, POP));
        row(0x9e, "ifle", BRANCH, "..., a -> ...; if (a <= 0) goto target", jump(IS_NOT_POSITIVE, POP));
        row(0x9f, "if_icmpeq", BRANCH, "..., a, b -> ...; if (a == b) goto target", jump(IS_EQUAL, POP, POP));
        row(0xa0, "if_icmpne", BRANCH, "..., a, b -> ...; if (a != b) goto target", jump(IS_NOT_EQUAL, POP, POP));
        row(0xa1, "if_icmplt", BRANCH, "..., a, b -> ...; if (a < b) goto target", jump(IS_LESS, POP, POP));
        row(
                0xa2,
                "if_icmpge",
                BRANCH,
                "..., a, b -> ...; if (a >= b) goto target",
                jump(IS_GREATER_OR_EQUAL, POP, POP));
        row(0xa3, "if_icmpgt", BRANCH, "..., a, b -> ...; if (a > b) goto target", jump(IS_GREATER, POP, POP));
        row(0xa4, "if_icmple", BRANCH, "..., a, b -> ...; if (a <= b) goto target", jump(IS_LESS_OR_EQUAL, POP, POP));
        row(0xa5, "if_acmpeq", BRANCH, "..., a, b -> ...; if (a == b) goto target", jump(IS_EQUAL, POP, POP));
        row(0xa6, "if_acmpne", BRANCH, "..., a, b -> ...; if (a != b) goto target", jump(IS_NOT_EQUAL, POP, POP));
    }

    /** The decoder copies a subroutine to each caller, so {@code jsr} pushes null and {@code ret} has one target. */
    private void defineControl() {
        row(0xa7, "goto", BRANCH, "goto target", jump(JUMP_ALWAYS));
        row(0xa8, "jsr", BRANCH, "... -> ..., address; goto target", jump(JUMP_ALWAYS), push(LOAD_CONSTANT, LITERAL));
        row(0xa9, "ret", LOCAL, "goto local[n]", jump(JUMP_ALWAYS));
        row(0xaa, "tableswitch", TABLE_SWITCH, "..., key -> ...; goto table[key]", jumpToCase(SELECT_CASE, POP));
        row(0xab, "lookupswitch", LOOKUP_SWITCH, "..., key -> ...; goto table[key]", jumpToCase(SELECT_CASE, POP));
        row(0xac, "ireturn", NONE, "..., value ->; return value", returnResult(RETURN_VALUE, POP));
        row(0xad, "lreturn", NONE, "..., value ->; return value", returnResult(RETURN_WIDE, POP));
        row(0xae, "freturn", NONE, "..., value ->; return value", returnResult(RETURN_VALUE, POP));
        row(0xaf, "dreturn", NONE, "..., value ->; return value", returnResult(RETURN_WIDE, POP));
        row(0xb0, "areturn", NONE, "..., value ->; return value", returnResult(RETURN_VALUE, POP));
        row(0xb1, "return", NONE, "return", returnResult(RETURN_VOID));
    }

    /** The field's descriptor selects the handler. Only a store distinguishes a reference from an int: it marks a card. */
    private void defineReferences() {
        row(0xb2, "getstatic", POOL, "... -> ..., field", push(GET_STATIC, LITERAL), push(GET_STATIC_WIDE, LITERAL));
        row(
                0xb3,
                "putstatic",
                POOL,
                "..., value -> ...; field = value",
                execute(PUT_STATIC, POP, LITERAL),
                execute(PUT_STATIC_WIDE, POP, LITERAL),
                execute(PUT_STATIC_REFERENCE, POP, LITERAL));
        row(
                0xb4,
                "getfield",
                POOL,
                "..., object -> ..., object.field",
                push(GET_FIELD, POP, LITERAL),
                push(GET_FIELD_WIDE, POP, LITERAL));
        row(
                0xb5,
                "putfield",
                POOL,
                "..., object, value -> ...; object.field = value",
                execute(PUT_FIELD, POP, POP, LITERAL),
                execute(PUT_FIELD_WIDE, POP, POP, LITERAL),
                execute(PUT_FIELD_REFERENCE, POP, POP, LITERAL));
        row(0xb6, "invokevirtual", POOL, "..., object, arguments -> ..., result", call(CALL_VIRTUAL));
        row(0xb7, "invokespecial", POOL, "..., object, arguments -> ..., result", call(CALL_DIRECT));
        row(0xb8, "invokestatic", POOL, "..., arguments -> ..., result", call(CALL_STATIC));
        row(0xb9, "invokeinterface", INTERFACE, "..., object, arguments -> ..., result", call(CALL_INTERFACE));
        row(0xba, "invokedynamic", DYNAMIC, "..., arguments -> ..., result", call(CALL_STATIC));
        row(0xbb, "new", POOL, "... -> ..., new Type", push(NEW_INSTANCE));
        row(0xbc, "newarray", ARRAY_TYPE, "..., length -> ..., new type[length]", push(NEW_ARRAY, POP));
        row(0xbd, "anewarray", POOL, "..., length -> ..., new Type[length]", push(NEW_ARRAY, POP));
        row(0xbe, "arraylength", NONE, "..., array -> ..., array.length", push(GET_ARRAY_LENGTH, POP));
        row(0xbf, "athrow", NONE, "..., exception ->; throw exception", throwResult(THROW_EXCEPTION, POP));
        row(0xc0, "checkcast", POOL, "..., object -> ..., (Type) object", execute(CHECK_CAST, PEEK));
        row(0xc1, "instanceof", POOL, "..., object -> ..., object instanceof Type", push(IS_INSTANCE, POP));
        row(0xc2, "monitorenter", NONE, "..., object -> ...; lock object", execute(ENTER_MONITOR, POP));
        row(0xc3, "monitorexit", NONE, "..., object -> ...; unlock object", execute(EXIT_MONITOR, POP));
    }

    /** {@code wide} is a prefix: it is decoded as part of the instruction that it modifies, and has no handler. */
    private void defineExtended() {
        row(0xc4, "wide", WIDE, "the next instruction has 16-bit operands");
        row(0xc5, "multianewarray", DIMENSIONS, "..., lengths -> ..., array", push(NEW_MULTI_ARRAY));
        row(0xc6, "ifnull", BRANCH, "..., a -> ...; if (a == null) goto target", jump(IS_ZERO, POP));
        row(0xc7, "ifnonnull", BRANCH, "..., a -> ...; if (a != null) goto target", jump(IS_NOT_ZERO, POP));
        row(0xc8, "goto_w", WIDE_BRANCH, "goto target", jump(JUMP_ALWAYS));
        row(
                0xc9,
                "jsr_w",
                WIDE_BRANCH,
                "... -> ..., address; goto target",
                jump(JUMP_ALWAYS),
                push(LOAD_CONSTANT, LITERAL));
    }

    @Override
    public InputStream openCaseProfile() {
        return JvmOpcodes.class.getResourceAsStream(caseProfileName);
    }

    @Override
    public String getCaseProfileName() {
        return caseProfileName;
    }
}
