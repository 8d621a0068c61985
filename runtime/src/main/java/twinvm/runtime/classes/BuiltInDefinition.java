package twinvm.runtime.classes;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import twinvm.runtime.classfile.ClassDefinition;

/** The definition of an array class or a primitive type, which no file describes. */
record BuiltInDefinition(ClassNode node, String descriptor) implements ClassDefinition {
    static BuiltInDefinition of(String name, String descriptor, int visibility) {
        ClassNode node = new ClassNode();
        node.name = name;
        node.access = visibility | Opcodes.ACC_FINAL | Opcodes.ACC_ABSTRACT;
        return new BuiltInDefinition(node, descriptor);
    }

    @Override
    public ClassNode getNode() {
        return node;
    }

    @Override
    public String getLocation() {
        return "the VM";
    }

    @Override
    public int getSizeInBytes() {
        return 0;
    }
}
