package twinvm.bootstraps;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Infers which of boolean, byte, char and short each int is known to fit, and which arrays hold booleans. */
final class RangeInterpreter extends BasicInterpreter {
    private static final int BOOLEAN = 1 << Type.BOOLEAN;
    private static final int BYTE = 1 << Type.BYTE;
    private static final int CHAR = 1 << Type.CHAR;
    private static final int SHORT = 1 << Type.SHORT;

    private final boolean trustsParameters;

    /** An int, with the bit {@code 1 << sort} set for each narrow type that holds it unchanged. */
    private static final class Range extends BasicValue {
        final int sorts;

        Range(int sorts) {
            super(Type.INT_TYPE);
            this.sorts = sorts;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Range range && range.sorts == sorts;
        }

        @Override
        public int hashCode() {
            return sorts;
        }
    }

    RangeInterpreter(boolean trustsParameters) {
        super(ASM9);
        this.trustsParameters = trustsParameters;
    }

    static boolean isNarrow(Type type) {
        return type.getSort() >= Type.BOOLEAN && type.getSort() <= Type.SHORT;
    }

    /** Whether narrowing {@code value} to {@code type} cannot change it. */
    static boolean fits(BasicValue value, Type type) {
        return !isNarrow(type) || (getSorts(value) & 1 << type.getSort()) != 0;
    }

    static boolean isBooleanArray(BasicValue value) {
        return value.getType() != null && value.getType().getDescriptor().equals("[Z");
    }

    private static int getSorts(BasicValue value) {
        return value instanceof Range range ? range.sorts : 0;
    }

    @Override
    public @Nullable BasicValue newValue(@Nullable Type type) {
        if (type == null || type == NULL_TYPE) {
            return type == null ? BasicValue.UNINITIALIZED_VALUE : new BasicValue(type);
        }
        return switch (type.getSort()) {
            case Type.BOOLEAN -> new Range(BOOLEAN | BYTE | CHAR | SHORT);
            case Type.BYTE -> new Range(BYTE | SHORT);
            case Type.CHAR -> new Range(CHAR);
            case Type.SHORT -> new Range(SHORT);
            case Type.ARRAY ->
                type.getElementType().getSort() == Type.BOOLEAN ? new BasicValue(type) : BasicValue.REFERENCE_VALUE;
            default -> super.newValue(type);
        };
    }

    @Override
    public @Nullable BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
        return newValue(isNarrow(type) && !trustsParameters ? Type.INT_TYPE : type);
    }

    @Override
    public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        int opcode = instruction.getOpcode();
        if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
            return createConstant(opcode - ICONST_0);
        }
        if (instruction instanceof IntInsnNode push) {
            return createConstant(push.operand);
        }
        return instruction instanceof LdcInsnNode load && load.cst instanceof Integer value
                ? createConstant(value)
                : super.newOperation(instruction);
    }

    private static Range createConstant(int value) {
        return new Range((value == (value & 1) ? BOOLEAN : 0)
                | (value == (byte) value ? BYTE : 0)
                | (value == (char) value ? CHAR : 0)
                | (value == (short) value ? SHORT : 0));
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value)
            throws AnalyzerException {
        return switch (instruction.getOpcode()) {
            case I2B -> newValue(Type.BYTE_TYPE);
            case I2C -> newValue(Type.CHAR_TYPE);
            case I2S -> newValue(Type.SHORT_TYPE);
            case INSTANCEOF -> newValue(Type.BOOLEAN_TYPE);
            default -> super.unaryOperation(instruction, value);
        };
    }

    @Override
    public @Nullable BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue first, BasicValue second)
            throws AnalyzerException {
        return switch (instruction.getOpcode()) {
            // A load from null never completes, so its result fits every type.
            case BALOAD -> newValue(isBooleanArray(first) || isNull(first) ? Type.BOOLEAN_TYPE : Type.BYTE_TYPE);
            case CALOAD -> newValue(Type.CHAR_TYPE);
            case SALOAD -> newValue(Type.SHORT_TYPE);
            case AALOAD -> getComponent(first);
            case IAND, IOR, IXOR -> new Range(getSorts(first) & getSorts(second));
            default -> super.binaryOperation(instruction, first, second);
        };
    }

    private @Nullable BasicValue getComponent(BasicValue array) {
        String descriptor = array.getType() == null ? "" : array.getType().getDescriptor();
        if (descriptor.startsWith("[[")) {
            return newValue(Type.getType(descriptor.substring(1)));
        }
        return isNull(array) ? array : BasicValue.REFERENCE_VALUE;
    }

    private static boolean isNull(BasicValue value) {
        return value.getType() == NULL_TYPE;
    }

    @Override
    public BasicValue merge(BasicValue first, BasicValue second) {
        if (first == second) {
            return first;
        }
        if (Type.INT_TYPE.equals(first.getType()) && Type.INT_TYPE.equals(second.getType())) {
            int sorts = getSorts(first) & getSorts(second);
            return sorts == getSorts(first) ? first : new Range(sorts);
        }
        if (first.isReference() && second.isReference() && !first.equals(second)) {
            return isNull(second) ? first : isNull(first) ? second : BasicValue.REFERENCE_VALUE;
        }
        return super.merge(first, second);
    }
}
