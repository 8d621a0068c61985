package twinvm.dispatch.operations;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Converts the bytecode of an {@link OperationTemplate} back to the Java expression that it was compiled from. */
public final class OperationDecompiler {
    private final OperationTemplate template;
    private final List<String> parameterNames;

    public OperationDecompiler(Operation operation) {
        this.template = operation.getTemplate();
        this.parameterNames = readParameterNames(template);
    }

    /** Templates are read without debug information, so this reads the method again. */
    private static List<String> readParameterNames(OperationTemplate template) {
        String owner = Type.getInternalName(template.getCategory().operations);
        return TemplateReader.readClass(owner, ClassReader.SKIP_FRAMES).methods.stream()
                .filter(method -> method.name.equals(template.getName()))
                .flatMap(method -> method.localVariables.stream())
                .map(variable -> variable.name)
                .toList();
    }

    public String getParameterName(int parameter) {
        return parameterNames.get(parameter);
    }

    /** The expression, in terms of the parameter names. It is empty for an operation that does nothing. */
    public String formatExpression() {
        ExpressionBuilder builder = new ExpressionBuilder();
        template.emit(builder, parameter -> builder.push(getParameterName(parameter)));
        if (template.isCondition()) {
            builder.visitCondition(template.getJumpOpcode());
        }
        return builder.stack.isEmpty() ? "" : builder.pop();
    }

    /** The name of {@code type} in Java source, without its package. */
    public static String formatType(Type type) {
        String name = type.getClassName();
        return name.substring(name.lastIndexOf('.') + 1).replace('$', '.');
    }

    /** Executes the bytecode symbolically. An operation has no branch, and at most one operator outside brackets. */
    private static final class ExpressionBuilder extends MethodVisitor {
        private final Deque<String> stack = new ArrayDeque<>();

        ExpressionBuilder() {
            super(ASM9);
        }

        void push(String expression) {
            stack.push(expression);
        }

        String pop() {
            return stack.pop();
        }

        private void applyInfix(String operator) {
            String right = pop();
            push(pop() + " " + operator + " " + right);
        }

        private void applyPrefix(String operator) {
            push(operator + pop());
        }

        @Override
        public void visitInsn(int opcode) {
            switch (opcode) {
                case IADD, LADD, FADD, DADD -> applyInfix("+");
                case ISUB, LSUB, FSUB, DSUB -> applyInfix("-");
                case IMUL, LMUL, FMUL, DMUL -> applyInfix("*");
                case FDIV, DDIV -> applyInfix("/");
                case FREM, DREM -> applyInfix("%");
                case ISHL, LSHL -> applyInfix("<<");
                case ISHR, LSHR -> applyInfix(">>");
                case IUSHR, LUSHR -> applyInfix(">>>");
                case IAND, LAND -> applyInfix("&");
                case IOR, LOR -> applyInfix("|");
                case IXOR, LXOR -> applyInfix("^");
                case INEG, LNEG, FNEG, DNEG -> applyPrefix("-");
                case L2I, F2I, D2I -> applyPrefix("(int) ");
                case I2L, F2L, D2L -> applyPrefix("(long) ");
                case I2F, L2F, D2F -> applyPrefix("(float) ");
                case I2D, L2D, F2D -> applyPrefix("(double) ");
                case I2B -> applyPrefix("(byte) ");
                case I2C -> applyPrefix("(char) ");
                case I2S -> applyPrefix("(short) ");
                case ICONST_M1 -> push("-1");
                case IALOAD -> {
                    String index = pop();
                    push(pop() + "[" + index + "]");
                }
                case DUP -> {} // of a new object, whose constructor call stands for both copies
                default ->
                    throw new IllegalArgumentException("no Java form for host opcode " + opcode + " in an operation");
            }
        }

        void visitCondition(int jumpOpcode) {
            if (jumpOpcode < IF_ICMPEQ) {
                push("0");
            }
            applyInfix(
                    switch (jumpOpcode) {
                        case IFEQ, IF_ICMPEQ -> "==";
                        case IFNE, IF_ICMPNE -> "!=";
                        case IFLT, IF_ICMPLT -> "<";
                        case IFGE, IF_ICMPGE -> ">=";
                        case IFGT, IF_ICMPGT -> ">";
                        default -> "<=";
                    });
        }

        @Override
        public void visitLdcInsn(Object value) {
            push(value + (value instanceof Long ? "L" : ""));
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            push((opcode == GETSTATIC ? formatType(Type.getObjectType(owner)) : pop()) + "." + name);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            Deque<String> arguments = new ArrayDeque<>();
            for (int i = 0; i < Type.getArgumentCount(descriptor); i++) {
                arguments.addFirst(pop());
            }
            String className = formatType(Type.getObjectType(owner));
            String callee = switch (opcode) {
                case INVOKESPECIAL -> "new " + className;
                case INVOKESTATIC -> className + "." + name;
                default -> pop() + "." + name;
            };
            push(callee + "(" + String.join(", ", arguments) + ")");
        }
    }
}
