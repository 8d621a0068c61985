package twinvm.dispatch.isa;

import java.util.List;
import org.objectweb.asm.Handle;
import twinvm.runtime.linking.InvokeKind;

/** What an instruction refers to before it is linked. A class is an internal name, or the descriptor of an array. */
public sealed interface SymbolicReference {
    /** A string constant. */
    record StringConstant(String text) implements SymbolicReference {}

    /** A class literal. */
    record ClassConstant(String name) implements SymbolicReference {}

    /** The class literal of a primitive type, which JVM bytecode cannot express. */
    record PrimitiveClassConstant(String descriptor) implements SymbolicReference {}

    /** The class of the current method, whose monitor a static synchronized method locks. */
    record DeclaringClass() implements SymbolicReference {}

    /** The class of a type test, or of an array that is created from an argument list. */
    record ClassReference(String name) implements SymbolicReference {}

    /** The class of a new instance. */
    record InstanceType(String name) implements SymbolicReference {}

    /** The class of a new array. */
    record ArrayType(String name) implements SymbolicReference {}

    /** A field to read or write. */
    record Field(String owner, String name, String descriptor, boolean isStatic, boolean isWrite)
            implements SymbolicReference {}

    /** A method to call. */
    record Method(InvokeKind kind, String owner, String name, String descriptor) implements SymbolicReference {}

    /**
     * A call site that a bootstrap method links.
     *
     * @param key identifies the call site within its method
     */
    record DynamicCallSite(Object key, String name, String descriptor, Handle bootstrap, List<Object> arguments)
            implements SymbolicReference {}

    /** A reference that the verifier found unlinkable. Executing the instruction throws {@code error}. */
    record Unlinkable(Class<? extends LinkageError> error, String message) implements SymbolicReference {}

    /** A method type, method handle or dynamic constant, as ASM has it. It is linked as a call without arguments. */
    record ComputedConstant(Object constant) implements SymbolicReference {}
}
