package twinvm.runtime.classfile;

import org.objectweb.asm.tree.ClassNode;

/** A class as its file describes it, before it is linked. */
public interface ClassDefinition {
    /** The class's metadata. Its methods carry no code. */
    ClassNode getNode();

    /** Where the class came from, for logs and error messages. */
    String getLocation();

    /** The encoded size, which is charged to the method area. */
    int getSizeInBytes();

    /** Whether a method that is neither abstract nor native consists of one return instruction. */
    default boolean isEmptyMethod(String name, String descriptor) {
        return false;
    }
}
