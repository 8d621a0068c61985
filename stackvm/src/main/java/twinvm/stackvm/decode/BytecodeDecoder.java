package twinvm.stackvm.decode;

import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import twinvm.dispatch.isa.CodeBuilder;
import twinvm.dispatch.isa.ControlFlow;
import twinvm.dispatch.isa.Handler;
import twinvm.dispatch.isa.OpcodeDefinition;
import twinvm.dispatch.isa.SymbolicReference;
import twinvm.dispatch.operations.Operation;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.classes.ValueKind;
import twinvm.runtime.classfile.MethodBytecode;
import twinvm.runtime.linking.ClassInitializer;
import twinvm.runtime.linking.InvokeKind;
import twinvm.stackvm.opcodes.JvmOpcodes;
import twinvm.stackvm.opcodes.OpcodeForms;

/**
 * Emits the handler and the operands of each instruction of one method. {@code Interpreter.prepare} has it run, through
 * {@code MethodBuilder.decode}, on the method's first call, and passes the result to {@code CodeSpace.addMethod}.
 */
public final class BytecodeDecoder {
    /** The descriptors of the element types of {@code newarray}, from {@code T_BOOLEAN} on. */
    private static final String ARRAY_ELEMENT_TYPES = "ZCFDBSIJ";

    private final GuestMethod method;
    private final IndexedBytecode body;
    private final CodeBuilder builder;

    private final JvmOpcodes set;

    private BytecodeDecoder(GuestMethod method, MethodBytecode code, JvmOpcodes set, CodeBuilder builder) {
        this.method = method;
        this.body = new IndexedBytecode(code);
        this.set = set;
        this.builder = builder;
    }

    public static void decode(GuestMethod method, CodeBuilder builder) {
        new BytecodeDecoder(method, method.parseBytecode(), JvmOpcodes.INSTANCE, builder)
                .decodeMethod(new BytecodeMetadata(method));
    }

    /** Decodes {@code optimized} for the table {@link JvmOpcodes.Optimized}. */
    public static void decode(GuestMethod method, OptimizedBytecode optimized, CodeBuilder builder) {
        new BytecodeDecoder(method, optimized.code().get(), JvmOpcodes.Optimized.INSTANCE, builder)
                .decodeMethod(new BytecodeMetadata(method, optimized));
    }

    private void decodeMethod(BytecodeMetadata metadata) {
        builder.startMethod(body.getMaxLocals(), body.getCodeSize(), metadata);
        if (method.hasAnyFlag(ACC_SYNCHRONIZED) && method.hasAnyFlag(ACC_STATIC)) {
            builder.emit(set.lockClass).withReference(new SymbolicReference.DeclaringClass());
        } else if (method.hasAnyFlag(ACC_SYNCHRONIZED)) {
            builder.emit(set.lockReceiver, 0);
        }
        for (int index = 0; index < body.getInstructionCount(); index++) {
            OpcodeDefinition opcode = set.getOpcode(body.getOpcode(index).value());
            builder.startInstruction(opcode, body.getOffset(index), body.getEncodedSize(index));
            decodeInstruction(opcode, body.getInstruction(index), body.getOffset(index));
        }
        for (TryCatchBlockNode block : body.getNode().tryCatchBlocks) {
            builder.addExceptionHandler(
                    body.indexOf(block.start), body.indexOf(block.end), block.type, body.indexOf(block.handler));
        }
    }

    private void decodeInstruction(OpcodeDefinition opcode, AbstractInsnNode node, int offset) {
        Handler handler = opcode.getHandler();
        switch (node) {
            case VarInsnNode local -> builder.emit(handler, local.var);
            case InsnNode _ -> decodeWithoutOperand(opcode, node.getOpcode());
            case FieldInsnNode field -> decodeFieldAccess(opcode, field);
            case MethodInsnNode call ->
                emitCall(
                        new SymbolicReference.Method(getInvokeKind(call.getOpcode()), call.owner, call.name, call.desc),
                        call.desc,
                        call.getOpcode() != INVOKESTATIC);
            case JumpInsnNode jump -> builder.emit(handler).withTarget(body.indexOf(jump.label));
            case TypeInsnNode type -> builder.emit(handler).withReference(createTypeReference(type));
            case IincInsnNode increment -> builder.emit(handler, increment.var, increment.var, increment.incr);
            case IntInsnNode array
            when array.getOpcode() == NEWARRAY -> {
                String name = "[" + ARRAY_ELEMENT_TYPES.charAt(array.operand - T_BOOLEAN);
                builder.emit(handler).withReference(new SymbolicReference.ArrayType(name));
            }
            case IntInsnNode literal -> builder.emit(handler, literal.operand);
            case LdcInsnNode load -> decodePoolConstant(opcode, load.cst);
            case InvokeDynamicInsnNode call ->
                emitCall(
                        new SymbolicReference.DynamicCallSite(
                                offset, call.name, call.desc, call.bsm, List.of(call.bsmArgs)),
                        call.desc,
                        false);
            case MultiANewArrayInsnNode array ->
                builder.emit(handler)
                        .withStackArguments(array.dims)
                        .withReference(new SymbolicReference.ClassReference(array.desc));
            case TableSwitchInsnNode table -> emitSwitch(handler, i -> table.min + i, table.labels, table.dflt);
            case LookupSwitchInsnNode lookup -> emitSwitch(handler, lookup.keys::get, lookup.labels, lookup.dflt);
            default -> throw new IllegalArgumentException("unexpected node for " + opcode + " in " + method);
        }
    }

    private void decodeWithoutOperand(OpcodeDefinition opcode, int value) {
        switch (value) {
            case ACONST_NULL -> emitNumber(opcode, 0);
            case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
                emitNumber(opcode, value - ICONST_0);
            case LCONST_0, LCONST_1 -> emitNumber(opcode, (long) value - LCONST_0);
            case FCONST_0, FCONST_1, FCONST_2 -> emitNumber(opcode, (float) value - FCONST_0);
            case DCONST_0, DCONST_1 -> emitNumber(opcode, (double) value - DCONST_0);
            default -> {
                Handler handler = opcode.getHandler();
                if (handler.getControlFlow() == ControlFlow.RETURN && method.hasAnyFlag(ACC_SYNCHRONIZED)) {
                    builder.emitUncounted(set.unlockMethod);
                }
                builder.emit(handler);
            }
        }
    }

    private void decodeFieldAccess(OpcodeDefinition opcode, FieldInsnNode field) {
        SymbolicReference.Field reference = createFieldReference(field);
        ValueKind kind = ValueKind.of(field.desc.charAt(0));
        Operation operation;
        if (kind == ValueKind.WIDE && reference.isStatic()) {
            operation = reference.isWrite() ? Operation.PUT_STATIC_WIDE : Operation.GET_STATIC_WIDE;
        } else if (kind == ValueKind.WIDE) {
            operation = reference.isWrite() ? Operation.PUT_FIELD_WIDE : Operation.GET_FIELD_WIDE;
        } else if (kind == ValueKind.REFERENCE && reference.isWrite()) {
            operation = reference.isStatic() ? Operation.PUT_STATIC_REFERENCE : Operation.PUT_FIELD_REFERENCE;
        } else {
            operation = opcode.getHandler().getOperation();
        }
        builder.emit(opcode.getHandler(operation)).withReference(reference);
    }

    private void decodePoolConstant(OpcodeDefinition opcode, Object constant) {
        if (constant instanceof Number number) {
            emitNumber(opcode, number);
        } else if (constant instanceof String text) {
            emitObject(opcode, new SymbolicReference.StringConstant(text));
        } else if (constant instanceof Type type && type.getSort() != Type.METHOD) {
            emitObject(opcode, new SymbolicReference.ClassConstant(type.getInternalName()));
        } else {
            int size = OpcodeForms.isWideConstant(constant) ? 2 : 1;
            builder.emitCall(new SymbolicReference.ComputedConstant(constant), size);
        }
    }

    private void emitNumber(OpcodeDefinition opcode, Number number) {
        long bits = ClassInitializer.toRawBits(number);
        if (OpcodeForms.isWideConstant(number)) {
            builder.emit(opcode.getHandler(Operation.LOAD_CONSTANT_WIDE), (int) bits, (int) (bits >> Integer.SIZE));
        } else {
            builder.emit(opcode.getHandler(Operation.LOAD_CONSTANT), (int) bits);
        }
    }

    private void emitObject(OpcodeDefinition opcode, SymbolicReference constant) {
        builder.emit(opcode.getHandler(Operation.LOAD_CONSTANT_OBJECT)).withReference(constant);
    }

    private void emitCall(SymbolicReference target, String descriptor, boolean hasReceiver) {
        // ASM packs the size of the arguments, always with a receiver, above two bits for the size of the result.
        int sizes = Type.getArgumentsAndReturnSizes(descriptor);
        builder.emitCall(target, sizes & 3).withStackArguments((sizes >> 2) - (hasReceiver ? 0 : 1));
    }

    private void emitSwitch(Handler handler, IntUnaryOperator keyAt, List<LabelNode> labels, LabelNode defaultTarget) {
        int[] keys = new int[labels.size()];
        int[] targets = new int[keys.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = keyAt.applyAsInt(i);
            targets[i] = body.indexOf(labels.get(i));
        }
        builder.emit(handler).withCases(keys, targets, body.indexOf(defaultTarget));
    }

    static InvokeKind getInvokeKind(int opcode) {
        return switch (opcode) {
            case INVOKESTATIC -> InvokeKind.STATIC;
            case INVOKESPECIAL -> InvokeKind.SPECIAL;
            case INVOKEVIRTUAL -> InvokeKind.VIRTUAL;
            default -> InvokeKind.INTERFACE;
        };
    }

    static SymbolicReference.Field createFieldReference(FieldInsnNode field) {
        int opcode = field.getOpcode();
        boolean isStatic = opcode == GETSTATIC || opcode == PUTSTATIC;
        boolean isWrite = opcode == PUTFIELD || opcode == PUTSTATIC;
        return new SymbolicReference.Field(field.owner, field.name, field.desc, isStatic, isWrite);
    }

    private static SymbolicReference createTypeReference(TypeInsnNode node) {
        return switch (node.getOpcode()) {
            case NEW -> new SymbolicReference.InstanceType(node.desc);
            case ANEWARRAY ->
                new SymbolicReference.ArrayType(
                        "[" + Type.getObjectType(node.desc).getDescriptor());
            default -> new SymbolicReference.ClassReference(node.desc);
        };
    }
}
