package twinvm.stackvm.verify;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.BasicVerifier;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.linking.MemberLookup;

/** The operand types that each instruction requires. ASM checks their kinds; this adds classes and initialization. */
final class TypeRules extends BasicVerifier {
    private static final String THROWABLE = "java/lang/Throwable";

    private final VerifierHierarchy hierarchy;
    private final MethodNode method;

    TypeRules(VerifierHierarchy hierarchy, MethodNode method) {
        super(ASM9);
        this.hierarchy = hierarchy;
        this.method = method;
    }

    @Override
    public @Nullable BasicValue newValue(@Nullable Type type) {
        if (type == null || type.getSort() < Type.ARRAY) {
            return super.newValue(type);
        }
        return type == NULL_TYPE ? VerificationType.NULL : VerificationType.of(type.getInternalName());
    }

    @Override
    public @Nullable BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
        boolean isUnderConstruction = local == 0 && method.name.equals("<init>");
        return isUnderConstruction
                ? VerificationType.ofUninitialized(hierarchy.getCurrentName(), method)
                : newValue(type);
    }

    @Override
    public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        return instruction instanceof TypeInsnNode created
                ? VerificationType.ofUninitialized(created.desc, created)
                : super.newOperation(instruction);
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value)
            throws AnalyzerException {
        switch (instruction.getOpcode()) {
            case ATHROW -> requireType(instruction, value, THROWABLE);
            case CHECKCAST, INSTANCEOF -> requireType(instruction, value, VerifierHierarchy.OBJECT);
            case GETFIELD -> checkProtected((FieldInsnNode) instruction, value);
            default -> {}
        }
        return super.unaryOperation(instruction, value);
    }

    @Override
    public @Nullable BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue first, BasicValue second)
            throws AnalyzerException {
        if (instruction instanceof FieldInsnNode field) {
            // A constructor may set its own class's fields before it calls another, as for an inner class's outer one.
            if (first instanceof VerificationType receiver && receiver.creator == method && isDeclaredHere(field)) {
                return super.binaryOperation(instruction, receiver.asInitialized(), second);
            }
            checkProtected(field, first);
        }
        return super.binaryOperation(instruction, first, second);
    }

    @Override
    public @Nullable BasicValue ternaryOperation(
            AbstractInsnNode instruction, BasicValue array, BasicValue index, BasicValue value)
            throws AnalyzerException {
        if (instruction.getOpcode() == AASTORE) {
            requireType(instruction, array, "[Ljava/lang/Object;");
            requireType(instruction, value, VerifierHierarchy.OBJECT);
        }
        return super.ternaryOperation(instruction, array, index, value);
    }

    @Override
    public @Nullable BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> values)
            throws AnalyzerException {
        if (!(instruction instanceof MethodInsnNode call) || call.getOpcode() == INVOKESTATIC) {
            return super.naryOperation(instruction, values);
        }
        BasicValue receiver = values.get(0);
        List<BasicValue> checked = new ArrayList<>(values);
        if (call.name.equals("<init>")) {
            checkConstruction(call, receiver);
            checked.set(0, VerificationType.of(call.owner));
        } else if (call.getOpcode() == INVOKESPECIAL) {
            requireType(call, receiver, hierarchy.getCurrentName());
            requireType(call, VerificationType.of(hierarchy.getCurrentName()), call.owner);
            boolean isDirect = call.owner.equals(hierarchy.getCurrentName())
                    || call.owner.equals(hierarchy.getCurrentClass().getNode().superName)
                    || hierarchy.getCurrentClass().getNode().interfaces.contains(call.owner);
            if (call.itf && !isDirect) {
                throw new AnalyzerException(call, "Interface method reference is not in a direct superinterface");
            }
        } else if (hierarchy.isProtectedInOtherPackage(call.owner, call.name, call.desc)
                && !(call.name.equals("clone") && isArrayValue(receiver))) {
            requireType(call, receiver, hierarchy.getCurrentName());
        }
        return super.naryOperation(instruction, checked);
    }

    private void checkConstruction(MethodInsnNode call, BasicValue receiver) throws AnalyzerException {
        if (!(receiver instanceof VerificationType object) || object.creator == null) {
            throw new AnalyzerException(call, null, "an uninitialized object", receiver);
        }
        boolean isLegal = object.creator == method
                ? call.owner.equals(hierarchy.getCurrentName())
                        || call.owner.equals(hierarchy.getCurrentClass().getNode().superName)
                : object.classes.contains(call.owner)
                        && !hierarchy.isProtectedInOtherPackage(call.owner, call.name, call.desc);
        if (!isLegal) {
            throw new AnalyzerException(call, "Call of the wrong constructor");
        }
    }

    private boolean isDeclaredHere(FieldInsnNode field) {
        GuestField found = MemberLookup.findField(hierarchy.getCurrentClass(), field.name, field.desc);
        return field.owner.equals(hierarchy.getCurrentName())
                && found != null
                && found.owner() == hierarchy.getCurrentClass();
    }

    private void checkProtected(FieldInsnNode field, BasicValue receiver) throws AnalyzerException {
        if (hierarchy.isProtectedInOtherPackage(field.owner, field.name, field.desc)) {
            requireType(field, receiver, hierarchy.getCurrentName());
        }
    }

    void checkCatch(TryCatchBlockNode block) throws AnalyzerException {
        if (block.type != null) {
            requireType(block.handler, VerificationType.of(block.type), THROWABLE);
        }
    }

    private void requireType(AbstractInsnNode instruction, BasicValue value, String className)
            throws AnalyzerException {
        if (!isSubTypeOf(value, VerificationType.of(className))) {
            throw new AnalyzerException(instruction, null, className, value);
        }
    }

    @Override
    protected boolean isSubTypeOf(BasicValue value, BasicValue expected) {
        if (!(value instanceof VerificationType actual)) {
            return !expected.isReference() && value.equals(expected);
        }
        if (!(expected instanceof VerificationType expectedType)) {
            return expected.isReference();
        }
        for (String from : actual.classes) {
            // ASM expects one class, except that it compares the array of an aastore with itself.
            if (actual != expectedType
                    && !hierarchy.isAssignable(
                            from, expectedType.classes.iterator().next())) {
                return false;
            }
        }
        return actual.creator == null;
    }

    @Override
    protected boolean isArrayValue(BasicValue value) {
        if (!(value instanceof VerificationType reference)) {
            return false;
        }
        for (String name : reference.classes) {
            if (!name.startsWith("[")) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected BasicValue getElementValue(BasicValue array) {
        VerificationType element = VerificationType.NULL;
        for (String name : ((VerificationType) array).classes) {
            element = element.merge(VerificationType.of(VerifierHierarchy.getComponentName(name)));
        }
        return element;
    }

    @Override
    public BasicValue merge(BasicValue one, BasicValue other) {
        if (one == other) {
            return one;
        }
        if (one instanceof VerificationType first && other instanceof VerificationType second) {
            if (first.creator == null && second.creator == null) {
                return first.merge(second);
            }
        }
        return one.equals(other) ? one : BasicValue.UNINITIALIZED_VALUE;
    }
}
