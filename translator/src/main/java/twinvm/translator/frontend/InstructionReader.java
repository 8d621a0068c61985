package twinvm.translator.frontend;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import twinvm.bootstraps.BlockAnalyzer;
import twinvm.translator.ir.BranchCondition;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.SsaTypes;
import twinvm.translator.ir.Symbol;

/** Abstract interpretation of each bytecode instruction (JVMS §6.5) on a frame of SSA values. */
final class InstructionReader {
    private static final String NEWARRAY_TYPES = "ZCFDBSIJ";

    // Indexed by the distance of an opcode from the first of its family.
    private static final Kind[] KINDS = Kind.values();
    private static final BranchCondition[] CONDITIONS = BranchCondition.values();

    private static final int[] NO_KEYS = {};

    final List<SsaInstruction> byteAccesses = new ArrayList<>();

    private final SsaBuilder builder;
    private final SsaFrame frame;
    private final CallReader calls;

    InstructionReader(SsaBuilder builder) {
        this.builder = builder;
        this.frame = builder.frame;
        this.calls = new CallReader(builder);
    }

    /** Returns whether the instruction ended its block. */
    boolean read(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (opcode <= LDC) {
            readConstant(node);
        } else if (opcode <= SASTORE) {
            readLoadOrStore(node);
        } else if (opcode <= SWAP) {
            readStackOperation(opcode);
        } else if (opcode == IINC) {
            readIncrement((IincInsnNode) node);
        } else if (opcode <= DCMPG) {
            readArithmetic(opcode);
        } else if (opcode <= RETURN || opcode == ATHROW || opcode == IFNULL || opcode == IFNONNULL) {
            readTerminator(node);
            return true;
        } else {
            readObjectOperation(node);
        }
        return false;
    }

    private void readConstant(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        switch (opcode) {
            case NOP -> {}
            case ACONST_NULL -> pushConstant(Kind.REFERENCE, 0);
            case LCONST_0, LCONST_1 -> pushConstant(Kind.LONG, opcode - LCONST_0);
            case FCONST_0, FCONST_1, FCONST_2 -> loadConstant((float) (opcode - FCONST_0));
            case DCONST_0, DCONST_1 -> loadConstant((double) (opcode - DCONST_0));
            case BIPUSH, SIPUSH -> pushConstant(Kind.INT, ((IntInsnNode) node).operand);
            case LDC -> loadConstant(((LdcInsnNode) node).cst);
            default -> pushConstant(Kind.INT, opcode - ICONST_0);
        }
    }

    private void loadConstant(Object value) {
        switch (value) {
            case Long number -> pushConstant(Kind.LONG, number);
            case Float number -> pushConstant(Kind.FLOAT, Float.floatToRawIntBits(number));
            case Double number -> pushConstant(Kind.DOUBLE, Double.doubleToRawLongBits(number));
            case Number number -> pushConstant(Kind.INT, number.intValue());
            case String text -> pushPoolConstant(new Symbol.StringConstant(text));
            case Type type
            when type.getSort() == Type.METHOD -> pushPoolConstant(new Symbol.MethodTypeConstant(type.getDescriptor()));
            case Type type -> pushPoolConstant(new Symbol.TypeRef(type.getDescriptor()));
            case Handle handle -> pushPoolConstant(new Symbol.MethodHandleConstant(handle));
            default -> calls.read((ConstantDynamic) value);
        }
    }

    private void pushConstant(Kind kind, long bits) {
        frame.push(builder.emit(builder.method.createConstant(kind, bits, builder.origin)));
    }

    private void pushPoolConstant(Symbol symbol) {
        emitOperation(Op.POOL_CONSTANT, Kind.REFERENCE, 0).symbol = symbol;
    }

    private void readLoadOrStore(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (opcode <= ALOAD) {
            frame.push(copyValue(frame.get(LoweredBytecode.getLocalSlot(node))));
        } else if (opcode <= SALOAD) {
            Kind elementKind = KINDS[opcode - IALOAD];
            setElementKind(emitOperation(Op.ARRAY_LOAD, elementKind.toComputational(), 2), elementKind);
        } else if (opcode <= ASTORE) {
            storeLocal(LoweredBytecode.getLocalSlot(node), copyValue(frame.pop()));
        } else {
            setElementKind(popStoreOperands(builder.emit(Op.ARRAY_STORE, Kind.VOID), 2), KINDS[opcode - IASTORE]);
        }
    }

    private void setElementKind(SsaInstruction access, Kind elementKind) {
        access.operandKind = elementKind;
        if (elementKind == Kind.BYTE) {
            byteAccesses.add(access);
        }
    }

    private SsaInstruction copyValue(SsaInstruction value) {
        if (builder.options.copies()) {
            return builder.emit(builder.method.createCopy(value, builder.origin));
        }
        builder.method.remarks.add(builder.origin, "replaced by its source value");
        return value;
    }

    private void storeLocal(int slot, SsaInstruction value) {
        frame.set(slot, value);
        builder.bindLocal(slot, value);
    }

    private void readIncrement(IincInsnNode node) {
        SsaInstruction old = frame.get(node.var);
        SsaInstruction sum;
        if (builder.options.literalIncrements() && builder.method.target.canEncodeIncrement(node.incr)) {
            sum = emitArithmetic(Op.LITERAL, Operator.ADD, Kind.INT, Kind.INT).addOperand(old);
            sum.literal = node.incr;
        } else {
            pushConstant(Kind.INT, node.incr);
            sum = emitArithmetic(Op.BINARY, Operator.ADD, Kind.INT, Kind.INT).addOperand(old);
            sum.addOperand(frame.pop());
        }
        storeLocal(node.var, sum);
    }

    private void readStackOperation(int opcode) {
        int top = frame.getTop();
        switch (opcode) {
            case POP -> frame.setTop(top - 1);
            case POP2 -> frame.setTop(top - 2);
            case DUP, DUP_X1, DUP_X2 -> duplicateSlots(1, opcode - DUP);
            case DUP2, DUP2_X1, DUP2_X2 -> duplicateSlots(2, opcode - DUP2);
            default -> {
                duplicateSlots(1, 1);
                frame.setTop(top);
            }
        }
    }

    /** Moves the top {@code slots + under} slots up, then copies the top {@code slots} into the gap. */
    private void duplicateSlots(int slots, int under) {
        int top = frame.getTop();
        int bottom = top - slots - under;
        frame.setTop(bottom);
        frame.setTop(top + slots);
        shiftSlots(bottom, top, slots);
        if (under > 0) {
            shiftSlots(top, top + slots, bottom - top);
        }
    }

    private void shiftSlots(int from, int to, int distance) {
        for (int slot = to - 1; slot >= from; slot--) {
            SsaInstruction value = frame.peek(slot);
            if (value != null) {
                frame.set(slot + distance, copyValue(value));
            }
        }
    }

    private void readArithmetic(int opcode) {
        switch (opcode) {
            case IADD, LADD, FADD, DADD -> pushBinary(Operator.ADD, KINDS[opcode - IADD]);
            case ISUB, LSUB, FSUB, DSUB -> pushBinary(Operator.SUB, KINDS[opcode - ISUB]);
            case IMUL, LMUL, FMUL, DMUL -> pushBinary(Operator.MUL, KINDS[opcode - IMUL]);
            case IDIV, LDIV, FDIV, DDIV -> pushBinary(Operator.DIV, KINDS[opcode - IDIV]);
            case IREM, LREM, FREM, DREM -> pushBinary(Operator.REM, KINDS[opcode - IREM]);
            case ISHL, LSHL -> pushBinary(Operator.SHL, KINDS[opcode - ISHL]);
            case ISHR, LSHR -> pushBinary(Operator.SHR, KINDS[opcode - ISHR]);
            case IUSHR, LUSHR -> pushBinary(Operator.USHR, KINDS[opcode - IUSHR]);
            case IAND, LAND -> pushBinary(Operator.AND, KINDS[opcode - IAND]);
            case IOR, LOR -> pushBinary(Operator.OR, KINDS[opcode - IOR]);
            case IXOR, LXOR -> pushBinary(Operator.XOR, KINDS[opcode - IXOR]);
            case LCMP -> pushBinary(Operator.CMP, Kind.LONG);
            case FCMPL, DCMPL -> pushBinary(Operator.CMPL, opcode == FCMPL ? Kind.FLOAT : Kind.DOUBLE);
            case FCMPG, DCMPG -> pushBinary(Operator.CMPG, opcode == FCMPG ? Kind.FLOAT : Kind.DOUBLE);
            case INEG, LNEG, FNEG, DNEG -> pushUnary(Operator.NEG, KINDS[opcode - INEG], KINDS[opcode - INEG]);
            case L2I, F2I, D2I -> pushUnary(Operator.TO_INT, getSourceKind(opcode), Kind.INT);
            case I2L, F2L, D2L -> pushUnary(Operator.TO_LONG, getSourceKind(opcode), Kind.LONG);
            case I2F, L2F, D2F -> pushUnary(Operator.TO_FLOAT, getSourceKind(opcode), Kind.FLOAT);
            case I2D, L2D, F2D -> pushUnary(Operator.TO_DOUBLE, getSourceKind(opcode), Kind.DOUBLE);
            case I2B -> pushUnary(Operator.TO_BYTE, Kind.INT, Kind.INT);
            case I2C -> pushUnary(Operator.TO_CHAR, Kind.INT, Kind.INT);
            case I2S -> pushUnary(Operator.TO_SHORT, Kind.INT, Kind.INT);
            default -> throw new IllegalArgumentException("opcode " + opcode + " is not arithmetic");
        }
    }

    /** From {@code i2l} to {@code d2f}, each source kind has three consecutive opcodes. */
    private static Kind getSourceKind(int conversionOpcode) {
        return KINDS[(conversionOpcode - I2L) / 3];
    }

    private void pushUnary(Operator operator, Kind operandKind, Kind resultKind) {
        frame.push(frame.popOperands(emitArithmetic(Op.UNARY, operator, operandKind, resultKind), 1));
    }

    private void pushBinary(Operator operator, Kind operandKind) {
        Kind resultKind = operator.isComparison() ? Kind.INT : operandKind;
        frame.push(frame.popOperands(emitArithmetic(Op.BINARY, operator, operandKind, resultKind), 2));
    }

    private SsaInstruction emitArithmetic(Op op, Operator operator, Kind operandKind, Kind resultKind) {
        return builder.emit(builder.method.createArithmetic(op, operator, operandKind, resultKind, builder.origin));
    }

    private void readTerminator(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        switch (opcode) {
            case GOTO -> builder.connectBranch(emitOperation(Op.GOTO, Kind.VOID, 0), NO_KEYS);
            case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE -> emitIf(CONDITIONS[opcode - IFEQ], 1);
            case IFNULL, IFNONNULL -> emitIf(CONDITIONS[opcode - IFNULL], 1);
            case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE ->
                emitIf(CONDITIONS[opcode - IF_ICMPEQ], 2);
            case IF_ACMPEQ, IF_ACMPNE -> emitIf(CONDITIONS[opcode - IF_ACMPEQ], 2);
            case TABLESWITCH, LOOKUPSWITCH ->
                builder.connectBranch(emitOperation(Op.SWITCH, Kind.VOID, 1), getSwitchKeys(node));
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN ->
                emitOperation(Op.RETURN, Kind.VOID, 1).operandKind = KINDS[opcode - IRETURN];
            case RETURN -> emitOperation(Op.RETURN, Kind.VOID, 0);
            case ATHROW -> emitOperation(Op.THROW, Kind.VOID, 1);
            default -> throw new IllegalArgumentException("ret is used outside a subroutine");
        }
    }

    private void emitIf(BranchCondition condition, int operandCount) {
        SsaInstruction test = emitOperation(Op.IF, Kind.VOID, operandCount);
        test.detail = condition;
        builder.connectBranch(test, NO_KEYS);
    }

    private static int[] getSwitchKeys(AbstractInsnNode node) {
        int[] keys = new int[BlockAnalyzer.getTargets(node).size() - 1];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = node instanceof TableSwitchInsnNode table
                    ? table.min + i
                    : ((LookupSwitchInsnNode) node).keys.get(i);
        }
        return keys;
    }

    private void readObjectOperation(AbstractInsnNode node) {
        switch (node.getOpcode()) {
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> readFieldAccess((FieldInsnNode) node);
            case INVOKEDYNAMIC -> calls.read((InvokeDynamicInsnNode) node);
            case NEW -> emitWithType(Op.NEW, Kind.REFERENCE, 0, getTypeDescriptor(node));
            case NEWARRAY -> emitNewArray("[" + NEWARRAY_TYPES.charAt(((IntInsnNode) node).operand - T_BOOLEAN));
            case ANEWARRAY -> emitNewArray("[" + getTypeDescriptor(node));
            case MULTIANEWARRAY -> {
                MultiANewArrayInsnNode array = (MultiANewArrayInsnNode) node;
                emitWithType(Op.NEW_MULTI_ARRAY, Kind.REFERENCE, array.dims, array.desc);
            }
            case ARRAYLENGTH -> emitOperation(Op.ARRAY_LENGTH, Kind.INT, 1);
            case CHECKCAST -> emitWithType(Op.CAST, Kind.REFERENCE, 1, getTypeDescriptor(node));
            case INSTANCEOF -> emitWithType(Op.INSTANCE_OF, Kind.INT, 1, getTypeDescriptor(node));
            case MONITORENTER -> emitOperation(Op.MONITOR_ENTER, Kind.VOID, 1);
            case MONITOREXIT -> emitOperation(Op.MONITOR_EXIT, Kind.VOID, 1);
            default -> calls.read((MethodInsnNode) node);
        }
    }

    private void readFieldAccess(FieldInsnNode node) {
        boolean isStatic = node.getOpcode() == GETSTATIC || node.getOpcode() == PUTSTATIC;
        Op op = node.getOpcode() == GETSTATIC || node.getOpcode() == GETFIELD ? Op.FIELD_LOAD : Op.FIELD_STORE;
        Symbol.FieldRef field = new Symbol.FieldRef(SsaTypes.toDescriptor(node.owner), node.name, node.desc, isStatic);
        SsaInstruction access = builder.emit(builder.method.createFieldAccess(op, field, builder.origin));
        if (op == Op.FIELD_LOAD) {
            frame.push(frame.popOperands(access, isStatic ? 0 : 1));
        } else {
            popStoreOperands(access, isStatic ? 0 : 1);
        }
    }

    private static String getTypeDescriptor(AbstractInsnNode node) {
        return SsaTypes.toDescriptor(((TypeInsnNode) node).desc);
    }

    private void emitNewArray(String type) {
        emitWithType(Op.NEW_ARRAY, Kind.REFERENCE, 1, type);
    }

    private void emitWithType(Op op, Kind resultKind, int operandCount, String type) {
        emitOperation(op, resultKind, operandCount).symbol = new Symbol.TypeRef(type);
    }

    /** Emits an instruction that pops {@code operandCount} values and pushes its result. */
    private SsaInstruction emitOperation(Op op, Kind resultKind, int operandCount) {
        SsaInstruction instruction = frame.popOperands(builder.emit(op, resultKind), operandCount);
        frame.push(instruction);
        return instruction;
    }

    /** The stored value is on top of the stack, but is operand 0. */
    private SsaInstruction popStoreOperands(SsaInstruction store, int addressOperandCount) {
        return frame.popOperands(store.addOperand(frame.pop()), addressOperandCount);
    }
}
