package twinvm.dispatch.operations;

/** The groups that counts are broken down by. Each has one class of operations. */
public enum InstructionCategory {
    MOVE(MoveOperations.class),
    CONSTANT(ConstantOperations.class),
    ARITHMETIC(ArithmeticOperations.class),
    BRANCH(BranchOperations.class),
    FIELD_OR_ARRAY(AccessOperations.class),
    CALL(CallOperations.class),
    OTHER(ObjectOperations.class);

    final Class<?> operations;

    InstructionCategory(Class<?> operations) {
        this.operations = operations;
    }
}
