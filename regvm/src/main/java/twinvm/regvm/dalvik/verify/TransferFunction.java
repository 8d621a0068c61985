package twinvm.regvm.dalvik.verify;

import static twinvm.regvm.flow.RegisterKinds.CONFLICT;
import static twinvm.regvm.flow.RegisterKinds.INT;
import static twinvm.regvm.flow.RegisterKinds.REFERENCE;

import org.jf.dexlib2.MethodHandleType;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.ReferenceType;
import org.jf.dexlib2.iface.reference.CallSiteReference;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.regvm.dalvik.code.DalvikCode;
import twinvm.regvm.dalvik.code.DalvikInstruction;
import twinvm.regvm.dalvik.code.DexDescriptors;
import twinvm.regvm.dalvik.code.OperandTypes;
import twinvm.regvm.dalvik.verify.ClassHierarchy.Member;
import twinvm.regvm.flow.CatchEntry;
import twinvm.regvm.flow.InvalidCodeException;
import twinvm.regvm.flow.RegisterKinds;

/** The effect of one instruction on the register states, with the type checks of its operands. */
final class TransferFunction {
    static final String THROWABLE = "Ljava/lang/Throwable;";

    private final MethodHeader method;
    private final DalvikCode code;
    private final ReferenceTypes types;

    TransferFunction(MethodHeader method, DalvikCode code, ReferenceTypes types) {
        this.method = method;
        this.code = code;
        this.types = types;
    }

    void apply(int index, RegisterLine registers) {
        DalvikInstruction instruction = code.get(index);
        OperandTypes operandTypes = instruction.getOperandTypes();
        boolean isWide = OperandTypes.isWide(operandTypes.writes());
        if (instruction.isMove()
                && registers.get(instruction.sources()[0]) == CONFLICT
                && !(isWide && types.tracksClasses())) {
            // ART lets a conflict be copied, though not as a pair. It stays unusable.
            registers.set(instruction.destination(), CONFLICT);
            if (isWide) {
                registers.set(instruction.destination() + 1, CONFLICT);
            }
            return;
        }
        for (int i = 0; i < operandTypes.reads().length(); i++) {
            registers.read(
                    instruction.sources()[i],
                    RegisterKinds.of(operandTypes.reads().charAt(i)));
        }
        int result = evaluate(index, instruction, registers);
        if (instruction.destination() != DalvikInstruction.NO_REGISTER) {
            if ((result & RegisterKinds.of(operandTypes.writes())) == 0) {
                throw new InvalidCodeException("the destination cannot hold " + types.describe(result));
            }
            registers.set(instruction.destination(), result);
        }
    }

    /** Checks what {@link OperandTypes} cannot express, and returns the state of the destination, if there is one. */
    private int evaluate(int index, DalvikInstruction instruction, RegisterLine registers) {
        Opcode opcode = instruction.opcode();
        int[] sources = instruction.sources();
        if (instruction.isMove()) {
            return registers.get(sources[0]);
        } else if (opcode.referenceType == ReferenceType.FIELD) {
            return accessField(instruction, registers);
        } else if (instruction.accessesElement()) {
            return accessArray(instruction, registers);
        } else if (instruction.isCall()) {
            checkCall(instruction, registers);
            return CONFLICT;
        }
        switch (opcode) {
            case CONST_4, CONST_16, CONST, CONST_HIGH16 -> {
                return types.ofConstant((int) instruction.getLiteral());
            }
            case INT_TO_BYTE -> {
                return types.of("B");
            }
            case INT_TO_CHAR -> {
                return types.of("C");
            }
            case INT_TO_SHORT -> {
                return types.of("S");
            }
            case AND_INT, OR_INT, XOR_INT, AND_INT_2ADDR, OR_INT_2ADDR, XOR_INT_2ADDR -> {
                return getBitwiseResult(registers.get(sources[0]), registers.get(sources[1]));
            }
            case AND_INT_LIT8, OR_INT_LIT8, XOR_INT_LIT8, AND_INT_LIT16, OR_INT_LIT16, XOR_INT_LIT16 -> {
                return getBitwiseResult(registers.get(sources[0]), types.ofConstant((int) instruction.getLiteral()));
            }
            case CONST_STRING, CONST_STRING_JUMBO -> {
                return types.of("Ljava/lang/String;");
            }
            case CONST_CLASS -> {
                return types.of("Ljava/lang/Class;");
            }
            case CONST_METHOD_HANDLE -> {
                return types.of("Ljava/lang/invoke/MethodHandle;");
            }
            case CONST_METHOD_TYPE -> {
                return types.of("Ljava/lang/invoke/MethodType;");
            }
            case MOVE_RESULT, MOVE_RESULT_WIDE, MOVE_RESULT_OBJECT -> {
                DalvikInstruction producer = code.get(index - 1);
                return types.of(producer.isCall() ? producer.getReturnType() : producer.getType());
            }
            case MOVE_EXCEPTION -> {
                return getCaughtType(index);
            }
            case NEW_INSTANCE -> {
                return allocate(index, requireTypeOperand(instruction, "L"), registers);
            }
            case NEW_ARRAY -> {
                return types.of(requireTypeOperand(instruction, "["));
            }
            case FILLED_NEW_ARRAY, FILLED_NEW_ARRAY_RANGE -> fillNewArray(instruction, registers);
            case FILL_ARRAY_DATA -> {
                int width = code.getArrayData(instruction).getElementWidth();
                getElementState(sources[0], getElementTypes(width), registers);
            }
            case ARRAY_LENGTH -> getElementState(sources[0], "ZBCSIFJDL[", registers);
            case CHECK_CAST -> {
                registers.readObject(sources[0]);
                registers.set(sources[0], types.of(requireTypeOperand(instruction, "L[")));
            }
            case INSTANCE_OF -> {
                registers.readObject(sources[0]);
                requireTypeOperand(instruction, "L[");
                return types.of("Z");
            }
            case THROW -> registers.readAs(sources[0], THROWABLE);
            case IF_EQ, IF_NE -> registers.read(sources[1], registers.get(sources[0]) & (INT | REFERENCE));
            case RETURN_VOID, RETURN, RETURN_WIDE, RETURN_OBJECT -> checkReturn(instruction, registers);
            default -> {}
        }
        return RegisterKinds.of(instruction.getOperandTypes().writes());
    }

    private int getBitwiseResult(int left, int right) {
        return (left & right & RegisterKinds.BOOLEAN) == 0 ? INT : types.of("Z");
    }

    /** Reads a register as a value of {@code type}, a descriptor. Any integral value passes for a narrow one. */
    private void readValue(DalvikInstruction instruction, int register, String type, RegisterLine registers) {
        if (type.charAt(0) == '[' && !types.isAssignable(registers.readObject(register), type)) {
            if (types.isInterfaceArrayConversion(registers.get(register), type)) {
                throw reportMismatch(instruction, register, type, registers);
            }
            throw registers.createMismatchError(register, type);
        }
        registers.readAs(register, type);
    }

    private TypeMismatchException reportMismatch(
            DalvikInstruction instruction, int register, String type, RegisterLine registers) {
        String message = registers
                .createMismatchError(register, types.describe(types.of(type)))
                .getMessage();
        return new TypeMismatchException(String.valueOf(message), instruction.offset(), register, type);
    }

    /** ART lets a plain int be returned as any narrow type, and a byte as a boolean; all else must be in range. */
    private void checkReturnRange(DalvikInstruction instruction, String type, RegisterLine registers) {
        int state = registers.get(instruction.sources()[0]);
        if (!RegisterKinds.isInRange(state, type.charAt(0))
                && state != INT
                && !(type.equals("Z") && state == types.of("B"))) {
            throw reportMismatch(instruction, instruction.sources()[0], type, registers);
        }
    }

    private void checkReturn(DalvikInstruction instruction, RegisterLine registers) {
        String type = method.getReturnType();
        String reads = instruction.getOperandTypes().reads();
        if (reads.isEmpty()
                ? !type.equals("V")
                : (RegisterKinds.of(reads.charAt(0)) & RegisterKinds.of(type.charAt(0))) == 0) {
            throw new InvalidCodeException("the opcode does not match the return type " + type);
        }
        if (registers.thisIsUninitialized) {
            throw new InvalidCodeException("the constructor has not called super() or this()");
        }
        if (!reads.isEmpty()) {
            readValue(instruction, instruction.sources()[0], type, registers);
            if (types.tracksClasses() && RegisterKinds.of(type.charAt(0)) == INT) {
                checkReturnRange(instruction, type, registers);
            }
        }
    }

    private int getCaughtType(int handler) {
        int caught = REFERENCE;
        if (types.tracksClasses()) {
            for (CatchEntry entry : code.getCatches()) {
                String type = entry.type() == null ? THROWABLE : entry.type();
                // No exception is an instance of an unresolved class.
                if (entry.handler() == handler && types.getHierarchy().isResolved(type)) {
                    if (!types.getHierarchy().isSubtype(type, THROWABLE)) {
                        throw new InvalidCodeException("the handler catches " + type + ", which is not a Throwable");
                    }
                    caught = types.merge(caught, types.of(type));
                }
            }
        }
        return caught;
    }

    private int allocate(int index, String type, RegisterLine registers) {
        int object = types.getUninitializedState(type, index);
        if (types.tracksClasses()) {
            registers.replaceAll(object, CONFLICT); // an object from an earlier loop iteration is distinct
        }
        return object;
    }

    private void fillNewArray(DalvikInstruction instruction, RegisterLine registers) {
        String element = requireTypeOperand(instruction, "[").substring(1);
        if (!element.equals("I") && !DexDescriptors.isReference(element)) {
            throw new InvalidCodeException("the element type must be int or a reference, found " + element);
        }
        for (int register : instruction.sources()) {
            readValue(instruction, register, element, registers);
        }
    }

    private int accessField(DalvikInstruction instruction, RegisterLine registers) {
        FieldReference field = instruction.getField();
        int[] sources = instruction.sources();
        if (getAccessedTypes(instruction.opcode()).indexOf(field.getType().charAt(0)) < 0) {
            throw new InvalidCodeException("the field " + field.getName() + " has type " + field.getType());
        }
        if (!instruction.opcode().isStaticFieldAccessor() && types.tracksClasses()) {
            checkFieldHolder(sources[sources.length - 1], field, registers);
        }
        if (instruction.isStore()) {
            readValue(instruction, sources[0], field.getType(), registers);
        }
        return types.of(field.getType());
    }

    /** The object must be an instance of the class that declares the field, which may be above the one named. */
    private void checkFieldHolder(int receiver, FieldReference field, RegisterLine registers) {
        int object = registers.get(receiver);
        String named = field.getDefiningClass();
        if (types.isUninitialized(object) || !types.isAssignable(object, named)) {
            Member resolved = types.getHierarchy().resolveField(named, field.getName(), field.getType());
            String declaringClass = resolved == null ? named : resolved.declaringClass();
            // A constructor may use the fields that its own class declares before it calls super().
            if (!types.isUninitializedThis(object) || !declaringClass.equals(method.getOwnerDescriptor())) {
                registers.readAs(receiver, declaringClass);
            }
        }
    }

    private int accessArray(DalvikInstruction instruction, RegisterLine registers) {
        int[] sources = instruction.sources();
        int element = getElementState(sources[sources.length - 2], getAccessedTypes(instruction.opcode()), registers);
        String accessedType = getAccessedTypes(instruction.opcode());
        boolean isNarrowOnNull = element == CONFLICT && accessedType.length() == 1 && types.tracksClasses();
        if (instruction.destination() != DalvikInstruction.NO_REGISTER) {
            return element == CONFLICT ? getNullArrayElement(instruction, accessedType) : element;
        }
        if (isNarrowOnNull && !RegisterKinds.isInRange(registers.get(sources[0]), accessedType.charAt(0))) {
            throw reportMismatch(instruction, sources[0], accessedType, registers);
        }
        if (instruction.opcode() == Opcode.APUT_OBJECT) {
            registers.readObject(sources[0]); // its class is checked when it is stored
        } else if (element != CONFLICT) {
            registers.read(sources[0], element);
        }
        return CONFLICT;
    }

    /** A load from null never completes, so its result has the state that joins most readily. */
    private int getNullArrayElement(DalvikInstruction instruction, String accessedTypes) {
        if (instruction.opcode() == Opcode.AGET) {
            return types.ofConstant(1);
        }
        return accessedTypes.length() == 1
                ? types.of(accessedTypes)
                : RegisterKinds.of(instruction.getOperandTypes().writes());
    }

    /** The state of an array's elements, whose descriptor must start with one of the letters; unusable if unknown. */
    private int getElementState(int array, String letters, RegisterLine registers) {
        int element = CONFLICT;
        for (String type : types.getDescriptors(registers.readObject(array))) {
            if (type.charAt(0) != '[' || letters.indexOf(type.charAt(1)) < 0) {
                throw registers.createMismatchError(array, "an array whose element type matches the opcode");
            }
            int state = types.of(type.substring(1));
            element = element == CONFLICT ? state : types.merge(element, state);
        }
        return element;
    }

    private void checkCall(DalvikInstruction instruction, RegisterLine registers) {
        int[] sources = instruction.sources();
        int next = instruction.hasReceiver() ? 1 : 0;
        for (CharSequence parameter : instruction.getParameterTypes()) {
            int end = next + (OperandTypes.isWide(parameter.charAt(0)) ? 2 : 1);
            if (end <= sources.length) {
                readValue(instruction, sources[next], parameter.toString(), registers);
                if (sources[end - 1] - sources[next] != end - 1 - next) {
                    throw new InvalidCodeException(
                            "wide argument requires consecutive registers: expected v%d,v%d, found v%1$d,v%d"
                                    .formatted(sources[next], sources[next] + 1, sources[end - 1]));
                }
            }
            next = end;
        }
        if (next != sources.length) {
            throw new InvalidCodeException(
                    "argument register count mismatch: expected " + next + ", found " + sources.length);
        }
        if (instruction.getReference() instanceof MethodReference callee && types.tracksClasses()) {
            checkCallee(instruction, callee, registers);
        } else if (types.tracksClasses()
                && instruction.getReference() instanceof CallSiteReference site
                && site.getMethodHandle().getMethodHandleType() != MethodHandleType.INVOKE_STATIC) {
            throw new InvalidCodeException("the bootstrap method must be static");
        }
    }

    private void checkCallee(DalvikInstruction instruction, MethodReference callee, RegisterLine registers) {
        Opcode opcode = instruction.opcode();
        boolean direct = opcode == Opcode.INVOKE_DIRECT || opcode == Opcode.INVOKE_DIRECT_RANGE;
        if (direct && callee.getName().equals("<init>")) {
            checkConstructorCall(instruction.sources()[0], callee.getDefiningClass(), registers);
        } else if (callee.getName().startsWith("<")) {
            throw new InvalidCodeException("the opcode cannot call " + callee.getName());
        } else if (instruction.hasReceiver()) {
            checkReceiver(instruction.sources()[0], callee, registers);
            if (instruction.isSuperCall()) {
                registers.readAs(instruction.sources()[0], method.getOwnerDescriptor());
            }
            boolean isVirtual = opcode == Opcode.INVOKE_VIRTUAL || opcode == Opcode.INVOKE_VIRTUAL_RANGE;
            if ((isVirtual || instruction.isSuperCall()) && isOwnPrivateMethod(callee)) {
                throw new InvalidCodeException("the private method " + callee.getName() + " requires invoke-direct");
            }
        }
    }

    /** The receiver must be an instance of the class that declares the method, which may be above the one named. */
    private void checkReceiver(int receiver, MethodReference callee, RegisterLine registers) {
        String named = callee.getDefiningClass();
        if (!types.isAssignable(registers.readObject(receiver), named)) {
            Member resolved = resolveMethod(callee);
            boolean isInClass = resolved != null && !types.getHierarchy().isInterface(resolved.declaringClass());
            registers.readAs(receiver, resolved != null && isInClass ? resolved.declaringClass() : named);
        }
    }

    private boolean isOwnPrivateMethod(MethodReference callee) {
        Member resolved = callee.getDefiningClass().equals(method.getOwnerDescriptor()) ? resolveMethod(callee) : null;
        return resolved != null
                && resolved.hasFlag(Opcodes.ACC_PRIVATE)
                && resolved.declaringClass().equals(method.getOwnerDescriptor());
    }

    private @Nullable Member resolveMethod(MethodReference callee) {
        return types.getHierarchy()
                .resolveMethod(callee.getDefiningClass(), callee.getName(), DexDescriptors.of(callee));
    }

    /** Unlike the JVM, Dalvik lets a superclass's constructor initialize an object. */
    private void checkConstructorCall(int receiver, String owner, RegisterLine registers) {
        int object = registers.read(receiver, REFERENCE);
        if (!types.isUninitialized(object) || !types.isAssignable(object, owner)) {
            throw registers.createMismatchError(receiver, "an uninitialized " + owner);
        }
        if (types.isUninitializedThis(object)) {
            registers.thisIsUninitialized = false;
        }
        registers.replaceAll(object, types.getInitializedState(object));
    }

    private static String requireTypeOperand(DalvikInstruction instruction, String firstLetters) {
        String type = instruction.getType();
        if (firstLetters.indexOf(type.charAt(0)) < 0) {
            throw new InvalidCodeException("invalid type operand " + type);
        }
        return type;
    }

    /** The first letters of the types that a field or array instruction is for. */
    private static String getAccessedTypes(Opcode opcode) {
        return switch (opcode.name.substring("aget".length())) {
            case "-wide" -> "JD";
            case "-object" -> "L[";
            case "-boolean" -> "Z";
            case "-byte" -> "B";
            case "-char" -> "C";
            case "-short" -> "S";
            default -> "IF";
        };
    }

    private static String getElementTypes(int bytes) {
        return switch (bytes) {
            case 1 -> "ZB";
            case 2 -> "CS";
            case 4 -> "IF";
            case 8 -> "JD";
            default -> throw new InvalidCodeException("invalid element width: " + bytes + " bytes");
        };
    }
}
