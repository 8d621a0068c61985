package twinvm.runtime.classfile;

/** A class whose methods are JVM bytecode. */
public interface BytecodeDefinition extends ClassDefinition {
    /** Parses the body of a method that is neither abstract nor native. Each call gives a fresh copy. */
    MethodBytecode parseBytecode(String name, String descriptor);

    @Override
    default boolean isEmptyMethod(String name, String descriptor) {
        return parseBytecode(name, descriptor).length() == 1;
    }
}
