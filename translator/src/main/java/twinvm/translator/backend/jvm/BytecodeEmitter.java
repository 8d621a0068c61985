package twinvm.translator.backend.jvm;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import twinvm.translator.backend.VariableLocation;
import twinvm.translator.backend.mir.LinearCode;
import twinvm.translator.backend.mir.MachineBlock;
import twinvm.translator.backend.mir.MachineInstruction;
import twinvm.translator.backend.mir.TryRange;
import twinvm.translator.ir.InstructionDetail;
import twinvm.translator.ir.Kind;
import twinvm.translator.ir.Op;
import twinvm.translator.ir.Operator;
import twinvm.translator.ir.SsaInstruction;
import twinvm.translator.ir.Symbol;

/** Writes one JVM instruction for each instruction of {@link LinearCode}, with the exception and line tables. */
final class BytecodeEmitter {
    private final LinearCode code;
    private final MethodNode node;
    private final InstructionAdapter out;
    private final Label[] labels;
    private final Map<MethodNode, List<AbstractInsnNode>> sourceInstructions = new IdentityHashMap<>();

    BytecodeEmitter(MethodNode source, LinearCode code) {
        this.code = code;
        node = new MethodNode(source.access, source.name, source.desc, null, null);
        out = new InstructionAdapter(node);
        labels = new Label[code.size() + 1];
        Arrays.setAll(labels, _ -> new Label());
    }

    MethodNode emitMethod(List<VariableLocation> variables) {
        int line = -1;
        for (int index = 0; index < code.size(); index++) {
            out.mark(labels[index]);
            int nextLine = code.get(index).source().origin.getOutermost().line();
            if (nextLine != line && nextLine >= 0) {
                line = nextLine;
                out.visitLineNumber(line, labels[index]);
            }
            emitInstruction(index);
        }
        out.mark(labels[code.size()]);
        // A range stays in its block: the verifier checks a handler against every instruction that it covers.
        for (TryRange range : TryRange.listRangesWithinBlocks(code)) {
            for (int i = 0; i < range.handlers().blocks().length; i++) {
                String type = range.handlers().types()[i];
                out.visitTryCatchBlock(
                        labels[range.start()],
                        labels[range.end()],
                        getLabel(range.handlers().blocks()[i]),
                        type == null ? null : toInternalName(type));
            }
        }
        for (VariableLocation variable : variables) {
            out.visitLocalVariable(
                    variable.name(),
                    variable.descriptor(),
                    variable.signature(),
                    labels[variable.start()],
                    labels[variable.end()],
                    variable.register());
        }
        return node;
    }

    private Label getLabel(MachineBlock block) {
        return labels[code.getStart(block)];
    }

    private void emitInstruction(int index) {
        MachineInstruction instruction = code.get(index);
        SsaInstruction source = instruction.source();
        int[] fields = instruction.registers();
        if (instruction.role() == MachineInstruction.Role.GOTO) {
            out.goTo(getLabel(code.getTargets(index).getFirst()));
        } else if (instruction.role() == MachineInstruction.Role.CONSTANT) {
            emitConstant(source.kind, source.literal);
        } else if (fields.length == 0) {
            emitOperation(source, index);
        } else if (fields[1] == Opcodes.IINC) {
            out.iinc(fields[0], requireNonNull(LocalAllocation.findIncrement(source)));
        } else if (fields[1] >= Opcodes.POP) {
            out.visitInsn(fields[1]);
        } else {
            out.visitVarInsn(fields[1], fields[0]);
        }
    }

    private void emitConstant(Kind kind, long bits) {
        switch (kind) {
            case REFERENCE -> out.aconst(null);
            case LONG -> out.lconst(bits);
            case FLOAT -> out.fconst(Float.intBitsToFloat((int) bits));
            case DOUBLE -> out.dconst(Double.longBitsToDouble(bits));
            default -> out.iconst((int) bits);
        }
    }

    private void emitOperation(SsaInstruction source, int index) {
        int kindOffset = (source.operandKind == Kind.BOOLEAN ? Kind.BYTE : source.operandKind).ordinal();
        switch (source.op) {
            case UNARY, BINARY -> out.visitInsn(selectArithmetic(source.operator, kindOffset, source.kind));
            case POOL_CONSTANT -> out.visitLdcInsn(toConstant(requireNonNull(source.symbol)));
            case CAST -> out.checkcast(Type.getType(source.getTypeDescriptor()));
            case INSTANCE_OF -> out.instanceOf(Type.getType(source.getTypeDescriptor()));
            case NEW -> out.anew(Type.getType(source.getTypeDescriptor()));
            case NEW_ARRAY ->
                out.newarray(Type.getType(source.getTypeDescriptor().substring(1)));
            case NEW_MULTI_ARRAY -> out.multianewarray(source.getTypeDescriptor(), source.getOperandCount());
            case ARRAY_LENGTH -> out.arraylength();
            case ARRAY_LOAD -> out.visitInsn(Opcodes.IALOAD + kindOffset);
            case ARRAY_STORE -> out.visitInsn(Opcodes.IASTORE + kindOffset);
            case FIELD_LOAD, FIELD_STORE -> {
                Symbol.FieldRef field = source.getField();
                int opcode = (field.isStatic() ? Opcodes.GETSTATIC : Opcodes.GETFIELD)
                        + (source.op == Op.FIELD_STORE ? 1 : 0);
                out.visitFieldInsn(opcode, toInternalName(field.owner()), field.name(), field.type());
            }
            case INVOKE -> emitCall(source);
            case MONITOR_ENTER -> out.monitorenter();
            case MONITOR_EXIT -> out.monitorexit();
            case IF ->
                out.visitJumpInsn(
                        selectBranch(source) + code.getCondition(index).ordinal(),
                        getLabel(code.getTargets(index).getFirst()));
            case SWITCH -> emitSwitch(source.getSwitchCases(), code.getTargets(index));
            case RETURN -> out.visitInsn(source.getOperandCount() == 0 ? Opcodes.RETURN : Opcodes.IRETURN + kindOffset);
            case THROW -> out.athrow();
            default -> throw new IllegalArgumentException("JVM bytecode has no instruction for " + source.op);
        }
    }

    /** {@code kindOffset} is the ordinal of the operands' kind. */
    private static int selectArithmetic(Operator operator, int kindOffset, Kind resultKind) {
        return switch (operator) {
            case ADD -> Opcodes.IADD + kindOffset;
            case SUB -> Opcodes.ISUB + kindOffset;
            case MUL -> Opcodes.IMUL + kindOffset;
            case DIV -> Opcodes.IDIV + kindOffset;
            case REM -> Opcodes.IREM + kindOffset;
            case AND -> Opcodes.IAND + kindOffset;
            case OR -> Opcodes.IOR + kindOffset;
            case XOR, NOT -> Opcodes.IXOR + kindOffset;
            case SHL -> Opcodes.ISHL + kindOffset;
            case SHR -> Opcodes.ISHR + kindOffset;
            case USHR -> Opcodes.IUSHR + kindOffset;
            case NEG -> Opcodes.INEG + kindOffset;
            case CMP -> Opcodes.LCMP;
            case CMPL -> kindOffset == Kind.FLOAT.ordinal() ? Opcodes.FCMPL : Opcodes.DCMPL;
            case CMPG -> kindOffset == Kind.FLOAT.ordinal() ? Opcodes.FCMPG : Opcodes.DCMPG;
            // Each source kind has one opcode for each of the three other kinds.
            case TO_INT, TO_LONG, TO_FLOAT, TO_DOUBLE ->
                Opcodes.I2L + 3 * kindOffset + resultKind.ordinal() - (resultKind.ordinal() > kindOffset ? 1 : 0);
            case TO_BYTE -> Opcodes.I2B;
            case TO_CHAR -> Opcodes.I2C;
            case TO_SHORT -> Opcodes.I2S;
            case NONE, REVERSE_SUB -> throw new IllegalArgumentException("JVM bytecode has no operator " + operator);
        };
    }

    /** The opcode for {@link BranchCondition#EQ}; those of the other conditions follow it. */
    private static int selectBranch(SsaInstruction test) {
        if (test.getOperand(0).kind == Kind.REFERENCE) {
            return test.getOperandCount() == 1 ? Opcodes.IFNULL : Opcodes.IF_ACMPEQ;
        }
        return test.getOperandCount() == 1 ? Opcodes.IFEQ : Opcodes.IF_ICMPEQ;
    }

    private void emitSwitch(InstructionDetail.SwitchCases cases, List<MachineBlock> successors) {
        int[] keys = cases.keys();
        Label defaultLabel = getLabel(successors.getFirst());
        boolean isTable = keys.length > 0 && cases.isDense();
        Label[] targets = new Label[isTable ? keys[keys.length - 1] - keys[0] + 1 : keys.length];
        Arrays.fill(targets, defaultLabel);
        for (int i = 0; i < keys.length; i++) {
            targets[isTable ? keys[i] - keys[0] : i] = getLabel(successors.get(cases.successors()[i]));
        }
        if (isTable) {
            out.tableswitch(keys[0], keys[keys.length - 1], defaultLabel, targets);
        } else {
            out.lookupswitch(defaultLabel, keys, targets);
        }
    }

    private void emitCall(SsaInstruction call) {
        switch (requireNonNull(call.symbol)) {
            case Symbol.CallSite site ->
                out.invokedynamic(
                        site.name(),
                        site.descriptor(),
                        site.bootstrap(),
                        site.arguments().toArray());
            case Symbol.MethodRef method -> emitMethodCall(call, toInternalName(method.owner()), method);
            default -> out.visitLdcInsn(toConstant(call.symbol));
        }
    }

    /** Only the source instruction tells whether the owner is an interface, and which opcode calls a private method. */
    private void emitMethodCall(SsaInstruction call, String owner, Symbol.MethodRef method) {
        List<AbstractInsnNode> instructions =
                sourceInstructions.computeIfAbsent(call.origin.method().node(), JvmCode::listInstructions);
        if (instructions.get(call.origin.index()) instanceof MethodInsnNode original
                && original.owner.equals(owner)
                && original.name.equals(method.name())
                && original.desc.equals(method.descriptor())) {
            out.visitMethodInsn(original.getOpcode(), owner, original.name, original.desc, original.itf);
            return;
        }
        int opcode = switch (call.getCallKind()) {
            case STATIC, DYNAMIC -> Opcodes.INVOKESTATIC;
            case DIRECT, SUPER -> Opcodes.INVOKESPECIAL;
            case VIRTUAL, POLYMORPHIC -> Opcodes.INVOKEVIRTUAL;
            case INTERFACE -> Opcodes.INVOKEINTERFACE;
        };
        out.visitMethodInsn(opcode, owner, method.name(), method.descriptor(), opcode == Opcodes.INVOKEINTERFACE);
    }

    private static Object toConstant(Symbol symbol) {
        return switch (symbol) {
            case Symbol.StringConstant text -> text.value();
            case Symbol.TypeRef type -> Type.getType(type.descriptor());
            case Symbol.MethodTypeConstant type -> Type.getMethodType(type.descriptor());
            case Symbol.MethodHandleConstant constant -> constant.handle();
            case Symbol.DynamicConstant dynamic -> dynamic.constant();
            default -> throw new IllegalArgumentException(symbol + " is not a loadable constant");
        };
    }

    private static String toInternalName(String descriptor) {
        return Type.getType(descriptor).getInternalName();
    }
}
