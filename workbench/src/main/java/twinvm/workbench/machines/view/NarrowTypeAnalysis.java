package twinvm.workbench.machines.view;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds the ints of a method's bytecode that are booleans or chars in its source. A value has the declared type of the
 * variable, field, array or method that it comes from; a constant has that of the one that it goes to.
 */
final class NarrowTypeAnalysis {
    private final MethodNode method;

    /** The descriptor of the value that an instruction writes; absent or empty if it is unknown. */
    private final Map<AbstractInsnNode, String> descriptors = new HashMap<>();

    NarrowTypeAnalysis(String owner, MethodNode method) throws AnalyzerException {
        this.method = method;
        SourceInterpreter producers = new SourceInterpreter(Opcodes.ASM9) {
            @Override
            public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
                return instruction instanceof VarInsnNode ? super.copyOperation(instruction, value) : value;
            }
        };
        Frame<SourceValue>[] frames = new Analyzer<>(producers).analyze(owner, method);
        for (int index = 0; index < frames.length; index++) {
            if (frames[index] != null) {
                AbstractInsnNode instruction = method.instructions.get(index);
                descriptors.put(instruction, findResultType(instruction, frames[index]));
                typeConstantOperands(instruction, frames[index]);
            }
        }
    }

    private String findResultType(AbstractInsnNode instruction, Frame<SourceValue> frame) {
        return switch (instruction.getOpcode()) {
            case Opcodes.ILOAD, Opcodes.ALOAD -> findVariableType((VarInsnNode) instruction, 0);
            // A variable's range starts after the store that initializes it.
            case Opcodes.ISTORE -> findVariableType((VarInsnNode) instruction, 1);
            case Opcodes.GETFIELD, Opcodes.GETSTATIC -> ((FieldInsnNode) instruction).desc;
            case Opcodes.CALOAD, Opcodes.I2C -> "C";
            case Opcodes.INSTANCEOF -> "Z";
            case Opcodes.BALOAD, Opcodes.AALOAD -> getElementType(frame, 1);
            case Opcodes.NEWARRAY -> ((IntInsnNode) instruction).operand == Opcodes.T_BOOLEAN ? "[Z" : "";
            case Opcodes.CHECKCAST ->
                Type.getObjectType(((TypeInsnNode) instruction).desc).getDescriptor();
            case Opcodes.IAND, Opcodes.IOR, Opcodes.IXOR ->
                getOperandType(frame, 0).equals("Z") || getOperandType(frame, 1).equals("Z") ? "Z" : "";
            default -> Type.getReturnType(getCalleeDescriptor(instruction)).getDescriptor();
        };
    }

    private void typeConstantOperands(AbstractInsnNode instruction, Frame<SourceValue> frame) {
        switch (instruction.getOpcode()) {
            case Opcodes.ISTORE -> typeConstants(frame, 0, descriptors.getOrDefault(instruction, ""));
            case Opcodes.PUTFIELD, Opcodes.PUTSTATIC -> typeConstants(frame, 0, ((FieldInsnNode) instruction).desc);
            case Opcodes.CASTORE -> typeConstants(frame, 0, "C");
            case Opcodes.BASTORE -> typeConstants(frame, 0, getElementType(frame, 2));
            case Opcodes.IRETURN ->
                typeConstants(frame, 0, Type.getReturnType(method.desc).getDescriptor());
            case Opcodes.IF_ICMPEQ,
                    Opcodes.IF_ICMPNE,
                    Opcodes.IF_ICMPLT,
                    Opcodes.IF_ICMPGE,
                    Opcodes.IF_ICMPGT,
                    Opcodes.IF_ICMPLE,
                    Opcodes.IAND,
                    Opcodes.IOR,
                    Opcodes.IXOR -> {
                boolean isComparison = instruction.getType() == AbstractInsnNode.JUMP_INSN;
                for (int depth = 0; depth < 2; depth++) {
                    String otherType = getOperandType(frame, 1 - depth);
                    typeConstants(frame, depth, isComparison || otherType.equals("Z") ? otherType : "");
                }
            }
            default -> {
                Type[] parameters = Type.getArgumentTypes(getCalleeDescriptor(instruction));
                for (int index = 0; index < parameters.length; index++) {
                    typeConstants(frame, parameters.length - 1 - index, parameters[index].getDescriptor());
                }
            }
        }
    }

    /** Returns {@code ()V} for an instruction that is not a call. */
    private static String getCalleeDescriptor(AbstractInsnNode instruction) {
        return switch (instruction) {
            case MethodInsnNode call -> call.desc;
            case InvokeDynamicInsnNode call -> call.desc;
            default -> "()V";
        };
    }

    private void typeConstants(Frame<SourceValue> frame, int depth, String descriptor) {
        for (AbstractInsnNode producer : frame.getStack(frame.getStackSize() - 1 - depth).insns) {
            if (producer.getOpcode() <= Opcodes.LDC && (descriptor.equals("Z") || descriptor.equals("C"))) {
                descriptors.put(producer, descriptor);
            }
        }
    }

    /** Returns the type of the operand {@code depth} values below the top, if all its producers have one type. */
    private String getOperandType(Frame<SourceValue> frame, int depth) {
        return frame.getStack(frame.getStackSize() - 1 - depth).insns.stream()
                .map(producer -> descriptors.getOrDefault(producer, ""))
                .reduce((first, second) -> first.equals(second) ? first : "")
                .orElse("");
    }

    private String getElementType(Frame<SourceValue> frame, int arrayDepth) {
        String array = getOperandType(frame, arrayDepth);
        return array.startsWith("[") ? array.substring(1) : "";
    }

    private String findVariableType(VarInsnNode access, int offset) {
        int index = method.instructions.indexOf(access);
        for (LocalVariableNode local :
                Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
            if (local.index == access.var
                    && method.instructions.indexOf(local.start) <= index + offset
                    && index < method.instructions.indexOf(local.end)) {
                return local.desc;
            }
        }
        return "";
    }

    /** Returns an interpreter whose values have the types {@code boolean} and {@code char} too. */
    BasicInterpreter createInterpreter() {
        return new BasicInterpreter(Opcodes.ASM9) {
            @Override
            public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
                return narrow(type.getDescriptor(), newValue(type));
            }

            @Override
            public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
                return narrowResult(instruction, super.newOperation(instruction));
            }

            @Override
            public BasicValue copyOperation(AbstractInsnNode instruction, BasicValue value) {
                // A char may be stored in an int variable.
                boolean isWidened = instruction.getOpcode() == Opcodes.ISTORE;
                return narrowResult(instruction, isWidened ? BasicValue.INT_VALUE : value);
            }

            @Override
            public BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value) throws AnalyzerException {
                return narrowResult(instruction, super.unaryOperation(instruction, value));
            }

            @Override
            public BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue left, BasicValue right)
                    throws AnalyzerException {
                return narrowResult(instruction, super.binaryOperation(instruction, left, right));
            }

            @Override
            public BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> values)
                    throws AnalyzerException {
                return narrowResult(instruction, super.naryOperation(instruction, values));
            }

            @Override
            public BasicValue merge(BasicValue first, BasicValue second) {
                return first.equals(second) ? first : super.merge(widen(first), widen(second));
            }

            private BasicValue widen(BasicValue value) {
                return value.equals(BasicValue.RETURNADDRESS_VALUE) ? value : newValue(value.getType());
            }
        };
    }

    private BasicValue narrowResult(AbstractInsnNode instruction, BasicValue result) {
        return narrow(descriptors.getOrDefault(instruction, ""), result);
    }

    private static BasicValue narrow(String descriptor, BasicValue value) {
        boolean isNarrow = descriptor.length() == 1 && CodeView.isNarrow(descriptor.charAt(0));
        return isNarrow && BasicValue.INT_VALUE.equals(value) ? new BasicValue(Type.getType(descriptor)) : value;
    }
}
